"""Whether a round's compromises could have been avoided, as far as a moment's work can prove."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import comb
from random import Random

from pairing.field import Field, Table, field_of
from pairing.inputs import Inputs
from pairing.logics import PAIRINGS
from pairing.logics.base import Seating
from pairing.reviewing.compromises import Kind
from rulebook.snapshot import Round

SEARCHABLE = 20  # Players. Beyond this an exhaustive search would not finish within its steps.
SEARCH_STEPS = 20_000


def proofs(inputs: Inputs, round_: Round) -> Mapping[str, bool]:
    """By kind: True if no seating has fewer, False if one does. A kind that is left out is not known."""
    if not inputs.is_swiss or not inputs.is_current:
        return {}
    field = field_of(inputs, Random(0))
    seating = _seating(field, round_)
    if seating is None:
        return {}
    known: dict[str, bool | None] = {
        Kind.BYE: True,
        Kind.SHORT_POD: True,
        Kind.MAX_BYES: sorted(inputs.entrants[p].byes for p in seating.byes)
        == [inputs.entrants[p].byes for p in field.take_byes()[0]],
        Kind.TAG: _meets_tag_bound(field, seating) or _is_fewest(field, seating, field.share_tag),
        Kind.REPEAT: _is_fewest(field, seating, lambda a, b: b in inputs.entrants[a].met),
    }
    proved = {kind: verdict for kind, verdict in known.items() if verdict is not None}
    return proved | dict(PAIRINGS[inputs.logic].forced(field, seating))


def _seating(field: Field, round_: Round) -> Seating | None:
    """The logic's part of the round, or None if staff have changed who plays or the tables' sizes."""
    index_of = field.inputs.index_of
    players = {*field.free, *field.anchored}
    tables = [[index_of.get(uid, -1) for uid in pod.players] for pod in round_.pods]
    tables = [table for table in tables if not players.isdisjoint(table)]
    byes = [index_of[uid] for uid in round_.byes if index_of.get(uid) in players]
    planned = field.sizes + [size for _, size in field.open_tables]
    if sorted(map(len, tables)) != sorted(planned) or players != set(byes).union(*tables):
        return None
    return Seating(tables, byes)


def _clashes(tables: Sequence[Table], clash: Callable[[int, int], bool]) -> int:
    return sum(clash(*pair) for table in tables for pair in combinations(table, 2))


def _meets_tag_bound(field: Field, seating: Seating) -> bool:
    """A team larger than the number of tables must double up."""
    teams = Counter(tag for table in seating.tables for p in table for tag in field.entrants[p].tags)
    tables = len(seating.tables)
    least = [
        size % tables * comb(size // tables + 1, 2) + (tables - size % tables) * comb(size // tables, 2)
        for size in teams.values()
    ]
    # Two players who share two tags are one clash, so the teams' bounds add up only if none overlap.
    overlap = any(len(entrant.tags) > 1 for entrant in field.entrants)
    return not teams or _clashes(seating.tables, field.share_tag) <= (max(least) if overlap else sum(least))


def _is_fewest(field: Field, seating: Seating, clash: Callable[[int, int], bool]) -> bool | None:
    """Try every seating of the same players for one with fewer clashes. None if that takes too long."""
    players = [player for table in seating.tables for player in table]
    if len(players) > SEARCHABLE:
        return None
    found = _clashes(seating.tables, clash)
    foes = {a: sum(1 << bit for bit, b in enumerate(players) if a != b and clash(a, b)) for a in players}
    bits = {player: 1 << bit for bit, player in enumerate(players)}
    groups = [(group, size) for group, size in field.open_tables] + [([], size) for size in field.sizes]
    seated = [sum(bits[player] for player in group) for group, _ in groups]
    room = [size - len(group) for group, size in groups]
    waiting = [player for player in players if player not in field.anchored]
    steps = 0

    def can_seat(index: int, allowed: int) -> bool:
        nonlocal steps
        steps += 1
        if allowed < 0 or index == len(waiting) or steps > SEARCH_STEPS:
            return allowed >= 0 and index == len(waiting)
        player, tried = waiting[index], set()
        for table, (mask, seats) in enumerate(zip(seated, room, strict=True)):
            cost = (mask & foes[player]).bit_count()
            if seats and cost <= allowed and (mask, seats) not in tried:
                tried.add((mask, seats))  # Empty tables of one size are alike.
                seated[table], room[table] = mask | bits[player], seats - 1
                if can_seat(index + 1, allowed - cost):
                    return True
                seated[table], room[table] = mask, seats
        return False

    if can_seat(0, found - 1 - _clashes([group for group, _ in groups], clash)):
        return False
    return True if steps <= SEARCH_STEPS else None
