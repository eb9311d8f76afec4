"""A 1v1 round as a matching problem."""

from collections.abc import Callable, Sequence

BYE = -1  # Stands in for an opponent when the field is odd.

Pair = tuple[int, int]


class Ladder:
    """Score groups from the top, each in standing order, and what speaks against two players meeting.

    A pair's cost is one number that puts clashes first, then the squared gap, then the bye's standing.
    """

    def __init__(self, groups: Sequence[Sequence[int]], clash: Callable[[int, int], int]) -> None:
        self.groups = groups
        self.clash = clash
        self.players = [player for group in groups for player in group]
        self.has_bye = len(self.players) % 2 == 1
        self.level = {player: level for level, group in enumerate(groups) for player in group}
        self.level[BYE] = len(groups) - 1
        self.height = {player: height for height, player in enumerate(reversed(self.players))}
        self.gap_unit = len(self.players) + 1
        self.clash_unit = self.gap_unit * (len(self.players) * len(groups) ** 2 + 1)

    def cost(self, first: int, second: int) -> int:
        cost = self.clash(first, second) * self.clash_unit + self.gap_cost(
            self.level[first], self.level[second]
        )
        return cost + self.height[max(first, second)] if BYE in (first, second) else cost

    def gap_cost(self, level: int, other: int) -> int:
        return (level - other) ** 2 * self.gap_unit

    def bye_from(self, level: int) -> int | None:
        """The lowest player of a group against whose bye nothing speaks."""
        return next((player for player in reversed(self.groups[level]) if not self.clash(BYE, player)), None)
