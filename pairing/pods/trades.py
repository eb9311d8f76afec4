"""Swaps between players on the same score. They leave the shape as it is, and are cheap at any size."""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from pairing.field import Table
from pairing.pods.costs import Costs
from pairing.pods.shapes import Shape

MENDING_ATTEMPTS = 40
SEAT_TRADES_PER_PLAYER = 16
FEWEST_SEAT_TRADES = 2000


def mend_history(
    tables: list[Table], costs: Costs, shape: Shape, random: Random, swept: Collection[str] = ()
) -> None:
    """Try swaps at each table with a flaw other than the `swept` tags."""
    places = _equal_places(tables, costs, shape)
    for table in (table for table in tables if costs.has_flaw(table, swept)):
        for seat in random.sample(range(len(table)), len(table)):
            if table[seat] in costs.field.anchored:
                continue
            if swept and not costs.has_flaw(table, swept):
                break
            equals = places[shape.scores[table[seat]]]
            for other, other_seat in random.sample(equals, min(len(equals), MENDING_ATTEMPTS)):
                if not costs.of_seat(table[seat], table, seat):
                    break
                if other is not table and costs.of_swap(table, seat, other, other_seat) < 0:
                    table[seat], other[other_seat] = other[other_seat], table[seat]


def balance_seats(tables: list[Table], costs: Costs, shape: Shape, random: Random) -> None:
    """Never adds history, and never changes who has a short pod."""
    places = _equal_places(tables, costs, shape)
    movable = [place for equals in places.values() if len(equals) > 1 for place in equals]
    if not costs.seats.matters or not movable:
        return
    imbalance = {id(table): costs.seats.of_table(table) for table in tables}
    for table, seat in random.choices(
        movable, k=max(FEWEST_SEAT_TRADES, SEAT_TRADES_PER_PLAYER * len(movable))
    ):
        equals = places[shape.scores[table[seat]]]
        other, other_seat = equals[int(random.random() * len(equals))]
        if other is table or len(other) != len(table):
            continue
        here = costs.seats.of_table([*table[:seat], other[other_seat], *table[seat + 1 :]])
        there = costs.seats.of_table([*other[:other_seat], table[seat], *other[other_seat + 1 :]])
        is_no_worse = here + there <= imbalance[id(table)] + imbalance[id(other)]
        if is_no_worse and costs.of_swap(table, seat, other, other_seat) <= 0:
            table[seat], other[other_seat] = other[other_seat], table[seat]
            imbalance[id(table)], imbalance[id(other)] = here, there


def _equal_places(tables: list[Table], costs: Costs, shape: Shape) -> dict[int, list[tuple[Table, int]]]:
    """By score, the table and seat of everyone who may be moved."""
    places = defaultdict(list)
    for table in tables:
        for seat, player in enumerate(table):
            if player not in costs.field.anchored:
                places[shape.scores[player]].append((table, seat))
    return places
