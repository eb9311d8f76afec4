"""The cheapest seating of a small field, by trying them all."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from pairing.field import Field, Table

SEARCHABLE = 20  # Players. Beyond this the search would not finish within its steps.
SEARCH_STEPS = 20_000


class Measure(NamedTuple):
    """What two podmates cost, and what a player costs in a short pod."""

    of_pair: Callable[[int, int], int] = lambda first, second: 0
    of_short_pod: Callable[[int], int] = lambda player: 0

    def of_seating(self, field: Field, tables: Sequence[Table]) -> int:
        short = (player for table in tables if len(table) < field.inputs.pod_sizes[0] for player in table)
        pairs = (pair for table in tables for pair in combinations(table, 2))
        return sum(self.of_pair(*pair) for pair in pairs) + sum(map(self.of_short_pod, short))


class Cheapest(NamedTuple):
    cheaper: list[Table] | None  # The best seating found that costs less than the given one.
    is_proven: bool  # The search was complete.

    @property
    def proves_least(self) -> bool:
        return self.is_proven and self.cheaper is None


def cheapest_seating(field: Field, tables: Sequence[Table], measure: Measure) -> Cheapest:
    """Of the same players, at tables of the same sizes, around those seated by hand."""
    players = [player for table in tables for player in table]
    if len(players) > SEARCHABLE:
        return Cheapest(None, False)
    pair_costs = {player: {other: measure.of_pair(player, other) for other in players} for player in players}
    seats = [(list(group), size) for group, size in field.open_tables] + [([], size) for size in field.sizes]
    waiting = [player for player in players if player not in field.anchored]
    least, cheaper, steps = measure.of_seating(field, tables), None, 0

    def added(player: int, table: Table, size: int) -> int:
        short = measure.of_short_pod(player) if size < field.inputs.pod_sizes[0] else 0
        return short + sum(map(pair_costs[player].__getitem__, table))

    def seat_from(index: int, cost: int) -> None:
        nonlocal least, cheaper, steps
        if cost >= least or steps > SEARCH_STEPS:
            return
        steps += 1
        if index == len(waiting):
            least, cheaper = cost, [list(table) for table, _ in seats]
            return
        opened = set()
        for table, size in seats:
            if len(table) == size or (not table and size in opened):
                continue
            if not table:
                opened.add(size)  # Empty tables of one size are alike.
            price = added(waiting[index], table, size)
            table.append(waiting[index])
            seat_from(index + 1, cost + price)
            table.pop()

    seat_from(0, sum(added(p, group[:at], size) for group, size in seats for at, p in enumerate(group)))
    return Cheapest(cheaper, steps <= SEARCH_STEPS)
