"""Tabu search for the best seating of a few tables."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy

from pairing.field import Table
from pairing.pods.costs import Costs, Numbers
from pairing.pods.layout import BARRED, Layout, changes, pick_least
from pairing.pods.shapes import Shape

SHAPE_WEIGHT = 64  # Leaves room below the shape for its tie-break: short pods go to those who had fewest.
TENURE = (3, 12)  # For how many steps a player may not go back to a table.


class Price(NamedTuple):
    history: int
    form: int  # The shape and its tie-break.
    seats: int


def price_of(tables: Sequence[Table], costs: Costs, shape: Shape) -> Price:
    in_short_pods = (player for table in tables if len(table) < costs.full_size for player in table)
    return Price(
        sum(map(costs.of_table, tables)),
        SHAPE_WEIGHT * sum(map(shape.of_table, tables)) + sum(map(costs.earlier_short_pods, in_short_pods)),
        sum(map(costs.seats.of_table, tables)),
    )


def is_perfect(tables: Sequence[Table], costs: Costs, shape: Shape) -> bool:
    """Whether only the seats could be better."""
    history, form, _ = price_of(tables, costs, shape)
    return not history and not form % SHAPE_WEIGHT and shape.is_ideal(tables)


def search(tables: list[Table], costs: Costs, shape: Shape, patience: int, random: Random) -> list[Table]:
    """The best seating seen until `patience` steps in a row improve neither history nor shape."""
    walk = _Walk(tables, costs, shape, random)
    best = price_of(tables, costs, shape)
    history, form, _ = best
    give_up = patience
    while walk.step < give_up and (change := walk.swap(history, best.history)):
        history, form = history + change[0], form + change[1]
        if (history, form) < best[:2]:
            tables, give_up = walk.layout.tables(), walk.step + patience
            best = price_of(tables, costs, shape)
            if not history and is_perfect(tables, costs, shape):
                break
        elif (history, form) == best[:2] and costs.seats.matters:
            equal = walk.layout.tables()
            if (seats := sum(map(costs.seats.of_table, equal))) < best.seats:
                tables, best = equal, best._replace(seats=seats)
    return tables


class _Walk:
    """Each step takes the best swap that is not taboo, even a swap for the worse.

    History outranks shape in what counts as best, but the walk puts a finite weight on it, raised while there
    is too much and lowered while there is not. So it can cross a repeat to where no harmless swap leads.
    """

    def __init__(self, tables: list[Table], costs: Costs, shape: Shape, random: Random) -> None:
        players = [player for table in tables for player in table]
        self.layout = Layout(tables, players, costs.field.anchored)
        self.step = 0
        self._random = random
        self._pairs = costs.of_pairs(players)
        self._shape_costs = shape.place_costs(players)
        self._is_short = (self.layout.size_at < costs.full_size)[:, None]
        self._any_short = bool(self._is_short.any())
        self._short_penalties = numpy.array([costs.of_short_pod(player) for player in players])
        self._short_counts = numpy.array([costs.earlier_short_pods(player) for player in players])
        scores = [shape.scores[player] for player in players]
        widest_table = SHAPE_WEIGHT * shape.unit * (max(scores) - min(scores) + 1)
        self._heaviest = min(4 * widest_table, BARRED // (256 * costs.tag))
        self._lightest = max(1, self._heaviest >> 8)
        self._weight = self._lightest << 3

    def swap(self, history: int, least_history: int) -> tuple[int, int] | None:
        """The change in history and in form, or None if nobody can move."""
        self.step += 1
        # History that has never been got rid of may be unavoidable, so it counts for only part of the time.
        too_much_history = history > least_history or (history > 0 and self.step % 64 < 48)
        nudge = self._weight // 8 + 1
        weight = self._weight + nudge if too_much_history else self._weight - nudge
        self._weight = min(max(weight, self._lightest), self._heaviest)
        layout = self.layout
        history_changes, form_changes = self._changes()
        guide = history_changes * self._weight + form_changes + layout.barred
        guide[layout.taboo(self.step)] += BARRED // 2
        first, second = pick_least(guide, self._random)
        if layout.barred[first, second]:
            return None
        layout.swap(first, second, self.step + self._random.randint(*TENURE))
        return int(history_changes[first, second]), int(form_changes[first, second])

    def _changes(self) -> tuple[Numbers, Numbers]:
        layout = self.layout
        history, form = layout.pair_costs(self._pairs), self._shape_costs(layout) * SHAPE_WEIGHT
        if self._any_short:
            history += self._is_short * self._short_penalties.take(layout.who)
            form += self._is_short * self._short_counts.take(layout.who)
        return changes(history), changes(form)
