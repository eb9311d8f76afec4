"""Leaving out the rows of those who are not coming: refunded, cancelled and the like."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from interchange.player_lists import status_words as known
from interchange.player_lists.grid import shortened, some
from interchange.player_lists.headings import any_word, handle_rank, is_account, is_status, role_of, words_of
from interchange.player_lists.model import Column, Named, PlayerList, Role, Row, Status
from interchange.player_lists.names import is_wordy
from rulebook.messages import gettext_noop
from rulebook.names import identity

_MOST_OFFERED = 30
_FEW = 8  # A column with more different values than this is not just statuses.


class _Meaning(IntEnum):
    GONE = auto()
    PROBABLY_GONE = auto()
    UNKNOWN = auto()
    COMING = auto()


@dataclass
class _Group:
    """The rows that have one status, by their place among those with a name."""

    text: str
    meaning: _Meaning
    rows: set[int]

    def join(self, other: "_Group") -> None:
        self.meaning = min(self.meaning, other.meaning)
        self.rows |= other.rows


_GONE, _OUTSIDE, _HEDGE, _COMING, _NO = map(
    any_word, (known.GONE, known.OUTSIDE, known.HEDGES, known.COMING, known.NO)
)
_FLAG_FILLER = any_word(known.FLAG_FILLERS)
_COMING_QUESTION = any_word(known.COMING_QUESTIONS)
_ZERO = re.compile(r"[^\w✓✔✅]*(?:0[0.,]*)?\W*|n/?a|none|null", re.IGNORECASE)  # Also "$0.00" and "-".


def _meaning(status: str, heading: str) -> _Meaning:
    words = words_of(status)
    if _is_flag(heading):
        # Part of the price may have been given back.
        return _Meaning.PROBABLY_GONE if {"amount", "total"} & set(words.split()) else _Meaning.GONE
    if _OUTSIDE.search(words):
        return _Meaning.PROBABLY_GONE
    if _GONE.search(words):
        return _Meaning.UNKNOWN if _HEDGE.search(_GONE.sub("", words)) else _Meaning.GONE
    if _NO.match(words) and _COMING_QUESTION.search(words_of(heading)):
        return _Meaning.PROBABLY_GONE
    is_coming = _COMING.fullmatch(words) or (_COMING.search(words) and not _HEDGE.search(words))
    return _Meaning.COMING if is_coming else _Meaning.UNKNOWN


def _is_flag(heading: str) -> bool:
    return bool(_GONE.fullmatch(_FLAG_FILLER.sub("", words_of(heading)).strip()))


def _status(cell: str, heading: str) -> str:
    """Under a heading such as “Cancelled at”, the heading is the status of each row that has something."""
    if _is_flag(heading):
        is_unset = _ZERO.fullmatch(cell[:100]) or _NO.fullmatch(words_of(cell))
        cell = "" if is_unset else heading
    return " ".join(shortened(cell).replace(",", " ").split())  # A typed choice has commas between them.


def holds_statuses(heading: str, cells: Collection[str]) -> bool:
    """By its heading or, under one that is not known, by a word such as “Refunded” in it."""
    if _is_flag(heading):
        return any(_status(cell, heading) for cell in cells)
    if is_status(heading):
        return True
    if (
        role_of(heading) not in (None, Role.IGNORED)
        or handle_rank(heading) is not None
        or is_account(heading)
    ):
        return False
    if _COMING_QUESTION.search(words_of(heading)) and any(_NO.match(words_of(cell)) for cell in cells):
        return True
    # With no heading, a column of many different words is more likely the names, and "Void" a player.
    if len(cells) > (_MOST_OFFERED if heading else _FEW):
        return False
    words = [words_of(cell) for cell in cells if is_wordy(cell)]
    if not heading and not all(_GONE.match(w) or _OUTSIDE.match(w) or _COMING.match(w) for w in words):
        return False
    return any(_GONE.match(each) or _OUTSIDE.match(each) for each in words)


def settle_statuses(
    header: Row | None, named: list[Named], chosen: Sequence[str] | None, found: PlayerList
) -> list[Named]:
    """Those who are coming. `chosen` are the statuses to leave out."""
    groups: dict[str, _Group] = {}
    for column in (column for column in found.columns if column.role is Role.STATUS):
        heading = header[column.index] if header else ""
        in_column = _groups(named, column, heading)
        if chosen is None:
            _question_doubtful(column, heading, list(in_column.values()), len(named), found)
        for key, group in in_column.items():
            groups.setdefault(key, group).join(group)
    if not groups:
        return named
    gone = _to_leave_out(groups, chosen, found)
    ranked = sorted(groups, key=lambda key: (key not in gone, groups[key].meaning))
    offered = ranked[: max(_MOST_OFFERED, len(gone))]
    found.statuses = [Status(groups[key].text, len(groups[key].rows), key in gone) for key in offered]
    found.choices = replace(found.choices, leave_out=tuple(s.text for s in found.statuses if s.left_out))
    return _without([groups[key] for key in offered if key in gone], named, found)


def _groups(named: list[Named], column: Column, heading: str) -> dict[str, _Group]:
    by_cell: dict[str, set[int]] = {}
    for at, (row, _) in enumerate(named):
        by_cell.setdefault(row[column.index], set()).add(at)
    groups: dict[str, _Group] = {}
    for cell, rows in by_cell.items():
        if status := _status(cell, heading):
            group = _Group(status, _meaning(status, heading), rows)
            groups.setdefault(identity(status), group).join(group)
    return groups


def _to_leave_out(groups: dict[str, _Group], chosen: Sequence[str] | None, found: PlayerList) -> set[str]:
    if chosen is None:
        return {key for key, group in groups.items() if group.meaning <= _Meaning.PROBABLY_GONE}
    if absent := [shortened(status) for status in chosen if identity(status) not in groups]:
        found.note(gettext_noop("No row has the status %(statuses)s."), statuses=_quoted(absent))
    return set(map(identity, chosen)) & groups.keys()


def _quoted(texts: Sequence[str]) -> str:
    return some([f"“{text}”" for text in texts])


def _question_doubtful(
    column: Column, heading: str, groups: list[_Group], row_count: int, found: PlayerList
) -> None:
    doubtful = {_Meaning.PROBABLY_GONE}
    if not (is_status(heading) or _is_flag(heading)):
        doubtful.add(_Meaning.GONE)  # Only its words make it a status column.
    elif len(groups) <= _FEW and all(len(group.rows) < row_count for group in groups):
        doubtful.add(_Meaning.UNKNOWN)  # A word that every row has tells nobody apart.
    if statuses := [group.text for group in groups if group.meaning in doubtful]:
        found.ask(
            "leave_out",
            gettext_noop("Column %(column)s marks some rows as %(statuses)s. Who should be left out?"),
            column=str(column),
            statuses=_quoted(statuses),
        )


def _without(gone: list[_Group], named: list[Named], found: PlayerList) -> list[Named]:
    for group in gone:
        names = [shortened(named[at][1]) for at in sorted(group.rows)]
        found.note(gettext_noop("Left out as “%(status)s”: %(names)s."), status=group.text, names=some(names))
    left_out = {at for group in gone for at in group.rows}
    kept = [each for at, each in enumerate(named) if at not in left_out]
    keys = {identity(named[at][1]) for at in left_out}
    if both := list(dict.fromkeys(shortened(name) for _, name in kept if identity(name) in keys)):
        found.note(gettext_noop("Still on the list because of another row: %(names)s."), names=some(both))
    if not kept:
        found.object_to(
            gettext_noop("Every row is left out because of its status: %(statuses)s."),
            statuses=_quoted([group.text for group in gone]),
        )
    return kept
