"""The best pod repair for certain, in a field so small that every seating can be weighed.

Small fields are the hard ones: repeats cannot be avoided, so a search by moves never knows when to stop.
Sets of players are bit masks here, and the lowest player of a set is placed first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from pairing.repair.numbering import assign_tables
from pairing.repair.problem import ANY_TABLE, BENCH, Group, Layout, Price, Problem

MOST_PLAYERS = 14
_IMPOSSIBLE = Price(extra_byes=MOST_PLAYERS + 1).weight

_Choice = tuple[int, int, bool, Group]  # The players as a mask, their least weight, whether it is a bye.


def is_small(problem: Problem) -> bool:
    return len(problem.home) + len(problem.arrivals) <= MOST_PLAYERS


def best_seating(problem: Problem, to_beat: Layout) -> Layout:
    players = sorted((*problem.home, *problem.arrivals))
    choices = _choices(problem, players)
    best, best_weight = to_beat, problem.price(to_beat).weight

    @cache
    def least(unplaced: int, byes: int) -> int:
        """A bound that misses only where two groups want one table."""
        return min(
            (
                weight + least(unplaced ^ mask, byes - is_bye)
                for mask, weight, is_bye, _ in choices.get(unplaced & -unplaced, ())
                if mask & unplaced == mask and is_bye <= byes
            ),
            default=_IMPOSSIBLE if unplaced else 0,
        )

    def seatings(unplaced: int, byes: int, spent: int) -> Iterator[list[_Choice]]:
        if not unplaced:
            yield []
            return
        for choice in choices[unplaced & -unplaced]:
            mask, weight, is_bye, _ = choice
            fits = mask & unplaced == mask and is_bye <= byes
            if fits and spent + weight + least(unplaced ^ mask, byes - is_bye) < best_weight:
                for rest in seatings(unplaced ^ mask, byes - is_bye, spent + weight):
                    yield [choice, *rest]

    for extra in range(problem.extra_byes(to_beat) + 1):
        byes = len(problem.published[BENCH]) + extra
        for seating in seatings((1 << len(players)) - 1, byes, Price(extra).weight):
            layout = _numbered(problem, seating)
            if layout and (weight := problem.price(layout).weight) < best_weight:
                best, best_weight = layout, weight
    return best


def _numbered(problem: Problem, seating: list[_Choice]) -> Layout | None:
    groups = [group for _, _, is_bye, group in seating if not is_bye]
    layout = assign_tables(problem, groups, [place for place in problem.places if place != BENCH])
    resting = tuple(group[0] for _, _, is_bye, group in seating if is_bye)
    return None if layout is None else layout | {BENCH: resting}


def _choices(problem: Problem, players: list[int]) -> dict[int, list[_Choice]]:
    """Every table and bye there could be, under the bit of its first player, the cheapest first."""
    bit = {player: 1 << index for index, player in enumerate(players)}
    groups = {group for size in problem.inputs.pod_sizes for group in combinations(players, size)}
    whole = (group for place, group in problem.places.items() if place not in (BENCH, *problem.broken))
    choices = defaultdict(list)
    for group in groups.union(tuple(sorted(group)) for group in whole if group):
        homes = Counter(problem.home[player] for player in group if player in problem.home)
        pins = {problem.home[player] for player in group if player in problem.pinned}
        if len(pins) < 2:
            staying = max((homes[table] for table in pins or homes if table != BENCH), default=0)
            is_kept = any(set(group) == set(problem.published[table]) for table in homes if table != BENCH)
            clashes, overreach, spread = problem.strain(ANY_TABLE, group)
            price = Price(0, clashes, overreach, homes.total() - staying, len(group) * (not is_kept), spread)
            choices[bit[group[0]]].append((sum(map(bit.__getitem__, group)), price.weight, False, group))
    for player in set(players) - problem.pinned:
        clashes, overreach, spread = problem.strain(BENCH, (player,))
        home = problem.home.get(player)
        price = Price(0, clashes, overreach, home not in (None, BENCH), home != BENCH, spread)
        choices[bit[player]].append((bit[player], price.weight, True, (player,)))
    return {first: sorted(choices[first], key=lambda choice: choice[1]) for first in bit.values()}
