"""Mean stacks over orders of the rounds."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np

from scoring.base import Progress
from scoring.sheets import Array

# Applies the round with this index to a batch of stacks. Each stands for the given share of all orders.
Play = Callable[[int, Array, float], Array]

BLOCK = 1 << 14  # Values worked on at once: few enough to stay in the processor's cache.


def over_subsets(play: Play, rounds: int, start: Array, progress: Progress) -> Array:
    """Over every order, exactly if the rounds are linear, in R x 2^(R-1) applications instead of R x R!.

    The mean for a set of rounds is the mean, over each taken last, of it applied to the mean for the rest.
    """
    layer, done, block = start[None], 0, max(1, BLOCK // start.size)
    for size, moves in enumerate(_lattice(rounds), 1):
        following = np.zeros((math.comb(rounds, size), *start.shape))
        for index, (sources, targets) in enumerate(moves):
            share = 1 / (rounds * len(sources))
            for source, target in zip(_parts(sources, block), _parts(targets, block), strict=True):
                following[target] += play(index, layer[source], share)
            done += len(sources)
            progress(done / subset_applications(rounds))
        following /= size
        layer = following
    final: Array = layer[0]
    return final


def _parts(rows: Array, block: int) -> Sequence[Array | slice]:
    if block == 1:  # A slice selects without copying.
        return [slice(row, row + 1) for row in rows.tolist()]
    return [rows[first : first + block] for first in range(0, len(rows), block)]


def subset_applications(rounds: int) -> int:
    return (rounds << rounds) // 2


@cache
def _lattice(rounds: int) -> list[list[tuple[Array, Array]]]:
    """By size and round: the places of the sets without that round, and of the same sets with it."""
    sets = np.arange(1 << rounds)
    layers = [sets[np.bitwise_count(sets) == size] for size in range(rounds + 1)]
    bits = [1 << index for index in range(rounds)]
    return [
        [(np.flatnonzero(smaller & bit == 0), np.flatnonzero(larger & bit)) for bit in bits]
        for smaller, larger in pairwise(layers)
    ]


def over_permutations(play: Play, rounds: int, start: Array, progress: Progress) -> Array:
    """Over every order, exactly whatever the rounds. Orders that begin alike play that beginning once."""
    block, orders = max(1, BLOCK // start.size), math.factorial(rounds)

    def endings(stacks: Array, played: Array, turn: int) -> Iterator[Array]:
        """`played` has a bit for each round that a stack has been through."""
        if turn == rounds:
            yield stacks
            return
        share = 1 / math.perm(rounds, turn + 1)
        due = {index: rows for index in range(rounds) if (rows := np.flatnonzero(~played & 1 << index)).size}
        stacks = np.concatenate([play(index, stacks[rows], share) for index, rows in due.items()])
        played = np.concatenate([played[rows] | 1 << index for index, rows in due.items()])
        for first in range(0, len(stacks), block):
            yield from endings(stacks[first : first + block], played[first : first + block], turn + 1)

    return _mean(endings(start[None], np.zeros(1, dtype=int), 0), orders, start, progress)


def over_sample(play: Play, orders: Sequence[Sequence[int]], start: Array, progress: Progress) -> Array:
    block = max(1, BLOCK * len(orders[0]) // start.size)

    def ending(part: Array) -> Array:
        stacks = np.repeat(start[None], len(part), axis=0)
        for turn in part.T:
            for index in set(turn.tolist()):
                stacks[turn == index] = play(index, stacks[turn == index], 1 / len(orders))
        return stacks

    parts = (np.array(orders[first : first + block]) for first in range(0, len(orders), block))
    return _mean(map(ending, parts), len(orders), start, progress)


def _mean(batches: Iterable[Array], count: int, start: Array, progress: Progress) -> Array:
    total, done = np.zeros(start.shape), 0
    for stacks in batches:
        # Summing the small changes instead of the stacks keeps float noise far below the ninth decimal.
        total += (stacks - start).sum(axis=0)
        done += len(stacks)
        progress(done / count)
    mean: Array = start + total / count
    return mean


def balanced_orders(rounds: int, shuffles: int) -> list[list[int]]:
    """A fixed sample in which every round takes every place, and precedes every other, equally often."""
    random = Random(0)
    shuffled = [random.sample(range(rounds), rounds) for _ in range(shuffles)]
    rotated = [order[turn:] + order[:turn] for order in shuffled for turn in range(rounds)]
    return rotated + [order[::-1] for order in rotated]
