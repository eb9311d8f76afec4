"""Who may still meet whom. A set of nodes is a bit mask, and a graph holds each node's neighbours as one."""

from collections.abc import Iterable, Iterator

from pairing.duels.ladder import Pair

Graph = tuple[int, ...]


class OutOfStepsError(Exception):
    """A search has used its budget."""


class Budget:
    """Bounds a search by steps, so that the same inputs give the same round on any computer."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfStepsError


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def without(graph: Graph, pairs: Iterable[Pair]) -> Graph:
    left = list(graph)
    for first, second in pairs:
        left[first] &= ~(1 << second)
        left[second] &= ~(1 << first)
    return tuple(left)


def has_odd_island(graph: Graph) -> bool:
    """Whether an odd number of nodes have no neighbours but each other."""
    unseen = (1 << len(graph)) - 1
    while unseen:
        island = shore = unseen & -unseen
        while shore:
            reached = 0
            for node in members(shore):
                reached |= graph[node]
            shore = reached & ~island
            island |= shore
        if island.bit_count() % 2:
            return True
        unseen ^= island
    return False


def even_choices(graph: Graph, count: int, budget: Budget) -> Graph | None:
    """Let each node choose `count` neighbours, so that each is also chosen `count` times, if that can be.

    The opponents of `count` rounds are such choices, so None proves that the graph has fewer rounds in it.
    """
    if all(neighbours.bit_count() == count for neighbours in graph):
        return graph
    choices = [0] * len(graph)
    # Most choices can be mutual, which is what makes them a good guess at the rounds.
    wanting = (1 << len(graph)) - 1
    budget.spend(len(graph) * count)
    tightest_first = sorted(range(len(graph)), key=lambda node: graph[node].bit_count())
    for node in tightest_first * count:
        if wanting >> node & 1 and (options := graph[node] & wanting & ~choices[node]):
            other = next(members(options >> node << node or options))  # From here on, to spread them evenly.
            for one, two in ((node, other), (other, node)):
                choices[one] |= 1 << two
                wanting ^= (choices[one].bit_count() == count) << one
    choosers = list(choices)
    for node in range(len(graph)):
        while choices[node].bit_count() < count:
            budget.spend(len(graph))
            if not _choose_another(graph, node, count, choices, choosers):
                return None
    return tuple(choices)


def _choose_another(graph: Graph, start: int, count: int, choices: list[int], choosers: list[int]) -> bool:
    """Give `start` one more choice along an augmenting path, on which others trade one choice for another."""
    paths: list[tuple[int, tuple[Pair, ...]]] = [(start, ())]
    seen_choosing, seen_chosen = 1 << start, 0
    for node, path in paths:
        for other in members(graph[node] & ~choices[node] & ~seen_chosen):
            if choosers[other].bit_count() < count:
                for chooser, chosen in (*path, (node, other)):
                    choices[chooser] ^= 1 << chosen
                    choosers[chosen] ^= 1 << chooser
                return True
            rivals = members(choosers[other] & ~seen_choosing)
            paths += [(rival, (*path, (node, other), (rival, other))) for rival in rivals]
            seen_choosing |= choosers[other]
            seen_chosen |= 1 << other
    return False
