"""A few tables held as arrays, so that every swap between them is priced at once."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random

import numpy

from pairing.field import Table
from pairing.pods.costs import Numbers

BARRED = 1 << 60


class Layout:
    """The places are fixed and numbered table by table; `who` says which of `players` is in each.

    Arrays called `changes` hold, at [i, j], the change in a cost if the players in places i and j swap.
    Everything is a whole number, so the same seed gives the same round on any machine.
    """

    def __init__(self, tables: Sequence[Table], players: Sequence[int], anchored: frozenset[int]) -> None:
        self.players = numpy.array(players)
        number = {player: index for index, player in enumerate(players)}
        self.who = numpy.array([number[player] for table in tables for player in table])
        sizes = [len(table) for table in tables]
        self.spans = list(pairwise([0, *accumulate(sizes)]))
        self.starts = numpy.array([start for start, _ in self.spans])
        self.table_at = numpy.repeat(numpy.arange(len(tables)), sizes)
        self.size_at = numpy.repeat(sizes, sizes)
        # Row k holds each place's k-th neighbour at its table; smaller tables repeat one.
        self.neighbours = numpy.array(
            [
                [
                    start + (seat + min(step, size - 1)) % size
                    for (start, _), size in zip(self.spans, sizes, strict=True)
                    for seat in range(size)
                ]
                for step in range(1, max(sizes))
            ]
        )
        fixed = numpy.array([player in anchored for table in tables for player in table])
        self.barred = BARRED * ((self.table_at[:, None] == self.table_at) | fixed[:, None] | fixed)
        self._shunned_until = numpy.zeros((len(tables), len(players)), dtype=numpy.int64)

    def tables(self) -> list[Table]:
        seated = self.players[self.who].tolist()
        return [seated[start:end] for start, end in self.spans]

    def meetings(self) -> Numbers:
        """At [a, b], 1 if `players[a]` and `players[b]` share a table."""
        table_of = self.table_at.take(self.who.argsort())
        together: Numbers = (table_of[:, None] == table_of).astype(numpy.int64)
        numpy.fill_diagonal(together, 0)
        return together

    def pair_costs(self, pairs: Numbers) -> Numbers:
        """At [i, j], what the player in place j would cost among the neighbours of place i."""
        by_place = pairs.take(self.who, 0).take(self.who, 1)
        costs: Numbers = numpy.add.reduceat(by_place, self.starts).take(self.table_at, 0) - by_place
        return costs

    def taboo(self, step: int) -> numpy.ndarray[tuple[int, int], numpy.dtype[numpy.bool]]:
        """The swaps that would send someone back to a table they have just left."""
        shunned = self._shunned_until.take(self.who, 1).take(self.table_at, 0) > step
        return shunned | shunned.T

    def swap(self, first: int, second: int, taboo_until: int) -> None:
        who = self.who
        self._shunned_until[self.table_at[first], who[first]] = taboo_until
        self._shunned_until[self.table_at[second], who[second]] = taboo_until
        who[first], who[second] = who[second], who[first]


def changes(costs: Numbers) -> Numbers:
    """From what each player would cost in each place, to what each swap would change."""
    one_way: Numbers = costs - costs.diagonal()[:, None]
    return one_way + one_way.T


def pick_least(values: Numbers, random: Random) -> tuple[int, int]:
    """The row and column of the least value, at random among equals."""
    flat = values.ravel()
    least = (flat == flat.min()).nonzero()[0]
    return divmod(int(least[int(random.random() * len(least))]), len(values))
