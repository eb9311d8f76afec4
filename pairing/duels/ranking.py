"""Every perfect matching of a graph, the cheapest first and equals in a uniformly random order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from pairing.duels.graphs import Budget
from pairing.duels.ladder import Pair


class _Branch(NamedTuple):
    """The matchings that begin with these pairs."""

    pairs: tuple[Pair, ...]
    unmatched: int
    least: int  # The cost of the cheapest of them.
    ways: int  # How many have that cost.


def cheapest_first(
    nodes: Sequence[int], costs: Mapping[Pair, int], random: Random, budget: Budget
) -> Iterator[list[Pair]]:
    """`costs` has each pair that may meet, once."""

    def draw(branches: list[_Branch]) -> _Branch:
        budget.spend(len(branches))
        (index,) = random.choices(range(len(branches)), [branch.ways for branch in branches])
        return branches.pop(index)

    tree = _Tree(nodes, costs, budget)
    waiting = {tree.root.least: [tree.root]} if tree.root.ways else {}
    while waiting:
        least = min(waiting)
        branch = draw(waiting[least])
        while branch.unmatched:
            cheapest: list[_Branch] = []
            for child in tree.children(branch):
                (cheapest if child.least == least else waiting.setdefault(child.least, [])).append(child)
            branch = draw(cheapest)
            waiting[least] += cheapest
        if not waiting[least]:
            del waiting[least]
        yield list(branch.pairs)


class _Tree:
    """Sets of nodes are bit masks, and the lowest node of a set is matched first."""

    def __init__(self, nodes: Sequence[int], costs: Mapping[Pair, int], budget: Budget) -> None:
        bit = {node: 1 << place for place, node in enumerate(_neighbours_together(nodes, list(costs)))}
        self.partners = defaultdict(list)
        for pair, cost in costs.items():
            first, second = sorted(bit[node] for node in pair)
            self.partners[first].append((first | second, pair, cost))
        self.budget = budget
        self.optimum = cache(self._optimum)
        everyone = (1 << len(nodes)) - 1
        self.root = _Branch((), everyone, *self.optimum(everyone))

    def children(self, branch: _Branch) -> Iterator[_Branch]:
        unmatched = branch.unmatched
        spent = branch.least - self.optimum(unmatched)[0]
        for both, pair, cost in self.partners[unmatched & -unmatched]:
            if unmatched & both == both:
                rest, ways = self.optimum(unmatched ^ both)
                if ways:
                    yield _Branch((*branch.pairs, pair), unmatched ^ both, spent + cost + rest, ways)

    def _optimum(self, unmatched: int) -> tuple[int, int]:
        """The least cost of matching these nodes, and how many matchings have it."""
        least, ways = 0, int(not unmatched)
        options = self.partners[unmatched & -unmatched]
        self.budget.spend(1 + len(options))
        for both, _, cost in options:
            if unmatched & both == both:
                rest, count = self.optimum(unmatched ^ both)
                if count and (not ways or cost + rest < least):
                    least, ways = cost + rest, count
                elif cost + rest == least:
                    ways += count
        return least, ways


def _neighbours_together(nodes: Sequence[int], pairs: Sequence[Pair]) -> list[int]:
    """An order in which few nodes are within reach of those before them, so that few sets come up."""
    reach = {node: {node} for node in nodes}
    for first, second in pairs:
        reach[first].add(second)
        reach[second].add(first)
    order: list[int] = []
    reached: set[int] = set()
    while reach:
        order.append(min(reach, key=lambda node: len(reach[node] - reached)))
        reached |= reach.pop(order[-1])
    return order
