"""A player's division, as people write it in a list: in a column, or after the name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from interchange.player_lists.grid import SAMPLED_ROWS, shortened
from interchange.player_lists.headings import any_word, header_strength, phrases, words_of
from interchange.player_lists.model import Column, Row
from interchange.player_lists.name_columns import Sheet
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import identity

_HEADING = any_word(
    """division*, div, age group, age category, age bracket, categoría de edad, grupo de edad,
    catégorie d'âge, altersklasse, divisão, ディビジョン"""
)
_FILLER = any_word("division, div, age, group, category, categoría, tcg")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")  # "Junior (born 2014 or later)".
_SAME = [
    phrases(words) for words in ("junior, jr, jnr, jun", "senior, sr, snr, sen", "master, ma, ms, mst, mstr")
]
_NONE = {"", "n a", "na", "none", "tbd"}
_AFTER_THE_NAME = [
    re.compile(pattern) for pattern in (r"(.+),([^,]*)", r"(.+)\s[-–—]\s(.*)", r"(.+)[(\[]([^(\[]*)[)\]]")
]
_SUFFIX = re.compile(r"[JS]r\.?")  # As in a name, and not “JR”.
_SUFFIX_HEADING = any_word("suffix, sufijo, title, degree")
_LONGEST_LINE = 500
_LONGEST_SHORT_FORM = 4


def _key(text: str) -> str:
    words = _FILLER.sub("", words_of(text)).strip()
    spellings = (same for same in _SAME if words in same or words.removesuffix("s") in same)
    return next(spellings, [words.removesuffix("s")])[0].replace(" ", "")


@lru_cache(maxsize=1024)
def _matching(text: str, divisions: tuple[str, ...]) -> str | None:
    """The one division that the text can mean. “M” is Masters only where no other begins so."""
    if exact := [name for name in divisions if identity(name) == identity(text)]:
        return exact[0]
    for key in filter(None, (_key(text), _key(_ASIDE.sub("", text)))):
        found = [name for name in divisions if key in (_key(name), _key(_ASIDE.sub("", name)))]
        if not found and len(key) == 1 and key.isalpha():
            found = [name for name in divisions if _key(name).startswith(key)]
        if len(found) == 1:
            return found[0]
    return None


def read_division(text: str, divisions: Sequence[str]) -> str:
    """The name of the division that the text means, such as “Juniors” for “JR”. Blank for a blank."""
    text = text[:_LONGEST_LINE].strip()
    if found := _matching(text, tuple(divisions)):
        return found
    if len(text) < 5 and words_of(text) in _NONE:
        return ""
    if not divisions:
        raise RuleError("unknown_division", gettext_noop("This event has no divisions."))
    raise RuleError(
        "unknown_division",
        gettext_noop("“%(text)s” is not one of this event's divisions, which are %(divisions)s."),
        text=shortened(text),
        divisions=", ".join(divisions),
    )


def _names_one(cell: str, divisions: Sequence[str]) -> bool:
    """Without a heading, one letter is more likely an initial or a shirt's size."""
    return len(cell.strip(" .")) > 1 and bool(_matching(cell[:_LONGEST_LINE].strip(), tuple(divisions)))


def division_column(sheet: Sheet, free: Sequence[Column], divisions: Sequence[str]) -> Column | None:
    """Of the `free` columns, the one that holds divisions, by its cells or its heading."""
    if not divisions or len(sheet.columns) == 1:
        return None
    headed = [column for column in free if _HEADING.search(words_of(sheet.heading(column)))]
    filled = [column for column in free if _holds_divisions(sheet, column, divisions)]
    return next(iter([column for column in headed if column in filled] or headed or filled), None)


def _holds_divisions(sheet: Sheet, column: Column, divisions: Sequence[str]) -> bool:
    """Under another heading it takes more: “MA” is also a state, and “Jr.” part of a name."""
    heading = words_of(sheet.heading(column))
    if _SUFFIX_HEADING.search(heading) or not sheet.mostly(column, lambda cell: _names_one(cell, divisions)):
        return False
    cells = {cell for row in sheet.body[:SAMPLED_ROWS] if _names_one(cell := row[column.index], divisions)}
    is_telling = len(set(map(_key, cells))) > 1 or any(len(cell) > _LONGEST_SHORT_FORM for cell in cells)
    return is_telling or not heading or bool(_HEADING.search(heading))


def split_off_divisions(rows: list[Row], divisions: Sequence[str]) -> list[Row]:
    """Make two cells of “Ann, JR”, “Bo - Senior” or “Cy (Masters)”.

    Most lines must be written that way, or else all that have the mark, as where only children are marked.
    """
    if not divisions or any(len(row.cells) > 1 for row in rows):
        return rows
    sample = [row for row in rows[:SAMPLED_ROWS] if not header_strength(row.cells)]
    for pattern in _AFTER_THE_NAME:
        endings = [ending for row in sample if (ending := _split(row, pattern)[1])]
        named = [ending for ending in endings if _names_one(ending, divisions)]
        if len(named) > 1 and 2 * len(named) > len(sample):
            return [_split(row, pattern) for row in rows]
        if named == endings and not all(map(_SUFFIX.fullmatch, named)):
            return [
                row if _SUFFIX.fullmatch(_split(row, pattern)[1]) else _split(row, pattern) for row in rows
            ]
    return rows


def _split(row: Row, pattern: re.Pattern[str]) -> Row:
    match = pattern.fullmatch(row[0]) if len(row[0]) <= _LONGEST_LINE else None
    return Row(row.number, (match[1].strip(), match[2].strip())) if match else row
