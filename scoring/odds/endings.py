"""How tables can end, and rounds played out from those endings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from rulebook.config import SWISS, Config
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import Match
from rulebook.snapshot import Game, Pod
from rulebook.tallies import numbers_of, places_in
from scoring.sheets import Array, Seating, Sheet, games_of, particulars_of, tallies_of

Endings = Sequence[tuple[Pod, float]]  # A pod as it may finish, and how likely that is relative to the rest.

_SAMPLES = 4  # Made-up games whose scores stand for all that a table can have.


def endings_of(config: Config, number: int, pod: Pod, forfeits: frozenset[str] = frozenset()) -> Endings:
    """The game's usual reports. Those with the same winner, or with none, share that chance equally."""
    ruleset = ruleset_for(config)
    match = ruleset.match(config, number, SWISS, pod.players)
    *wins, draw = ruleset.outcome_chances(config, len(pod.players))
    chances = {uid: chance for uid, chance in zip(pod.players, wins, strict=False) if uid not in forfeits}
    if match.tally:
        return _tallied_endings(config, match, pod, chances, draw if match.draws else 0)
    reports = [r for r in ruleset.quick_reports(match) if r.winner is None or r.winner in chances]
    alike = Counter(report.winner for report in reports)
    endings = []
    for report in reports:
        games = ruleset.parse_report(match, report.shorthand)
        ended = replace(pod, games=games, result=ruleset.result(pod.players, games))
        endings.append((ended, (chances[report.winner] if report.winner else draw) / alike[report.winner]))
    # Match losses can rule out every ending that the settings give a chance.
    return endings if any(chance for _, chance in endings) else [(ended, 1) for ended, _ in endings]


def _tallied_endings(
    config: Config, match: Match, pod: Pod, chances: Mapping[str, float], draw: float
) -> Endings:
    """For each winner, a few games' numbers passed round the other seats, so that none is favoured."""
    assert match.tally
    ruleset, random, playing = ruleset_for(config), Random(0), tuple(chances)
    if len(playing) < 2:
        return [(replace(pod, games=(Game(playing),), result=playing), 1)]
    games: list[tuple[Game, float]] = [(Game(playing), draw)] if draw else []
    samples = 2 if match.tally.of_places else _SAMPLES
    for sample in range(samples):
        (game,) = ruleset.simulate_games(config, replace(match, players=playing), random)
        if len(game.winners) > 1:
            game = match.tally.simulate(playing, playing[:1], random)
        best, *rest = (numbers_of(game)[uid] for uid in sorted(playing, key=places_in(game).__getitem__))
        rest = rest[::-1] if sample % 2 else rest
        for winner in playing:
            others = [uid for uid in playing if uid != winner]
            for turn in range(len(others)):
                numbers = {winner: best, **dict(zip(others, rest[turn:] + rest[:turn], strict=True))}
                games.append((match.tally.game(numbers), chances[winner] / (samples * len(others))))
    any_chance = any(chance for _, chance in games)
    return [(replace(pod, games=(g,), result=g.winners), chance if any_chance else 1) for g, chance in games]


class Tables:
    """The tables of one round, each with its endings."""

    def __init__(self, tables: Sequence[Endings], forfeits: frozenset[str] = frozenset()) -> None:
        self._tables, self._forfeits = tables, forfeits
        self._seats = max([1, *(len(endings[0][0].players) for endings in tables)])
        self._endings = max(map(len, tables), default=1)
        # By table (the empty one last), ending and seat: named in the result; games won, drawn and played.
        facts = np.zeros((4, len(tables) + 1, self._endings, self._seats), dtype=np.int16)
        particulars = np.zeros((3, *facts.shape[1:]), dtype=np.int32)
        # A uniform number picks the ending whose index is how many of these it reaches.
        self._thresholds = np.ones((self._endings - 1, len(tables) + 1, 1))
        for table, endings in enumerate(tables):
            running = np.cumsum([chance for _, chance in endings])
            self._thresholds[: len(endings) - 1, table, 0] = running[:-1] / running[-1]
            for ending, (pod, _) in enumerate(endings):
                games = games_of(pod)
                for seat, uid in enumerate(pod.players):
                    won = games.count((uid,))
                    drawn = sum(uid in winners for winners in games) - won
                    facts[:, table, ending, seat] = uid in pod.result, won, drawn, len(games)
                    particulars[:, table, ending, seat] = particulars_of(pod, seat)
        self._finished = np.array([*(endings[0][0].decided for endings in tables), False])[:, None]
        self._named, self._games = facts[0].ravel() > 0, facts[1:].reshape(3, -1)
        self._particulars = particulars.reshape(3, -1)

    @cached_property
    def _tallies(self) -> Array:
        facts = np.zeros((len(self._tables) + 1, self._endings, self._seats, 4), dtype=np.int32)
        for table, endings in enumerate(self._tables):
            for ending, (pod, _) in enumerate(endings):
                if pod.result:
                    facts[table, ending, : len(pod.players)] = tallies_of(pod, self._forfeits)
        return np.ascontiguousarray(facts.reshape(-1, 4).T)

    def play(
        self, seating: Seating, byes: Array, forfeits: Array, random: np.random.Generator, versions: int
    ) -> Sheet:
        luck = random.random((len(self._finished), versions))
        endings = (luck >= self._thresholds).sum(axis=0) + self._endings * np.arange(len(luck))[:, None]
        facts = seating.by_player(endings * self._seats) + seating.seat
        finished = seating.by_player(self._finished)
        return Sheet(
            seating,
            finished,
            self._named.take(facts),
            byes,
            forfeits,
            lambda: self._games.take(facts, axis=1),
            lambda: self._particulars.take(facts, axis=1),
            tallies=lambda: self._tallies.take(facts, axis=1),
        )
