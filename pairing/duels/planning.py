"""Whether a graph holds a number of rounds: perfect matchings that share no pair."""

from collections.abc import Iterator
from random import Random

from pairing.duels.graphs import (
    Budget,
    Graph,
    OutOfStepsError,
    even_choices,
    has_odd_island,
    members,
    without,
)
from pairing.duels.ladder import Pair

Plan = list[list[Pair]]


def steps_for(nodes: int, rounds: int) -> int:
    """Return enough steps for a plan in which little has to be taken back."""
    return 3 * (rounds + 1) * nodes**2


class Planner:
    """A search that tries everything, until its budget is spent. It remembers dead ends between calls."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.random = Random(0)  # Its own, so that planning never changes what a seed gives.
        self.dead_ends: set[tuple[Graph, int]] = set()

    def plan(self, graph: Graph, rounds: int) -> Plan | None:
        """Return the rounds, or None if there are not so many.

        A bad early round can hide a plan for long, so the search starts afresh with twice the steps.
        """
        steps = steps_for(len(graph), rounds)
        while self.budget.steps > 0:
            granted = min(steps, self.budget.steps)
            attempt = Budget(granted)
            try:
                return self._plan(graph, rounds, attempt)
            except OutOfStepsError:
                steps *= 2
            finally:
                self.budget.steps -= granted - attempt.steps
        raise OutOfStepsError

    def holds(self, graph: Graph, rounds: int) -> bool:
        # By Dirac's theorem there is a round for as long as everyone may still meet half of the field.
        before_the_last = min(neighbours.bit_count() for neighbours in graph) - (rounds - 1)
        return 2 * before_the_last >= len(graph) or self.plan(graph, rounds) is not None

    def _plan(self, graph: Graph, rounds: int, budget: Budget) -> Plan | None:
        if not rounds:
            return []
        budget.spend(len(graph))
        tightest = min(range(len(graph)), key=lambda node: graph[node].bit_count())
        if graph[tightest].bit_count() < rounds or (graph, rounds) in self.dead_ends or has_odd_island(graph):
            return None
        left = graph
        # The rounds can come in any order, so a pair is either in the first or in none.
        while likely := even_choices(left, rounds, budget):
            pair = tightest, self._partners(left, likely, tightest)[0]
            others = (1 << len(graph)) - 1 - (1 << pair[0]) - (1 << pair[1])
            for pairs in self._matchings(left, likely, others, set(), budget):
                later = self._plan(without(left, [pair, *pairs]), rounds - 1, budget)
                if later is not None:
                    return [[pair, *pairs], *later]
            left = without(left, [pair])
        self.dead_ends.add((graph, rounds))
        return None

    def _matchings(
        self, graph: Graph, likely: Graph, nodes: int, unmatchable: set[int], budget: Budget
    ) -> Iterator[list[Pair]]:
        """Every perfect matching of `nodes`, the likely pairs first."""
        if not nodes:
            yield []
            return
        budget.spend(nodes.bit_count())
        node = min(members(nodes), key=lambda node: (graph[node] & nodes).bit_count())
        is_matched = False
        for partner in self._partners(graph, likely, node, nodes):
            others = nodes ^ (1 << node) ^ (1 << partner)
            if others not in unmatchable:
                for pairs in self._matchings(graph, likely, others, unmatchable, budget):
                    is_matched = True
                    yield [(node, partner), *pairs]
        if not is_matched:
            unmatchable.add(nodes)

    def _partners(self, graph: Graph, likely: Graph, node: int, among: int = -1) -> list[int]:
        def promise(other: int) -> float:
            return (likely[node] >> other & 1) + (likely[other] >> node & 1) + self.random.random()

        return sorted(members(graph[node] & among), key=promise, reverse=True)
