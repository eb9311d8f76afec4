"""Players whom no tiebreaker separates, and the order that staff gave them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from rulebook.snapshot import SettledTie
from scoring.standings import Row, Standings


@dataclass(frozen=True, slots=True)
class Tie:
    """Level players on both sides of a line."""

    uids: tuple[str, ...]  # As the standings list them.
    places: int  # How many of them are above the line.


def settled_places(ties: Iterable[SettledTie], round_number: int) -> list[dict[str, int]]:
    """The places that each decision gave. A later one only orders those whom the earlier ones left level."""
    return [tie.places for tie in ties if tie.round_number == round_number]


def settling(ties: Iterable[SettledTie], round_number: int, uids: Collection[str]) -> SettledTie | None:
    """The latest decision that was about all of these players."""
    about = [tie for tie in ties if tie.round_number == round_number and tie.places.keys() >= {*uids}]
    return about[-1] if about else None


def open_tie(
    standings: Standings, contenders: Sequence[Row], top: int, settled: Iterable[SettledTie]
) -> Tie | None:
    """The tie across the line under the `top` of `contenders`, unless staff have settled it.

    `standings` are those of a Swiss round, and `contenders` are some of their rows, in order.
    """
    if not (standings.as_of and 0 < top < len(contenders)):
        return None
    settled = tuple(settled)
    if tie := _tie_in_a_group(standings, contenders, top, settled):
        return tie
    is_level = partial(_are_level, standings, contenders[top - 1])
    below = [row.uid for row in takewhile(is_level, contenders[top:])]
    if not below:
        return None
    above = [row.uid for row in takewhile(is_level, reversed(contenders[:top]))]
    tie = Tie((*reversed(above), *below), len(above))
    decision = settling(settled, standings.as_of, tie.uids)
    return None if decision and decision.places[above[0]] < decision.places[below[0]] else tie


def _are_level(standings: Standings, first: Row, second: Row) -> bool:
    """With groups, only for those in the same place. Those in one group are `_tie_in_a_group`'s."""
    if first.group and second.group and first.group.tier != second.group.tier:
        return False
    return standings.separating(first, second) is None


def _tie_in_a_group(
    standings: Standings, contenders: Sequence[Row], top: int, settled: Iterable[SettledTie]
) -> Tie | None:
    """The line runs through every group, and those level across it are not neighbours overall."""
    above = {row.uid for row in contenders[:top]}
    groups = defaultdict(list)
    for row in contenders:
        if row.group:
            groups[row.group.number].append(replace(row, group=None))
    for _, rows in sorted(groups.items()):
        if tie := open_tie(standings, rows, sum(row.uid in above for row in rows), settled):
            return tie
    return None
