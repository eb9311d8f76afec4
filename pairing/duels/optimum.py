"""An optimal 1v1 round that runs blossom only on the players who are hard to pair.

Call a score group *roomy* if we assume that it can pair off whoever is sent to it without a clash. A pair
that reaches across such a group costs at least as much as sending both of its players there, since
(a + b)² ≥ a² + b². So the stretches between roomy groups can be solved one by one, and their total is a lower
bound. If the roomy groups then do pair off, the bound is met and the round is optimal. Any that fails joins
its neighbours' stretch; at worst that ends with the full graph.
"""

from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from random import Random

from pairing.duels.ladder import BYE, Ladder, Pair
from pairing.duels.matching import COUNTABLE, cheapest_matching
from pairing.duels.roomy import ANYONE, FLOATER, pair_off

ABOVE, BELOW = -3, -4  # Someone from the roomy group on that side of a stretch.


@dataclass(slots=True)
class Stretch:
    """The cheapest way to deal with the players between two roomy groups."""

    pairs: list[Pair] = field(default_factory=list)
    sent_up: list[int] = field(default_factory=list)
    sent_down: list[int] = field(default_factory=list)
    crossed: bool = False  # Someone from the group above plays someone from the group below.


def optimal_pairs(ladder: Ladder, random: Random) -> list[Pair]:
    if len(ladder.players) <= COUNTABLE:
        return cheapest_matching([*ladder.players, *[BYE] * ladder.has_bye], ladder.cost, random)
    foot = len(ladder.groups)
    ahead_of = [0, *accumulate(map(len, ladder.groups))]
    solve = cache(lambda above, below: _solve(ladder, above, below, ahead_of, random))
    roomy = list(range(foot))
    while True:
        stretches = [solve(above, below) for above, below in pairwise([-1, *roomy, foot])]
        pairs, cramped = _fill(ladder, roomy, stretches, random)
        if not cramped:
            return pairs
        roomy = [level for level in roomy if level not in cramped]


def _solve(ladder: Ladder, above: int, below: int, ahead_of: list[int], random: Random) -> Stretch:
    at_head, at_foot = above < 0, below == len(ladder.groups)
    nodes = ladder.players[ahead_of[above + 1] : ahead_of[below]] + [BYE] * (at_foot and ladder.has_bye)
    # An odd number of players ahead of a boundary sends an odd number across it.
    odd_sides = [ABOVE] * (ahead_of[above + 1] % 2) + [BELOW] * (not at_foot and ahead_of[below] % 2)
    if not nodes:
        return Stretch(crossed=bool(odd_sides))
    levels = {ABOVE: above, BELOW: below}
    sides = [ABOVE] * (not at_head) + [BELOW] * (not at_foot)
    exits = {side: {node: _exit_cost(ladder, node, levels[side]) for node in nodes} for side in sides}

    def choice(first: int, second: int) -> tuple[int, int | None]:
        """The cost of matching two nodes, and the side that both leave by if that beats their meeting."""
        if first in levels and second in levels:
            return ladder.gap_cost(above, below), None
        if first in levels or second in levels:
            side = min(first, second)
            return exits[side][max(first, second)], side
        best: tuple[int, int | None] = ladder.cost(first, second), None
        for side, costs in exits.items():
            if costs[first] + costs[second] < best[0]:
                best = costs[first] + costs[second], side
        return best

    stretch = Stretch()
    for pair in cheapest_matching(nodes + odd_sides, lambda a, b: choice(a, b)[0], random):
        if (side := choice(*pair)[1]) is not None:
            sent = stretch.sent_up if side == ABOVE else stretch.sent_down
            sent += [node for node in pair if node not in levels]
        elif ABOVE in pair:
            stretch.crossed = True
        else:
            stretch.pairs.append(pair)
    return stretch


def _exit_cost(ladder: Ladder, node: int, level: int) -> int:
    cost = ladder.gap_cost(ladder.level[node], level)
    if node != BYE:
        return cost
    # If nobody in the group can take the bye, the group will fail to pair off, and any bound will do.
    taker = ladder.bye_from(level)
    return cost if taker is None else cost + ladder.height[taker]


def _fill(
    ladder: Ladder, roomy: list[int], stretches: list[Stretch], random: Random
) -> tuple[list[Pair], set[int]]:
    """Real opponents for everyone, and the groups that turned out not to be roomy."""
    pairs = [pair for stretch in stretches for pair in stretch.pairs]
    cramped = set()
    floaters: list[int] = []
    for index, (level, (before, after)) in enumerate(zip(roomy, pairwise(stretches), strict=True)):
        guests = [*floaters, *before.sent_down, *after.sent_up]
        next_group = ladder.groups[roomy[index + 1]] if after.crossed else None
        found = pair_off(ladder, level, guests, next_group, random)
        if found is None:
            cramped.add(level)
            found = [(FLOATER, ANYONE)] * after.crossed
        floaters = [player for other, player in found if other == FLOATER]
        pairs += [pair for pair in found if FLOATER not in pair]
    return pairs, cramped
