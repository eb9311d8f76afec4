"""In a small field the best round now can leave no repeat-free round for later, so those are planned too."""

from collections.abc import Iterator
from math import comb
from random import Random

import numpy

from pairing.field import Table
from pairing.pods.costs import Costs, Numbers
from pairing.pods.layout import BARRED, Layout, changes, pick_least
from pairing.pods.shapes import Shape
from pairing.pods.tabu import SHAPE_WEIGHT, price_of

CROWDED = 0.5  # Until this share of all pairs has met, a repeat-free round is easy to find.
MOST_PLAYERS = 48
MOST_ROUNDS = 3
STEPS_KEEPING = 500
STEPS_CHANGING = 1500
TENURE = 6


def look_ahead(tables: list[Table], costs: Costs, shape: Shape, random: Random) -> list[Table]:
    """`tables`, or a round with no more history after which fewer repeats are needed."""
    players = [player for table in tables for player in table]
    if len(tables) < 3 or len(players) > MOST_PLAYERS or costs.field.anchored:
        return tables
    plan = _Plan(tables, costs, shape, random)
    if not plan.later or plan.repeats_now():
        return tables

    fewest = min(plan.walk(STEPS_KEEPING, keep_first=True))
    if not fewest:
        return tables
    history, form, _ = price_of(tables, costs, shape)
    best = (history, fewest, form), tables
    for repeats in plan.walk(STEPS_CHANGING, keep_first=False):
        if repeats < fewest and repeats <= best[0][1]:
            # The order of the planned rounds makes no difference to the repeats, so any may be played first.
            for candidate in (layout.tables() for layout in plan.rounds):
                new_history, new_form, _ = price_of(candidate, costs, shape)
                if shape.yields_to_later_rounds or new_form // SHAPE_WEIGHT <= form // SHAPE_WEIGHT:
                    best = min(best, ((new_history, repeats, new_form), candidate))
    return best[1]


class _Plan:
    """This round and the next few, searched together for the fewest repeats."""

    def __init__(self, tables: list[Table], costs: Costs, shape: Shape, random: Random) -> None:
        players = [player for table in tables for player in table]
        self.random, self.shape = random, shape
        self.shape_costs = shape.place_costs(players)
        self.past = costs.times_met(players)
        self.later = _horizon(
            tables, int(numpy.count_nonzero(self.past)) // 2, costs.field.inputs.rounds_left
        )
        blank = Shape(shape.scores)
        seatings = [tables, *(blank.reshuffled(tables, random) for _ in range(self.later))]
        self.rounds = [Layout(seating, players, frozenset()) for seating in seatings]
        self.meetings = [layout.meetings() for layout in self.rounds]
        self.times: Numbers = self.past + sum(self.meetings)
        self.step = 0

    def repeats_now(self) -> bool:
        return bool((self.past * self.meetings[0]).any())

    def walk(self, steps: int, keep_first: bool) -> Iterator[int]:
        """The plan's repeats, at the start and after each swap, until there are none."""
        repeats = int((self.times * (self.times - 1) - self.past * (self.past - 1)).sum()) // 4
        yield repeats
        for _ in range(steps):
            if not repeats:
                return
            self.step += 1
            repeats += self._swap_in(self.random.randrange(keep_first, len(self.rounds)))
            yield repeats

    def _swap_in(self, index: int) -> int:
        """Move someone who has a repeat in this round, as cheaply as is not taboo."""
        layout = self.rounds[index]
        others = self.times - self.meetings[index]
        costs = layout.pair_costs(others)
        if not costs.diagonal().any():
            return 0
        repeat_changes = changes(costs)
        guide = repeat_changes
        if index == 0:
            # The round to be played may not have a repeat at all, and should keep what shape it can.
            guide = guide + changes(layout.pair_costs(self.past))
            form_changes = changes(self.shape_costs(layout))
            guide = guide * (2 * int(abs(form_changes).max()) + 1) + form_changes
            if not self.shape.yields_to_later_rounds:
                guide[form_changes != 0] += BARRED // 2
        guide = guide + layout.barred
        guide[layout.taboo(self.step) | (costs.diagonal() == 0)[:, None]] += BARRED // 4
        first, second = pick_least(guide, self.random)
        layout.swap(first, second, self.step + len(self.rounds) * self.random.randint(2, TENURE))
        self.meetings[index] = layout.meetings()
        self.times = others + self.meetings[index]
        return int(repeat_changes[first, second])


def _horizon(tables: list[Table], pairs_met: int, rounds_left: int) -> int:
    """How many later rounds are worth planning: none if they will be easy, and none that cannot be saved."""
    pairs = comb(sum(map(len, tables)), 2)
    each_round = sum(comb(len(table), 2) for table in tables)
    later = max(0, min(rounds_left, MOST_ROUNDS, (pairs - pairs_met) // each_round - 1))
    return later if pairs_met + (later + 1) * each_round > CROWDED * pairs else 0
