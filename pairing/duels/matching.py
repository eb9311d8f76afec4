"""The cheapest perfect matching of a complete graph, chosen at random among equals."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from random import Random

import networkx

from pairing.duels.ladder import Pair

# Up to this many nodes, counting every optimum is quicker than blossom, and makes the choice exactly uniform.
COUNTABLE = 14

Cost = Callable[[int, int], int]


def total(cost: Cost, pairs: Sequence[Pair]) -> int:
    return sum(cost(*pair) for pair in pairs)


def cheapest_matching(nodes: Sequence[int], cost: Cost, random: Random) -> list[Pair]:
    return (_by_counting if len(nodes) <= COUNTABLE else _by_blossom)(nodes, cost, random)


def _by_blossom(nodes: Sequence[int], cost: Cost, random: Random) -> list[Pair]:
    # The noise of a whole matching stays below one unit of cost, so it only breaks ties.
    noise_bits = 20
    unit = len(nodes) << noise_bits
    return _blossom(nodes, lambda a, b: cost(a, b) * unit - random.getrandbits(noise_bits))


def cheapest_of_shuffled(nodes: Sequence[int], cost: Cost, random: Random) -> list[Pair]:
    """Ties fall to the order of the nodes. Where many costs are equal, that is much quicker than noise."""
    return _blossom(random.sample(nodes, len(nodes)), cost)


def _blossom(nodes: Sequence[int], cost: Cost) -> list[Pair]:
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, -cost(a, b)) for a, b in combinations(nodes, 2))
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _by_counting(nodes: Sequence[int], cost: Cost, random: Random) -> list[Pair]:
    """Sets of nodes are bit masks, and the lowest node of a set is matched first."""
    partners = {
        1 << index: [(1 << later, cost(node, nodes[later])) for later in range(index + 1, len(nodes))]
        for index, node in enumerate(nodes)
    }

    @cache
    def optimum(unmatched: int) -> tuple[int, int, int]:
        """The least cost, how many matchings have it, and the lowest node's partner in a random one."""
        if not unmatched:
            return 0, 1, 0
        first = unmatched & -unmatched
        least = ways = chosen = 0
        for partner, price in partners[first]:
            if unmatched & partner and (not ways or price <= least):
                rest, count, _ = optimum(unmatched ^ first ^ partner)
                if not ways or price + rest < least:
                    least, ways, chosen = price + rest, count, partner
                elif price + rest == least:
                    ways += count
                    if random.random() * ways < count:
                        chosen = partner
        return least, ways, chosen

    pairs = []
    unmatched = (1 << len(nodes)) - 1
    while unmatched:
        first, partner = unmatched & -unmatched, optimum(unmatched)[2]
        pairs.append((nodes[first.bit_length() - 1], nodes[partner.bit_length() - 1]))
        unmatched ^= first | partner
    return pairs
