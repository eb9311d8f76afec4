"""Rows as CSV, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# Some spreadsheets take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[-+=@|%\uff0b\uff0d\uff1d\uff20]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?%?")


def csv_bytes(rows: Iterable[Iterable[str]], *, for_excel: bool = False) -> bytes:
    """UTF-8. `for_excel` adds a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def _inert(cell: str) -> str:
    """The cell, after an apostrophe if a spreadsheet would run it as a formula."""
    # Leading space would hide a formula from the check, and an unquoted carriage return would end the row.
    cell = cell.lstrip().replace("\r", "\n")
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
