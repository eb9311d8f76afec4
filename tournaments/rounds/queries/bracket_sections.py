"""A bracket in pieces that each fit a screen or half a sheet of paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from pairing.playoffs.picture import BracketStage
from rulebook.messages import Message, gettext_noop

MOST_ROWS, MOST_COLUMNS = 8, 4

Column = tuple[Message, BracketStage]  # A stage with its title.


@dataclass(frozen=True)
class Section:
    part: str  # The marked name of its tree, where there are several.
    label: Message | None  # Which piece of that tree it is, unless it is all of it.
    columns: list[Column]
    division: str = ""  # Whose cut it is, where several are played.

    @property
    def has_name(self) -> bool:
        return bool(self.division or self.part or self.label)

    def shows_round(self, number: int) -> bool:
        return any(stage.number == number for _, stage in self.columns)


def sections_of(columns: Sequence[Column], widest: int = MOST_COLUMNS, since: int = 0) -> list[Section]:
    """Split each tree that has too many rows, or more than `widest` columns.

    Such a tree first sheds the rounds before the one numbered `since`.
    """
    trees = groupby(columns, lambda column: column[1].part)
    return [section for part, tree in trees for section in _split(part, list(tree), widest, since)]


def _split(part: str, columns: list[Column], widest: int, since: int) -> Iterator[Section]:
    while not _stays_whole(columns, widest) and (columns[0][1].number or since) < since:
        del columns[0]
    if _stays_whole(columns, widest):
        yield Section(part, None, columns)
        return
    for start in range(0, len(columns), MOST_COLUMNS):
        band = columns[start : start + MOST_COLUMNS]
        count = ceil(len(band[0][1].slots) / MOST_ROWS)
        for index in range(count):
            pieces = [(title, _piece(stage, index, count)) for title, stage in band]
            yield Section(part, _label(band, index, count), pieces)


def _stays_whole(columns: list[Column], widest: int) -> bool:
    slots = columns[0][1].slots
    is_reseeded = slots[0].feeds is None  # Then no piece of a stage leads to one piece of the next.
    return is_reseeded or (len(slots) <= MOST_ROWS and len(columns) <= widest)


def _piece(stage: BracketStage, index: int, count: int) -> BracketStage:
    rows = len(stage.slots) // count
    return replace(stage, slots=stage.slots[index * rows : (index + 1) * rows])


def _label(band: list[Column], index: int, count: int) -> Message:
    if count > 1:
        return Message(gettext_noop("Section %(number)s of %(count)s"), {"number": index + 1, "count": count})
    if len(band) == 1:
        return Message(gettext_noop("Last round"))
    return Message(gettext_noop("From %(first)s to %(last)s"), {"first": band[0][0], "last": band[-1][0]})
