"""How a logic wants scores laid over the tables."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice
from random import Random

import numpy

from pairing.field import Field, Table
from pairing.pods.costs import Numbers
from pairing.pods.layout import Layout

PlaceCosts = Callable[[Layout], Numbers]  # At [i, j], the cost of having the player from place j in place i.

EMPTY_SEAT = -1  # In place of a score.


class Shape:
    """No wish at all, and the base of those that have one. Players on one score are interchangeable."""

    unit = 1  # About what one misplaced player costs.
    yields_to_later_rounds = False  # It may be given up to spare a later round a repeat.
    prefers_near_scores = False  # A swap costs less between tables that are close in score order.

    def __init__(self, scores: Sequence[int]) -> None:
        self.scores = scores

    def first_seating(self, field: Field, players: list[int], random: Random) -> list[Table]:
        """A random seating that is best for the shape alone, or near it if some are seated by hand."""
        players = sorted(random.sample(players, len(players)), key=self.scores.__getitem__, reverse=True)
        return self._arrange(field, players)

    def _arrange(self, field: Field, players: list[int]) -> list[Table]:
        """Deal like cards, so that every table gets its share of each score."""
        seats = [(list(group), size) for group, size in field.open_tables]
        seats += [([], size) for size in field.sizes]
        deck = iter(players)
        for count in range(max(field.inputs.pod_sizes)):
            for table, size in seats:
                if len(table) == count < size:
                    table.append(next(deck))
        return [table for table, _ in seats]

    def of_table(self, table: Table) -> int:
        return 0

    def of_joining(self, mates: Numbers, scores: Numbers) -> Numbers:
        """What each of `scores` costs beside the scores along the first axis of `mates`.

        It is for comparing players in one seat, and leaves tie-breaks out.
        """
        return numpy.zeros(numpy.broadcast_shapes(mates.shape[1:], scores.shape), dtype=numpy.int64)

    def is_ideal(self, tables: Sequence[Table]) -> bool:
        """Whether no other seating of these players could have a better shape."""
        return True

    def place_costs(self, players: Sequence[int]) -> PlaceCosts:
        nothing = numpy.zeros((len(players), len(players)), dtype=numpy.int64)
        return lambda layout: nothing

    def reshuffled(self, tables: Sequence[Table], random: Random) -> list[Table]:
        """A fresh start for a search among these players."""
        players = [player for table in tables for player in table]
        random.shuffle(players)
        return cut(
            self._in_starting_order(players), [len(table) for table in random.sample(tables, len(tables))]
        )

    def _in_starting_order(self, players: list[int]) -> list[int]:
        return players


class Crowding(Shape):
    """Leaders apart. Two podmates cost 1 for each boundary between scores that both are above."""

    def __init__(self, scores: Sequence[int]) -> None:
        level = {score: level for level, score in enumerate(sorted(set(scores)))}
        super().__init__([level[score] for score in scores])

    def of_table(self, table: Table) -> int:
        return sum(min(self.scores[first], self.scores[second]) for first, second in combinations(table, 2))

    def of_joining(self, mates: Numbers, scores: Numbers) -> Numbers:
        costs: Numbers = numpy.minimum(mates, scores).sum(0)  # An empty seat costs everyone the same.
        return costs

    def is_ideal(self, tables: Sequence[Table]) -> bool:
        deck = iter(sorted((self.scores[player] for table in tables for player in table), reverse=True))
        hands = (sum(len(table) > count for table in tables) for count in range(max(map(len, tables))))
        dealt = sum(count * sum(islice(deck, hand)) for count, hand in enumerate(hands))
        return sum(map(self.of_table, tables)) == dealt

    def place_costs(self, players: Sequence[int]) -> PlaceCosts:
        levels = numpy.array([self.scores[player] for player in players])
        pairs = numpy.minimum.outer(levels, levels)
        numpy.fill_diagonal(pairs, 0)
        return lambda layout: layout.pair_costs(pairs)


class Spread(Shape):
    """Equal scores together. A table costs its highest score minus its lowest."""

    yields_to_later_rounds = True
    prefers_near_scores = True
    POINT = 1 << 16
    PROTECTED_SCORES = 9

    def __init__(self, scores: Sequence[int], protect_top: bool) -> None:
        super().__init__(scores)
        self.unit = self.POINT
        # A surcharge, halving with each score down from the top, too small to outweigh one point of spread.
        top = sorted(set(scores), reverse=True)[: self.PROTECTED_SCORES] if protect_top else []
        self._surcharge = {score: 1 << (self.PROTECTED_SCORES - level) for level, score in enumerate(top, 1)}

    def _arrange(self, field: Field, players: list[int]) -> list[Table]:
        tables = []
        for group, size in field.open_tables:
            middle = sum(self.scores[player] for player in group) / len(group)
            nearest = sorted(players, key=lambda player: abs(self.scores[player] - middle))
            tables.append(group + nearest[: size - len(group)])
            players = [player for player in players if player not in tables[-1]]
        _, sizes = _best_cut([self.scores[player] for player in players], field.sizes, self._price)
        return tables + cut(players, sizes)

    def _price(self, highest: int, lowest: int) -> int:
        return (highest - lowest) * (self.POINT + self._surcharge.get(highest, 0))

    def of_table(self, table: Table) -> int:
        scores = [self.scores[player] for player in table]
        return self._price(max(scores), min(scores))

    def of_joining(self, mates: Numbers, scores: Numbers) -> Numbers:
        highest = mates.max(0)
        lowest = numpy.where(mates == EMPTY_SEAT, highest, mates).min(0)
        spread: Numbers = numpy.maximum(highest, scores) - numpy.minimum(lowest, scores)
        return spread

    def is_ideal(self, tables: Sequence[Table]) -> bool:
        return sum(map(self.of_table, tables)) <= least_spread(tables, self.scores, self._price)

    def place_costs(self, players: Sequence[int]) -> PlaceCosts:
        distinct = sorted({self.scores[player] for player in players})
        levels = numpy.searchsorted(distinct, [self.scores[player] for player in players])
        # By the highest and lowest level already at a table, what it costs with each level added.
        prices = numpy.array([[self._price(high, low) for low in distinct] for high in distinct])
        each = numpy.arange(len(distinct))
        with_added = prices[numpy.maximum.outer(each, each)[:, None, :], numpy.minimum.outer(each, each)]

        def costs(layout: Layout) -> Numbers:
            seated = levels.take(layout.who)
            around = seated.take(layout.neighbours)
            found: Numbers = with_added[around.max(0), around.min(0)].take(seated, 1)
            return found

        return costs

    def _in_starting_order(self, players: list[int]) -> list[int]:
        return sorted(players, key=self.scores.__getitem__)


def cut(players: Sequence[int], sizes: Sequence[int]) -> list[Table]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


def spread_of(table: Table, scores: Sequence[int]) -> int:
    return max(scores[player] for player in table) - min(scores[player] for player in table)


def least_spread(
    tables: Sequence[Table], scores: Sequence[int], price: Callable[[int, int], int] = int.__sub__
) -> int:
    """What these players' spread would be at tables of these sizes if nothing else mattered."""
    ranked = sorted((scores[player] for table in tables for player in table), reverse=True)
    return _best_cut(ranked, [len(table) for table in tables], price)[0]


def _best_cut(
    ranked: Sequence[int], sizes: Sequence[int], price: Callable[[int, int], int]
) -> tuple[int, list[int]]:
    """The cheapest order of sizes in which to cut descending scores. Among equals, small tables come last."""
    kinds = sorted(set(sizes), reverse=True)
    # By how many tables of each size are still to come: the cost so far, the players seated, the last size.
    steps = [{tuple(map(sizes.count, kinds)): (0, 0, 0)}]
    for _ in sizes:
        reached: dict[tuple[int, ...], tuple[int, int, int]] = {}
        for left, (cost, seated, _) in steps[-1].items():
            for kind, size in enumerate(kinds):
                if left[kind]:
                    after = (*left[:kind], left[kind] - 1, *left[kind + 1 :])
                    found = (cost + price(ranked[seated], ranked[seated + size - 1]), seated + size, size)
                    reached[after] = min(found, reached.get(after, found))
        steps.append(reached)
    order: list[int] = []
    left = (0,) * len(kinds)
    total = steps[-1][left][0]
    for step in steps[:0:-1]:
        order.append(step[left][2])
        left = tuple(count + (size == order[-1]) for count, size in zip(left, kinds, strict=True))
    return total, order[::-1]
