"""Users' text, out of their files and inside line-based output."""

import re
import unicodedata
from collections.abc import Iterable

from charset_normalizer import CharsetMatch, from_bytes

# A few names are too little to guess the others from.
_GUESSED = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def decoded(data: bytes, encoding: str | None = None) -> CharsetMatch | None:
    """The file as text, in this encoding or a usual one. None if it is not text."""
    # No threshold: names in several scripts, or a row of separators, would count as noise.
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else _GUESSED, threshold=100)
    # Valid UTF-8 is no accident, though a few Cyrillic or Arabic letters among Latin ones score worse.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    return None if match is None or _NOT_TEXT.search(str(match)) else match


def one_line(text: str) -> str:
    """The text with a space in place of whatever would break a line or steer a terminal."""
    # Composed, so that an accent does not count as a column of its own.
    return _CONTROLS.sub(" ", unicodedata.normalize("NFC", text))


def aligned(rows: Iterable[Iterable[str]]) -> str:
    """A table in columns, with a rule under its first row."""
    table = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    return "\n".join(" | ".join(map(str.ljust, row, widths)) for row in table)
