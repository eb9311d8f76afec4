"""Rows as CSV or XLSX, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

import xlsxwriter

from scoring.seasons.points import in_full

# Some spreadsheets take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[-+=@|%\uff0b\uff0d\uff1d\uff20]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?%?")


class Struck(Decimal):
    """A number that a workbook shows struck through."""


Cell = str | int | float | Decimal | None


def xlsx_bytes(
    title: str, rows: Iterable[Sequence[Cell]], number_formats: Sequence[str | None] = ()
) -> bytes:
    """One sheet, whose first row is its header. `number_formats` are those of its first columns."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(title)
        header, text = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "@"})
        struck = workbook.add_format({"font_strikeout": True})
        styles = {
            i: workbook.add_format({"num_format": each}) for i, each in enumerate(number_formats) if each
        }
        for number, row in enumerate(rows):
            for index, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, index, cell, text if number else header)
                elif cell is not None:
                    style = struck if isinstance(cell, Struck) else styles.get(index)
                    sheet.write_number(number, index, float(cell), style)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def cells_as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The same cells as a CSV file for Excel, with every digit of each number."""
    return csv_bytes((map(_as_text, row) for row in rows), for_excel=True)


def _as_text(cell: Cell) -> str:
    if cell is None:
        return ""
    return in_full(cell) if isinstance(cell, Decimal) else str(cell)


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
