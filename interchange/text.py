"""Users' text inside line-based output."""

import re
import unicodedata
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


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
