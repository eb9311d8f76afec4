"""Who is in or out of the cut however the remaining tables end.

Proofs rest on points alone, and treat every tie as one that could go either way.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from rulebook.snapshot import Outcome, outcome_of
from scoring.base import TABLE_OUTCOMES, Bounds
from scoring.odds.chances import Proof

Ending = dict[str, Outcome]  # Of a table, for those at it who can make the cut.

MARGIN = 1e-6  # Far above float noise in a stack, and far below one point.
MAX_TABLE = 6  # The players of a larger table are bounded one by one, since endings double with each seat.


def _endings(table: Sequence[str], active: Collection[str], draws: bool, double_losses: bool) -> list[Ending]:
    sizes = range(0 if double_losses else 1, (len(table) if draws else 1) + 1)
    results = (result for named in sizes for result in combinations(table, named))
    return [
        {uid: outcome_of(uid, result) if result else Outcome.LOSS for uid in table if uid in active}
        for result in results
    ]


class _Rivals:
    """How many players can reach some points at once. Tables end independently, so their counts add up."""

    def __init__(self, tables: Iterable[Sequence[Ending]], bounds: Bounds, most: bool) -> None:
        self._bounds, self._most = bounds, most
        self._of_player: dict[str, list[float]] = {}
        self._all: list[float] = []
        for endings in tables:
            # The points of the table's best player, second best and so on, each in its extreme ending.
            by_place = zip(*(sorted(self._points(ending)) for ending in endings), strict=True)
            places = [max(points) if most else min(points) for points in by_place]
            self._of_player |= dict.fromkeys(endings[0], places)
            self._all += places
        self._all.sort()

    def _points(self, ending: Ending, without: str = "") -> Iterator[float]:
        return (self._bounds[uid][outcome][self._most] for uid, outcome in ending.items() if uid != without)

    def reaching(self, points: float, uid: str, ending: Ending) -> int:
        """The most, or the fewest, besides this player, given how the player's own table ends."""
        everywhere = len(self._all) - bisect_left(self._all, points)
        own_table = sum(place >= points for place in self._of_player[uid])
        return everywhere - own_table + sum(other >= points for other in self._points(ending, without=uid))


def prove(
    bounds: Bounds,
    open_tables: Iterable[Sequence[str]],
    active: Collection[str],
    cut: int,
    *,
    draws: bool = True,
    double_losses: bool = False,
) -> dict[str, dict[Outcome, Proof | None]]:
    """By player and their own outcome, with `Outcome.PENDING` for whatever happens."""
    tables = [
        _endings(table, active, draws, double_losses) for table in open_tables if 1 < len(table) <= MAX_TABLE
    ]
    seated = {uid for endings in tables for uid in endings[0]}
    tables += [[{uid: Outcome.PENDING}] for uid in active if uid not in seated]
    most, fewest = (_Rivals(tables, bounds, most) for most in (True, False))

    def verdict(uid: str, ending: Ending) -> Proof | None:
        low, high = bounds[uid][ending[uid]]
        if most.reaching(low - MARGIN, uid, ending) < cut:
            return "locked"
        return "out" if fewest.reaching(high + MARGIN, uid, ending) >= cut else None

    proofs = {}
    for endings in tables:
        for uid in endings[0]:
            cases = endings if uid in seated else [{uid: o} for o in (Outcome.PENDING, *TABLE_OUTCOMES)]
            verdicts = [(ending[uid], verdict(uid, ending)) for ending in cases]
            proofs[uid] = {
                outcome: _agreed({proof for own, proof in verdicts if outcome in (own, Outcome.PENDING)})
                for outcome in (Outcome.PENDING, *TABLE_OUTCOMES)
            }
    return proofs


def _agreed(verdicts: set[Proof | None]) -> Proof | None:
    return verdicts.pop() if len(verdicts) == 1 else None
