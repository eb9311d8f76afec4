"""The cheapest perfect matching of many players who fall into few kinds.

Two kinds have a floor: the least that a pair of their members costs. Counted in floors, a matching that is
not the cheapest can be improved along a closed alternating walk over the kinds, and a shortest such walk
breaks no more than two pairs of any two kinds. So blossom needs only two copies of each, however large the
field. When it finds nothing better, members are traded within their kinds until every pair costs its floor,
which proves the optimum. A kind where that fails is split into its members; at worst that is the full graph.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import combinations
from random import Random

from pairing.duels.ladder import Pair
from pairing.duels.matching import COUNTABLE, Cost, cheapest_matching, cheapest_of_shuffled

COPIES = 2
FEW = 3  # A kind this small has nobody to trade with, and is split from the start.


def cheapest_by_kind(
    start: Sequence[Pair], kind_of: Callable[[int], Hashable], floor: Cost, cost: Cost, random: Random
) -> list[Pair]:
    """`start` is any perfect matching. `floor` depends only on two nodes' kinds, and never exceeds `cost`."""
    nodes = [node for pair in start for node in pair]
    if len(nodes) <= COUNTABLE:
        return cheapest_matching(nodes, cost, random)
    numbers: dict[Hashable, int] = {}
    kinds = {node: numbers.setdefault(kind_of(node), len(numbers)) for node in nodes}
    split: set[int] = set()
    members = Counter(kinds.values())
    stuck = {kind for kind, count in members.items() if count <= FEW}
    known: dict[Pair, int] = {}

    def bound(first: int, second: int) -> int:
        key = kinds[first], kinds[second]
        if key not in known:
            known[key] = (cost if first in split and second in split else floor)(first, second)
        return known[key]

    pairs = list(start)
    while True:
        for node in nodes:
            if kinds[node] in stuck and node not in split:
                split.add(node)
                kinds[node] = numbers.setdefault((None, node), len(numbers))
        pairs = _least_bound(pairs, kinds, bound, random)
        pairs, misfits = _at_their_bounds(pairs, kinds, lambda a, b: cost(a, b) == bound(a, b), random)
        if not misfits:
            return pairs
        stuck = {min((kinds[n] for n in pair if n not in split), key=members.__getitem__) for pair in misfits}


def _least_bound(pairs: list[Pair], kinds: Mapping[int, int], bound: Cost, random: Random) -> list[Pair]:
    while True:
        sample, rest = _sampled(pairs, kinds)
        if _trade_partners(sample, bound):
            pairs = sample + rest
            continue
        best = cheapest_of_shuffled([node for pair in sample for node in pair], bound, random)
        pairs = best + rest
        if not rest or sum(bound(*pair) for pair in best) == sum(bound(*pair) for pair in sample):
            return pairs


def _sampled(pairs: list[Pair], kinds: Mapping[int, int]) -> tuple[list[Pair], list[Pair]]:
    alike = defaultdict(list)
    for first, second in pairs:
        alike[frozenset((kinds[first], kinds[second]))].append((first, second))
    groups = alike.values()
    return [p for group in groups for p in group[:COPIES]], [p for group in groups for p in group[COPIES:]]


def _trade_partners(pairs: list[Pair], bound: Cost) -> bool:
    """The easy gains, taken in place, so that blossom is run fewer times. Whether there were any."""
    gained = False
    for one, other in combinations(range(len(pairs)), 2):
        (a, b), (c, d) = pairs[one], pairs[other]
        for mine, theirs in (((a, c), (b, d)), ((a, d), (b, c))):
            if bound(*mine) + bound(*theirs) < bound(*pairs[one]) + bound(*pairs[other]):
                pairs[one], pairs[other], gained = mine, theirs, True
    return gained


def _at_their_bounds(
    pairs: list[Pair], kinds: Mapping[int, int], fits: Callable[[int, int], bool], random: Random
) -> tuple[list[Pair], list[Pair]]:
    """The same pairs of kinds with members drawn by lot, and those of them that would not fit."""
    seats = [node for pair in pairs for node in pair]  # Partners sit at 2n and 2n + 1.
    seats_of = defaultdict(list)
    for seat, node in enumerate(seats):
        seats_of[kinds[node]].append(seat)
    for own in seats_of.values():
        for seat, node in zip(own, random.sample([seats[seat] for seat in own], len(own)), strict=True):
            seats[seat] = node

    def is_settled(seat: int) -> bool:
        return fits(seats[seat], seats[seat ^ 1])

    def mend(seat: int) -> bool:
        for other in seats_of[kinds[seats[seat]]]:
            seats[seat], seats[other] = seats[other], seats[seat]
            if is_settled(seat) and is_settled(other):
                return True
            seats[seat], seats[other] = seats[other], seats[seat]
        return False

    unsettled = [s for s in range(0, len(seats), 2) if not (is_settled(s) or mend(s) or mend(s + 1))]
    misfits = [(seats[seat], seats[seat + 1]) for seat in unsettled if not is_settled(seat)]
    return list(zip(seats[::2], seats[1::2], strict=True)), misfits
