"""The Swiss rounds after this one, and whether they can be played with no rematch and no repeat bye."""

from collections.abc import Iterable
from itertools import combinations

from pairing.duels.graphs import Budget, Graph, OutOfStepsError, without
from pairing.duels.ladder import BYE, Pair
from pairing.duels.planning import Planner, steps_for
from pairing.inputs import Inputs

FIRST_METHOD = 4
SPARE_STEPS = 200_000  # For one question, beyond what an easy answer takes.


def looks_ahead(inputs: Inputs) -> bool:
    """Whether rounds are to come, and the planned ones use up half or more of a player's opponents."""
    planned, opponents = inputs.number + inputs.rounds_left, len(inputs.entrants) - 1
    return inputs.method >= FIRST_METHOD and inputs.rounds_left > 0 and 2 * planned >= opponents


class Future:
    """Everyone in the running is taken to play to the end. In an odd field the bye is one more node."""

    def __init__(self, inputs: Inputs, settled: Iterable[Pair] = ()) -> None:
        """`settled` are this round's tables and byes that are no longer open to choice."""
        entrants = inputs.entrants
        self.rounds = inputs.rounds_left
        self.bye = len(entrants)
        self.size = len(entrants) + len(entrants) % 2
        fewest = min(entrant.byes for entrant in entrants)
        used = [(player, other) for player, entrant in enumerate(entrants) for other in entrant.met]
        used += [(BYE, player) for player, entrant in enumerate(entrants) if entrant.byes > fewest]
        everyone = tuple((1 << self.size) - 1 - (1 << node) for node in range(self.size))
        self.unmet = without(everyone, self.edges([*used, *settled]))

    def edges(self, pairs: Iterable[Pair]) -> list[Pair]:
        """The pairs as nodes, the lower first. A bye is none if the later rounds have no byes."""
        nodes = ((low, high) if low != BYE else (high, self.bye) for low, high in map(sorted, pairs))
        return [(low, high) for low, high in nodes if high < self.size]

    def after(self, pairs: Iterable[Pair]) -> Graph:
        return without(self.unmet, self.edges(pairs))

    def planner(self, steps: int = SPARE_STEPS) -> Planner:
        return Planner(Budget(steps + steps_for(self.size, self.rounds)))

    def is_playable_after(self, pairs: Iterable[Pair]) -> bool | None:
        """None if the search can tell neither way."""
        try:
            return self.planner().holds(self.after(pairs), self.rounds)
        except OutOfStepsError:
            return None


def pairs_of(tables: Iterable[Iterable[int]], byes: Iterable[int]) -> list[Pair]:
    return [*(pair for table in tables for pair in combinations(table, 2)), *((BYE, bye) for bye in byes)]
