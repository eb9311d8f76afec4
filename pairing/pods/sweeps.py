"""Spreading widely shared tags over a large field, where most tables must have some.

Tables are put in couples, and each couple makes its best swap. One such sweep prices the whole field in a few
array operations, so a shared tag that cannot be avoided takes no search of its own.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from pairing.field import Field, Table
from pairing.pods.costs import Numbers
from pairing.pods.layout import BARRED
from pairing.pods.shapes import EMPTY_SEAT, Shape

MOST_TAGS = 63  # Each is a bit of one whole number.
PATIENCE = 12  # Sweeps in a row that improve nothing.
PATIENCE_IN_TABLES = 12_000  # A smaller field tries fewer couples in a sweep, so it gets more sweeps.
SWEEPS_ON_EQUAL_SCORES = 160
SWEEPS_PER_REACH = 24
LAST_SWEEPS = 80
LOT_BITS = 16
MEAN_STEPS = 60  # Every pod size divides it.
TAG_COST = 1 << 28  # Dearer than any swap's change in shape.


def common_tags(tables: Sequence[Table], field: Field) -> dict[str, int]:
    """The most widely held tags, each with how many at these tables hold it."""
    holders = Counter(tag for table in tables for player in table for tag in field.entrants[player].tags)
    return dict(holders.most_common(MOST_TAGS))


def spread_tags(
    tables: Sequence[Table], field: Field, tags: Sequence[str], shape: Shape, random: Random
) -> list[Table]:
    """The same players with fewer podmates who share one of `tags`, and then with the best shape found.

    Swaps that cost no shape come first. What they leave is traded with ever more distant scores.
    """
    room = _Room(tables, field, tags, shape, random)
    room.settle(SWEEPS_ON_EQUAL_SCORES, reach=None)
    if len(set(shape.scores)) > 1:
        if shape.prefers_near_scores:
            for power in range(2, len(tables).bit_length()):
                room.settle(SWEEPS_PER_REACH, reach=1 << power)
        room.settle(LAST_SWEEPS, reach=len(tables))
    return room.tables()


class _Changes(NamedTuple):
    """At [i, j, couple], what changes at one table if the other's player j takes its seat i."""

    tags: Numbers
    form: Numbers
    shares: NDArray[numpy.bool]  # At [i, couple], whether the player in seat i shares a tag there now.


class _Room:
    """A whole field as an array of players by seat and table. Whole numbers only, as in `Layout`."""

    def __init__(
        self, tables: Sequence[Table], field: Field, tags: Sequence[str], shape: Shape, random: Random
    ) -> None:
        self._shape, self._random = shape, random
        # A made-up player with no tags, who never moves, fills the smaller tables up.
        self._nobody = len(field.entrants)
        seats = max(map(len, tables))
        self._who = numpy.array([table + [self._nobody] * (seats - len(table)) for table in tables]).T.copy()
        self._sizes = numpy.array([len(table) for table in tables])
        self._mates = numpy.array([numpy.roll(range(seats), -step) for step in range(1, seats)])
        bits = {tag: 1 << place for place, tag in enumerate(tags)}
        masks = [sum(bits.get(tag, 0) for tag in set(entrant.tags)) for entrant in field.entrants]
        self._tags = numpy.array([*masks, 0], dtype=numpy.min_scalar_type(1 << len(tags)))
        self._scores = numpy.array([*shape.scores, EMPTY_SEAT], dtype=numpy.int64)
        self._is_fixed = numpy.zeros(self._nobody + 1, dtype=bool)
        self._is_fixed[[*field.anchored, self._nobody]] = True

    def tables(self) -> list[Table]:
        return [[player for player in table if player != self._nobody] for table in self._who.T.tolist()]

    def settle(self, sweeps: int, reach: int | None) -> None:
        """Sweep until that stops helping, or `sweeps` times.

        Couples are up to `reach` tables apart in score order. With None, no swap may cost any shape.
        """
        idle, patience = 0, max(PATIENCE, PATIENCE_IN_TABLES // len(self._sizes))
        for _ in range(sweeps):
            idle = 0 if self._swap(*self._couples(reach), keep_shape=reach is None) else idle + 1
            if idle == patience:
                return

    def _lots(self, count: int) -> Numbers:
        """From the round's own source, because numpy's streams may change between its versions."""
        return numpy.frombuffer(self._random.randbytes(2 * count), dtype="<u2").astype(numpy.int64)

    def _couples(self, reach: int | None) -> tuple[Numbers, Numbers]:
        """Within each block of tables, those with most of one tag meet those with fewest."""
        count = self._who.shape[1]
        places, lots = numpy.arange(count), self._lots(count)
        means = self._scores.take(self._who).clip(0).sum(0) * MEAN_STEPS // self._sizes
        if reach is None:
            blocks = means
        else:
            blocks = numpy.empty(count, dtype=numpy.int64)
            offset = self._random.randrange(reach) if reach < count else 0
            blocks[_order(means << LOT_BITS | self._lots(count))] = (places + offset) // reach
        order = _order((blocks * 8 + self._holders()) << LOT_BITS | lots)
        blocks = blocks.take(order)
        opposite = blocks.searchsorted(blocks) + blocks.searchsorted(blocks, "right") - 1 - places
        here, there = order, order.take(opposite)
        wanted = places < opposite
        if reach is not None and reach < count:
            wanted &= means.take(here) != means.take(there)  # Equal tables have had their turn.
        return here[wanted], there[wanted]

    def _holders(self) -> Numbers:
        """By table, how many hold a tag that some podmates share. The tag is drawn by lot."""
        tags = self._tags.take(self._who)
        shared = (tags & tags.take(self._mates, 0)).ravel()
        (sharing,) = (shared != 0).nonzero()
        mask = int(shared[sharing[self._random.randrange(len(sharing))]]) if len(sharing) else 0
        bits = [1 << place for place in range(mask.bit_length()) if mask >> place & 1]
        # Some sweeps go by no tag, so that any two tables can meet.
        holders: Numbers = ((tags & self._random.choice([*bits, *bits, 0])) != 0).sum(0)
        return holders

    def _swap(self, here: Numbers, there: Numbers, keep_shape: bool) -> bool:
        """Make each couple's best swap, unless it is for the worse. True if any was for the better."""
        ours, theirs = self._who.take(here, 1), self._who.take(there, 1)
        mine, yours = self._changes(ours, theirs), self._changes(theirs, ours)
        form = mine.form + yours.form.swapaxes(0, 1)
        change = (mine.tags + yours.tags.swapaxes(0, 1)) * TAG_COST + form
        barred = self._is_fixed.take(ours)[:, None] | self._is_fixed.take(theirs)
        if keep_shape:
            barred |= form > 0
        # Among equal swaps, move someone who shares a tag: at another table they may be easier to part.
        guide = 2 * change - (mine.shares[:, None] | yours.shares)
        seats = len(ours)
        guide = numpy.where(barred, BARRED, guide).reshape(seats * seats, len(here))
        # The first of those that are still equal is taken, so start somewhere else each time.
        start = self._random.randrange(len(guide))
        best, least = (numpy.roll(guide, -start, 0).argmin(0) + start) % len(guide), guide.min(0)
        made = least <= 0
        our_seat, their_seat = numpy.divmod(best[made], seats)
        first, second = (our_seat, here[made]), (their_seat, there[made])
        self._who[first], self._who[second] = self._who[second], self._who[first]
        return bool((least < -1).any())

    def _changes(self, hosts: Numbers, guests: Numbers) -> _Changes:
        tags, scores = self._tags.take(hosts), self._scores.take(hosts)
        mates_tags, mates_scores = tags.take(self._mates, 0), scores.take(self._mates, 0)
        before = ((mates_tags & tags) != 0).sum(0)
        after = ((mates_tags[:, :, None] & self._tags.take(guests)) != 0).sum(0, dtype=numpy.int8)
        form_before = self._shape.of_joining(mates_scores, scores)
        form_after = self._shape.of_joining(mates_scores[:, :, None], self._scores.take(guests))
        return _Changes(after - before[:, None], form_after - form_before[:, None], before > 0)


def _order(keys: Numbers) -> Numbers:
    """Equal keys stay in order, since numpy's quick sort treats them differently on different processors."""
    return (keys * len(keys) + numpy.arange(len(keys))).argsort()
