"""The arithmetic: from a table, a pool and an order to each entry's prize."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from scoring.prizes.finishers import Finisher, Order
from scoring.prizes.table import ZERO, Basis, Line, PrizeTable


@dataclass(frozen=True, slots=True)
class Award:
    finisher: Finisher
    places: range  # More than one where level entries share those places' prizes.
    amount: Decimal
    note: str = ""
    division: str = ""


def apportion(total: Decimal, weights: Sequence[Decimal | int], step: Decimal) -> list[Decimal]:
    """Split `total`, a multiple of `step`, by the largest remainder method.

    Each part is rounded down to a step. The steps left go one each to the parts that lost most by that,
    the earlier first among equals. So a greater weight never gets less. With no weight, all get nothing.
    """
    steps, whole = int(total / step), [int(weight * 100) for weight in weights]
    if not (divisor := sum(whole)):
        return [ZERO] * len(whole)
    parts = [divmod(steps * weight, divisor) for weight in whole]
    odd = steps - sum(part for part, _ in parts)
    topped_up = set(sorted(range(len(parts)), key=lambda index: -parts[index][1])[:odd])
    return [(part + (index in topped_up)) * step for index, (part, _) in enumerate(parts)]


def amounts_by_place(table: PrizeTable, pool: Decimal, entries: int) -> list[Decimal]:
    """Return the amount for each place that has a line and an entry to fill it.

    The shares of unfilled places go to the others in proportion. A fixed prize stays unawarded.
    """
    amounts = [line.amount for line in table.lines_by_place()[:entries]]
    return apportion(pool, amounts, table.step) if table.basis is Basis.SHARE else amounts


def award_prizes(table: PrizeTable, pool: Decimal, orders: Mapping[str, Order]) -> list[Award]:
    """Return the award of everyone who wins something, division by division and the best first.

    The table applies to each division. They split the pool by how many each has in its order.
    """
    sizes = [sum(map(len, order)) for order in orders.values()]
    pools = apportion(pool, sizes, table.step)
    return [
        Award(finisher, places, amount, note, division)
        for (division, order), own_pool in zip(orders.items(), pools, strict=True)
        for finisher, places, amount, note in _prizes(table, own_pool, order)
        if amount or note
    ]


def _prizes(table: PrizeTable, pool: Decimal, order: Order) -> Iterator[tuple[Finisher, range, Decimal, str]]:
    everyone = [finisher for group in order for finisher in group]
    if not table.basis.goes_by_place:
        for place, finisher in enumerate(everyone, 1):
            if line := next((line for line in table.lines if _reaches(table.basis, finisher, line)), None):
                yield finisher, range(place, place + 1), line.amount, line.note
        return
    amounts = amounts_by_place(table, pool, len(everyone))
    notes = {place: line.note for place, line in enumerate(table.lines_by_place(), 1)}
    ahead = 0
    for group in order if table.ties_share else ([finisher] for finisher in everyone):
        places = range(ahead + 1, ahead + len(group) + 1)
        shared = apportion(sum(amounts[ahead : places[-1]], ZERO), [1] * len(group), table.step)
        for finisher, place, amount in zip(group, places, shared, strict=True):
            yield finisher, places, amount, notes.get(place, "")  # A playmat cannot be shared.
        ahead += len(group)


def _reaches(basis: Basis, finisher: Finisher, line: Line) -> bool:
    """Return whether the entry did at least as well as the line asks."""
    if basis is not Basis.RECORD:
        return (finisher.wins if basis is Basis.WINS else finisher.points) >= line.numbers[0]
    wins, losses, draws = line.record
    return (
        finisher.wins >= wins and finisher.wins + finisher.draws >= wins + draws and finisher.losses <= losses
    )
