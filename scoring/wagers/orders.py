"""Mean stacks over orders of the rounds."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np

from scoring.base import Progress
from scoring.sheets import Array

Step = Callable[[Array], Array]  # One round, applied to stacks with any leading axes.

BLOCK = 1 << 15  # Values worked on at once: few enough to stay in the processor's cache.


@dataclass(frozen=True, slots=True)
class Means:
    final: Array
    before: Array  # By round: the stacks that it is played with.
    after: Array

    @classmethod
    def zeros(cls, steps: Sequence[Step], start: Array) -> "Means":
        by_round = (len(steps), *start.shape)
        return cls(np.zeros(start.shape), np.zeros(by_round), np.zeros(by_round))

    def play(self, steps: Sequence[Step], index: int, stacks: Array, weight: float) -> Array:
        """Apply one round to a batch of stacks, each of which has this weight in the means."""
        after = steps[index](stacks)
        self.before[index] += weight * stacks.sum(axis=0)
        self.after[index] += weight * after.sum(axis=0)
        return after


def over_subsets(steps: Sequence[Step], start: Array, progress: Progress) -> Means:
    """Over every order, exactly if the steps are linear, in R x 2^(R-1) applications instead of R x R!.

    The mean for a set of rounds is the mean, over each taken last, of it applied to the mean for the rest.
    """
    means, layer, done = Means.zeros(steps, start), start[None], 0
    rounds, block = len(steps), max(1, BLOCK // start.size)
    for size, moves in enumerate(_lattice(rounds), 1):
        following = np.zeros((math.comb(rounds, size), *start.shape))
        for index, (sources, targets) in enumerate(moves):
            weight = 1 / (rounds * len(sources))
            for first in range(0, len(sources), block):
                part = slice(first, first + block)
                following[targets[part]] += means.play(steps, index, layer[sources[part]], weight)
            done += len(sources)
            progress(done / (rounds << (rounds - 1)))
        following /= size
        layer = following
    means.final[:] = layer[0]
    return means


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


def over_orders(
    steps: Sequence[Step], start: Array, orders: Iterable[Sequence[int]], progress: Progress
) -> Means:
    """Over the orders given, whatever the steps."""
    table = np.array(list(orders), dtype=int)
    means, block = Means.zeros(steps, start), max(1, BLOCK * len(steps) // start.size)
    for first in range(0, len(table), block):
        part = table[first : first + block]
        stacks = np.repeat(start[None], len(part), axis=0)
        for turn in part.T:
            for index in np.unique(turn):
                playing = turn == index
                stacks[playing] = means.play(steps, index, stacks[playing], 1 / len(table))
        means.final[:] += stacks.sum(axis=0) / len(table)
        progress((first + len(part)) / len(table))
    return means


def balanced_orders(rounds: int, shuffles: int) -> list[list[int]]:
    """A fixed sample in which every round takes every place, and precedes every other, equally often."""
    random = Random(0)
    shuffled = [random.sample(range(rounds), rounds) for _ in range(shuffles)]
    rotated = [order[turn:] + order[:turn] for order in shuffled for turn in range(rounds)]
    return rotated + [order[::-1] for order in rotated]
