"""Whole events, played by chance."""

from dataclasses import replace
from random import Random

from pairing.gather import upcoming_stage
from pairing.open_play.evening import new_uid, play_evening
from pairing.phases import begin_phase, coming_phase
from pairing.rounds import add_round
from rulebook.config import Config
from rulebook.divisions import check_divisions, head_counts, stages_in
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Player, TeamMember, Tournament

_COLOURS = (
    "Amber Azure Cobalt Copper Coral Crimson Indigo Ivory Jade Lilac Ochre Olive Russet Saffron Teal Umber"
)
_ANIMALS = (
    "Badger Bison Crane Ferret Gecko Heron Ibex Lemur Lynx Marten Newt Otter Puffin Quail Tapir Walrus Wren"
)


def simulate_event(
    config: Config, players: int, seed: int, rounds: int | None = None, *, divisions: bool = False
) -> Tournament:
    """Swiss and playoff, or only the first `rounds` rounds. The same arguments give the same event.

    With `divisions`, the entrants are dealt into those that the settings list.
    """
    if not 0 <= players <= MAX_PLAYERS or config.n_rounds > MAX_ROUNDS:
        raise RuleError(
            "too_large",
            gettext_noop("An event has up to %(players)s players and %(rounds)s rounds."),
            players=MAX_PLAYERS,
            rounds=MAX_ROUNDS,
        )
    random = Random(f"{seed}/event")
    entrants = tuple(made_up_entry(config, number, random) for number in range(1, players + 1))
    if divisions:
        dealt = zip(entrants, dealt_divisions(config, players), strict=True)
        entrants = tuple(replace(entrant, division=name) for entrant, name in dealt)
        check_divisions(config, head_counts(entrants))
    event = Tournament(new_uid(random), config, entrants, simulated=True)
    while _has_more(event) and (rounds is None or len(event.rounds) < rounds):
        if (phase := coming_phase(event)) and not phase.format.has_rounds:
            length = min(phase.last_round, rounds or MAX_ROUNDS) - phase.first_round + 1
            event = play_evening(begin_phase(event, seed), replace(phase, rounds=length), random)
        else:
            event = play_round(add_round(event, random.getrandbits(32)), random)
    return replace(event, finished=bool(event.rounds) and not _has_more(event))


def dealt_divisions(config: Config, players: int) -> list[str]:
    """A division for each of so many entrants. The last has half of them, and the others share the rest."""
    *younger, last = [division.name for division in config.divisions] or [""]
    return [younger[index // 2 % len(younger)] if younger and index % 2 else last for index in range(players)]


def made_up_entry(config: Config, number: int, random: Random) -> Player:
    """A player or, in a game for teams, a team with its members."""
    uid, name, ruleset = new_uid(random), _made_up_name(number, random), ruleset_for(config)
    if ruleset.team_size == 1:
        return Player(uid, name)
    before = (number - 1) * ruleset.team_size
    members = (
        TeamMember(new_uid(random), seat, _made_up_name(before + seat, random)) for seat in ruleset.seats
    )
    return Player(uid, f"Team {name}", members=tuple(members))


def play_round(tournament: Tournament, random: Random) -> Tournament:
    """The event with a made-up result at every table of its latest round."""
    config, round_ = tournament.config, tournament.rounds[-1]
    ruleset = ruleset_for(config)
    stages = stages_in(tournament, round_)
    matches = {stage: ruleset.match(config, round_.number, stage, ()) for stage in set(stages.values())}
    pods = []
    for pod in round_.pods:
        match = replace(matches[stages[pod.players[0]]], players=pod.players)
        games = ruleset.simulate_games(config, match, random)
        pods.append(replace(pod, games=games, result=ruleset.result(pod.players, games)))
    return replace(tournament, rounds=(*tournament.rounds[:-1], replace(round_, pods=tuple(pods))))


def _has_more(event: Tournament) -> bool:
    return upcoming_stage(event) is not None


def _made_up_name(number: int, random: Random) -> str:
    return f"{random.choice(_COLOURS.split())} {random.choice(_ANIMALS.split())} {number}"
