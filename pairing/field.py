"""The part of a Swiss round that is left to the pairing logic, once staff have had their say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from random import Random

from pairing.inputs import Entrant, Inputs
from pairing.sizes import SizeRules

Table = list[int]  # Indexes into `Inputs.entrants`.

SCORE_STEPS = 100_000  # Wager stacks are told apart to this fraction of the field's range.


@dataclass(frozen=True)
class Field:
    inputs: Inputs
    free: list[int]  # Those to seat or give a bye, best first.
    open_tables: list[tuple[Table, int]]  # Players seated by hand, and the size to fill their table to.
    sizes: list[int]  # Of the tables that are still empty.
    closed_tables: list[Table]  # Seated by hand, with no room left.

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.inputs.entrants

    @cached_property
    def anchored(self) -> frozenset[int]:
        return frozenset(player for group, _ in self.open_tables for player in group)

    @property
    def bye_count(self) -> int:
        seats = sum(self.sizes) + sum(size for _, size in self.open_tables)
        return len(self.free) + len(self.anchored) - seats

    @cached_property
    def scores(self) -> list[int]:
        """Points as whole numbers from 0, so that no choice hangs on float noise. All 0 if ignored."""
        if self.inputs.options["meet_new_people"]:
            return [0] * len(self.entrants)
        points = [entrant.points for entrant in self.entrants]
        lowest, span = min(points), max(points) - min(points)
        exact = span <= SCORE_STEPS and all(map(float.is_integer, points))
        scale = 1 if exact or not span else SCORE_STEPS / span
        return [round((value - lowest) * scale) for value in points]

    def share_tag(self, first: int, second: int) -> bool:
        entrants = self.inputs.entrants
        tags = entrants[first].tags
        return bool(tags) and not set(tags).isdisjoint(entrants[second].tags)

    def take_byes(self) -> tuple[list[int], list[int]]:
        """Those with the fewest byes, and among them the lowest in the standings; then everyone else."""
        if not self.bye_count:
            return [], list(self.free)
        byes = nsmallest(self.bye_count, reversed(self.free), key=lambda player: self.entrants[player].byes)
        return byes, [player for player in self.free if player not in byes]


def field_of(inputs: Inputs, random: Random) -> Field:
    by_hand = inputs.arrangement
    groups = [[inputs.index_of[uid] for uid in group] for group in by_hand.groups]
    placed = set(by_hand.byes).union(by_hand.game_losses, by_hand.sitting_out, *by_hand.groups)
    free = [index for index, entrant in enumerate(inputs.entrants) if entrant.uid not in placed]
    if inputs.number == 1:
        random.shuffle(free)  # Nobody has a standing yet, and names must not stand in for one.

    full = {inputs.index_of[pod.players[0]] for pod in inputs.open_pods if pod.full}
    closed = [group for group in groups if len(group) >= max(inputs.pod_sizes) or group[0] in full]
    partial = [group for group in groups if len(group) < max(inputs.pod_sizes) and group[0] not in full]
    rules = SizeRules(inputs.pod_sizes, inputs.allow_bye, inputs.max_byes, inputs.options["byes_first"])
    sizes = rules.plan(
        len(free) + sum(map(len, partial)),
        [len(group) for group in partial],
        may_rest=sum(inputs.entrants[player].byes < inputs.max_byes for player in free),
    )
    open_tables = [(group, _take_size(sizes, group)) for group in sorted(partial, key=len, reverse=True)]
    return Field(inputs, free, open_tables, sizes, closed)


def _take_size(sizes: list[int], group: Sequence[int]) -> int:
    """A group that already makes a planned pod is left as it is; any other gets the most wanted size."""
    size = len(group) if len(group) in sizes else next(size for size in sizes if size > len(group))
    sizes.remove(size)
    return size
