"""A 1v1 repair as a matching, in which a pair that stays together costs nothing."""

from collections.abc import Sequence
from random import Random

from pairing.duels.matching import cheapest_matching
from pairing.repair.numbering import assign_tables
from pairing.repair.problem import ANY_TABLE, BENCH, Layout, Price, Problem


def best_duels(problem: Problem, tables: Sequence[int]) -> Layout | None:
    """The cheapest layout that changes no table but these and the broken ones."""
    released = [*problem.broken, *(t for t in tables if problem.pinned.isdisjoint(problem.places[t]))]
    players = [*problem.arrivals, *(p for place in (*released, BENCH) for p in problem.places[place])]
    byes = len(problem.published[BENCH])
    if (len(players) + byes) % 2:
        byes += -1 if byes else 1

    def cost(first: int, second: int) -> int:
        group = tuple(player for player in (first, second) if player >= 0)
        place = BENCH if len(group) < 2 else problem.home.get(first) or ANY_TABLE
        if set(group) <= set(problem.places.get(place, ())):
            return 0
        clashes, overreach, spread = problem.strain(place, group)
        # Of a new pair, one can stay where they are, unless neither has a table.
        homes = [problem.home[player] for player in group if player in problem.home]
        moved = len(homes) - (place != BENCH and any(homes))
        return Price(0, clashes, overreach, moved, len(group), spread).weight

    # Byes are the nodes below zero, and two that meet are not given at all.
    pairs = cheapest_matching([*players, *range(-byes, 0)], cost, Random(0))
    groups = sorted(tuple(sorted(pair)) for pair in pairs if min(pair) >= 0)
    emptied = [table for table, group in problem.places.items() if table != BENCH and not group]
    layout = assign_tables(problem, groups, [*released, *emptied])
    resting = tuple(max(pair) for pair in pairs if min(pair) < 0 <= max(pair))
    return None if layout is None else layout | {BENCH: resting}
