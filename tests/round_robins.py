"""Tiny round robins, whose seats follow the alphabet."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from pairing import Arrangement, begin_phase, gather_inputs, pair, upcoming_stage
from rulebook.config import SWISS, PhaseSettings
from rulebook.phases import with_phases
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import GroupSeat, Player, Status
from tests.events import event, letters, uid, with_players


def round_robin(*groups, preset="round-robin", top_cut=0, then=(), advancement=None, **params):
    """`round_robin("ABCD", "EFG", double=True)`: drawn, with no rounds yet."""
    drawn = event(preset, "".join(groups), top_cut=top_cut)
    first = PhaseSettings("round-robin", 1, {"groups": len(groups), **params}, advancement)
    drawn = replace(drawn, config=with_phases(drawn.config, [first, *then]))
    for number, group in enumerate(groups, 1):
        for seat, name in enumerate(group, 1):
            drawn = with_players(drawn, name, group_seats=(GroupSeat(1, number, seat),))
    return begin_phase(drawn, seed=0)


def next_round(tournament, results=None, **by_hand):
    """Pair and play a round. The earlier letter wins 2-0, unless `results` has another: {"BA": "2-1"}."""
    tournament = begin_phase(tournament, seed=0)
    round_ = pair(gather_inputs(tournament, Arrangement(**by_hand)), seed=0)
    ruleset, pods = ruleset_for(tournament.config), []
    for pod in round_.pods:
        names = "".join(sorted(letters(pod.players)))
        names = names[::-1] if names[::-1] in (results or {}) else names
        match = ruleset.match(tournament.config, round_.number, round_.stage, tuple(map(uid, names)))
        shorthand = (results or {}).get(names)
        games = (
            ruleset.parse_report(match, shorthand) if shorthand else ruleset.walkover(match, uid(names[0]))
        )
        pods.append(replace(pod, games=games, result=ruleset.result(pod.players, games)))
    return replace(tournament, rounds=(*tournament.rounds, replace(round_, pods=tuple(pods))))


def played(tournament, rounds=None, results=None):
    """With so many more rounds, or with all that score."""
    end = rounds and len(tournament.rounds) + rounds
    while upcoming_stage(tournament) == SWISS and len(tournament.rounds) != end:
        tournament = next_round(tournament, results)
    return tournament


def dropping(tournament, names):
    return with_players(tournament, names, status=Status.DROPPED)


def joined_by(tournament, names):
    return replace(tournament, players=(*tournament.players, *(Player(uid(name), name) for name in names)))


def tables(round_):
    return sorted("".join(sorted(letters(pod.players))) for pod in round_.pods)


def meetings(tournament):
    return Counter(table for round_ in tournament.swiss_rounds for table in tables(round_))


def all_meet(names, times=1):
    return dict.fromkeys(map("".join, combinations(names, 2)), times)
