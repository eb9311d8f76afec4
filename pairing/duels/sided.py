"""A round of one game each, on given sides, as a matching problem."""

from collections.abc import Hashable, Iterable
from functools import cache
from itertools import groupby
from random import Random

from pairing.duels.kinds import cheapest_by_kind
from pairing.duels.ladder import BYE, Pair
from pairing.duels.teams import common_tags
from pairing.field import Field
from pairing.sides import TOO_LOPSIDED, in_side_order, lead_over, least_worsened, worsened

# Weighed against the squared gap in points, as Netrunner players know it from Cobra.
REMATCH = 5
SIDE_BASE = 50  # To the power of the bias that grows.


class SidedRound:
    """A pair's cost is one number, in which each of the units below outweighs any total of those above."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.entrants = entrants = field.entrants
        self.players = [*field.free, *field.anchored]
        if field.inputs.number > 1:
            self.players.sort()
        self.height = {player: height for height, player in enumerate(reversed(self.players))}
        self.fewest_byes = min((entrants[player].byes for player in field.free), default=0)
        self.teams = common_tags(entrants, self.players)

        count, top = len(self.players) + 1, max(field.scores, default=0) + 1
        rounds = field.inputs.number + 1
        self.blend_unit = count  # Below it is the standing of the bye's holder.
        dearest = top**2 + REMATCH + int(SIDE_BASE**TOO_LOPSIDED)
        self.bye_points_unit = self.blend_unit * count * dearest
        self.tag_unit = self.bye_points_unit * top
        self.lopsided_unit = self.tag_unit * count
        self.barred_unit = self.lopsided_unit * count * rounds**2
        self.same_sides_unit = self.barred_unit * count * rounds
        self.impossible = self.same_sides_unit * count * rounds

    def cost(self, first: int, second: int) -> int:
        if BYE in (first, second):
            return self._bye_cost(max(first, second))
        field, entrants = self.field, self.entrants
        if first in field.anchored and second in field.anchored:
            return self.impossible
        first, second = in_side_order(field.inputs, (first, second))
        bias = worsened(entrants[first].bias, entrants[second].bias)
        cost = self._blend(first, second, bias) + field.share_tag(first, second) * self.tag_unit
        if meetings := entrants[first].met.count(second):
            is_barred = (
                entrants[first].bias > entrants[second].bias or field.inputs.options["meet_new_people"]
            )
            cost += REMATCH * self.blend_unit + is_barred * self.barred_unit
            cost += max(meetings - 1, not lead_over(entrants, first, second)) * self.same_sides_unit
        return cost

    def graver(self, first: int, second: int) -> int:
        """The part of the cost that comes before looking ahead. If rematches are barred, no bias does."""
        unit = self.barred_unit if self.field.inputs.options["meet_new_people"] else self.lopsided_unit
        return self.cost(first, second) // unit

    def is_rematch(self, first: int, second: int) -> bool:
        return BYE not in (first, second) and second in self.entrants[first].met

    def _blend(self, first: int, second: int, bias: int) -> int:
        gap = self.field.scores[first] - self.field.scores[second]
        lopsided = max(0, bias - TOO_LOPSIDED + 1) ** 2
        sides = int(SIDE_BASE ** min(bias, TOO_LOPSIDED))
        return (gap**2 + sides) * self.blend_unit + lopsided * self.lopsided_unit

    def _bye_cost(self, player: int) -> int:
        if player in self.field.anchored:
            return self.impossible
        repeats = self.entrants[player].byes - self.fewest_byes
        # One bye too many is worse than a rematch that the biases bar, and better than the same game twice.
        again = repeats * self.barred_unit * len(self.players)
        return again + self.field.scores[player] * self.bye_points_unit + self.height[player]

    def _kind(self, node: int) -> Hashable:
        if node == BYE:
            return BYE
        return self.field.scores[node], self.entrants[node].bias, self.teams[node]

    def optimal_pairs(self, random: Random, start: Iterable[Pair] = ()) -> list[Pair]:
        """`start` is a round that may be optimal already, which is quicker to confirm."""

        @cache
        def cheapest_bye(kind: Hashable) -> int:
            return min(self._bye_cost(player) for player in self.players if self._kind(player) == kind)

        def floor(first: int, second: int) -> int:
            if BYE in (first, second):
                return cheapest_bye(self._kind(max(first, second)))
            bias = least_worsened(self.entrants[first].bias, self.entrants[second].bias)
            return (
                self._blend(first, second, bias)
                + bool(self.teams[first] & self.teams[second]) * self.tag_unit
            )

        return cheapest_by_kind(list(start) or self._first_guess(), self._kind, floor, self.cost, random)

    def _first_guess(self) -> list[Pair]:
        """In each score group, opposite biases meet. Those left over go down a group."""
        pairs: list[Pair] = []
        waiting: list[int] = []
        score = self.field.scores.__getitem__
        for _, group in groupby(sorted(self.players, key=score, reverse=True), score):
            waiting = sorted([*waiting, *group], key=lambda player: self.entrants[player].bias)
            while len(waiting) > 1 and self.entrants[waiting[0]].bias * self.entrants[waiting[-1]].bias <= 0:
                pairs.append((waiting.pop(0), waiting.pop()))
        return pairs + list(zip(waiting[::2], [*waiting[1::2], BYE], strict=False))
