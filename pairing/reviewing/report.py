"""A draft's compromises, each with a verdict, and its totals."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import pstdev

from pairing.groups import fixtures_of
from pairing.inputs import Inputs
from pairing.logics.base import LOOK_AHEAD
from pairing.reviewing.compromises import Compromise, Kind, entrants_among, find_compromises
from pairing.reviewing.dead_ends import dead_ends
from pairing.reviewing.proofs import proofs_by_group
from rulebook.messages import Message, gettext_noop
from rulebook.seats import seat_values
from rulebook.snapshot import Round

Total = tuple[Message, int | float]

_ORDER = {kind: place for place, kind in enumerate(Kind)}
_ONLY_BY_HAND = (Kind.ACROSS_GROUPS, Kind.OFF_SCHEDULE)


@dataclass(frozen=True, slots=True)
class Review:
    compromises: tuple[Compromise, ...]  # The gravest kind first, then by table.
    totals: tuple[Total, ...]  # Lower is better. The labels depend only on the inputs.
    fixtures: tuple[int, ...] = ()  # The tables that are as the format fixes them.


def review(inputs: Inputs, round_: Round, baseline: Round | None = None) -> Review:
    """If staff have edited the round, `baseline` is the round as it was paired."""
    found = _judged(inputs, round_)
    if baseline is not None:
        found = _compared(
            found, _judged(inputs, baseline), _spread(inputs, round_) - _spread(inputs, baseline)
        )
        found += dead_ends(inputs, baseline, round_)
    found.sort(key=lambda compromise: (_ORDER[compromise.kind], compromise.table or 0))
    return Review(tuple(found), tuple(_totals(inputs, round_, found)), _fixed_tables(inputs, round_))


def _fixed_tables(inputs: Inputs, round_: Round) -> tuple[int, ...]:
    fixed = set(map(frozenset, fixtures_of(inputs, round_.seed or 0).groups))
    return tuple(sorted(pod.table for pod in round_.pods if fixed and frozenset(pod.players) in fixed))


def _with_fixtures_marked(inputs: Inputs, round_: Round) -> Iterator[Compromise]:
    """A fixture pays no heed to points, so a gap in them is no compromise."""
    tables, byes = set(_fixed_tables(inputs, round_)), set(fixtures_of(inputs, round_.seed or 0).byes)
    for found in find_compromises(inputs, round_):
        is_fixed = found.table in tables if found.table else not byes.isdisjoint(found.players)
        if not is_fixed:
            yield found
        elif found.kind not in (Kind.PAIR_DOWN, Kind.OFF_SCHEDULE):
            yield replace(found, forced=True, fixture=True) if found.forced is None else found


def _judged(inputs: Inputs, round_: Round) -> list[Compromise]:
    found = list(_with_fixtures_marked(inputs, round_))
    group_of = {uid: set(group) for group in inputs.arrangement.groups for uid in group}
    found = [
        replace(c, deliberate=True)
        if c.kind in _ONLY_BY_HAND and group_of.get(c.players[0]) == set(c.players)
        else c
        for c in found
    ]
    if all(compromise.forced is not None for compromise in found):
        return found
    kinds = {compromise.kind for compromise in found if compromise.forced is None}
    proofs_for = proofs_by_group(inputs, round_, kinds, round_.seed or 0)

    def judged(compromise: Compromise) -> Compromise:
        if compromise.forced is not None:
            return compromise
        if group_of.get(compromise.players[0], set()).issuperset(compromise.players):
            return replace(compromise, forced=False, deliberate=True)
        verdicts = proofs_for(compromise.players[0])
        forced = verdicts.get(compromise.kind)
        if forced == LOOK_AHEAD:
            return replace(compromise, deliberate=True, looks_ahead=True)
        if verdicts and _follows_from_sizes(inputs, compromise):
            return replace(compromise, forced=True)
        if compromise.kind not in verdicts:
            return compromise
        return replace(compromise, forced=forced, deliberate=forced is None)

    return list(map(judged, found))


def _follows_from_sizes(inputs: Inputs, compromise: Compromise) -> bool:
    """A bye or a short pod that is the first for all its players. Someone had to have it."""
    entrants = entrants_among(inputs, compromise.players)
    if compromise.kind is Kind.BYE:
        return not any(entrant.byes for entrant in entrants)
    return compromise.kind is Kind.SHORT_POD and not any(entrant.short_pods for entrant in entrants)


def _compared(found: list[Compromise], original: list[Compromise], added_spread: float) -> list[Compromise]:
    """Where the edit made a kind worse, what it added is avoidable and the rest keeps its verdict."""
    before = {(c.kind, frozenset(c.players)): c for c in original}
    worse = set(Counter(c.kind for c in found) - Counter(c.kind for c in original)) - {Kind.PAIR_DOWN}
    if added_spread > 0:
        worse.add(Kind.PAIR_DOWN)

    def compared(compromise: Compromise) -> Compromise:
        if compromise.kind not in worse or compromise.forced or compromise.deliberate:
            return compromise
        if kept := before.get((compromise.kind, frozenset(compromise.players))):
            return replace(
                compromise, forced=kept.forced, deliberate=kept.deliberate, looks_ahead=kept.looks_ahead
            )
        return replace(compromise, forced=False)

    return list(map(compared, found))


def _spread(inputs: Inputs, round_: Round) -> float:
    tables = ([entrant.points for entrant in entrants_among(inputs, pod.players)] for pod in round_.pods)
    return round(sum(max(points) - min(points) for points in tables if points), 2)


def _totals(inputs: Inputs, round_: Round, found: list[Compromise]) -> Iterable[Total]:
    counts = Counter(compromise.kind for compromise in found)
    if inputs.is_swiss:
        spread = _spread(inputs, round_)
        yield Message(gettext_noop("Repeats")), counts[Kind.REPEAT]
        if any(entrant.tags for entrant in inputs.entrants):
            yield Message(gettext_noop("Unmet tags")), counts[Kind.TAG]
        if inputs.seats_had:
            yield Message(gettext_noop("Repeated seats")), _seats_again(inputs, round_)
        else:
            yield Message(gettext_noop("Points spread")), int(spread) if spread == int(spread) else spread
        if inputs.sides:
            yield Message(gettext_noop("Uneven sides")), counts[Kind.SIDES]
        if len(inputs.pod_sizes) > 1:
            yield Message(gettext_noop("Short pods")), counts[Kind.SHORT_POD]
    yield Message(gettext_noop("Byes")), len(round_.byes)
    if inputs.seat_win_rates:
        yield Message(gettext_noop("Seat imbalance")), _seat_imbalance(inputs, round_)


def _seats_again(inputs: Inputs, round_: Round) -> int:
    had = inputs.seats_had
    return sum(seat in had.get(uid, ()) for pod in round_.pods for seat, uid in enumerate(pod.players, 1))


def _seat_imbalance(inputs: Inputs, round_: Round) -> float:
    """The standard deviation of the seated players' mean seat value, this round included."""
    values_at = cache(lambda size: seat_values(size, inputs.seat_win_rates))
    means = [
        (entrant.seat_total + value) / (entrant.games + 1)
        for pod in round_.pods
        for entrant, value in zip(
            entrants_among(inputs, pod.players), values_at(len(pod.players)), strict=True
        )
    ]
    return round(pstdev(means), 3) if means else 0.0
