"""XLSX into rows. A small file can unpack into gigabytes, so it is measured before it is opened."""

import datetime
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from io import BytesIO
from typing import Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from interchange.player_lists.grid import MAX_CELLS, TOP_ROWS, filled_rows, some, too_large
from interchange.player_lists.headings import header_strength
from interchange.player_lists.model import PlayerList, Row
from rulebook.limits import MAX_FILE_BYTES
from rulebook.messages import RuleError, gettext_noop

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384  # Excel's own.
_MAX_PARTS = 1000
_MAX_SHEETS = 100
_MAX_ATTRIBUTES = 3_000_000
# 10,000 rows of 20 full columns are 800,000 elements. Those that are not cells cost far more to load.
_MAX_ELEMENTS, _MAX_OTHER_ELEMENTS = 1_000_000, 100_000
_CELL_ELEMENTS = {"row", "c", "v", "f", "is", "si", "t"}
_CHUNK = 1024 * 1024
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")  # How the format writes a control character.


def read_workbook(data: bytes, chosen: str | None, found: PlayerList) -> tuple[str | None, list[Row]]:
    """The sheet's name, and its rows."""
    try:
        _measure(data)
        sheets = _sheets(data)
    except (RuleError, MemoryError):
        raise
    except Exception as error:  # Damage surfaces as anything that zipfile, zlib, XML or openpyxl can raise.
        raise RuleError(
            "invalid_list",
            gettext_noop(
                "This is not an XLSX workbook, or it is damaged. Save the list again as XLSX or CSV."
            ),
        ) from error
    found.sheets = list(sheets)
    if not sheets:
        return None, []
    if chosen is None:
        chosen = max(sheets, key=lambda name: _promise(sheets[name]))
        if len(sheets) > 1:
            found.ask(
                "sheet", gettext_noop("Which sheet has the players: %(sheets)s?"), sheets=some(found.sheets)
            )
    elif chosen not in sheets:
        raise RuleError(
            "no_such_sheet",
            gettext_noop("No sheet with that name holds anything. Choose one of %(sheets)s."),
            sheets=some(found.sheets),
        )
    rows = sheets[chosen]
    if isinstance(rows, RuleError):
        if len(sheets) == 1:
            raise rows
        found.problems.append(rows.message)
        return chosen, []
    return chosen, rows


def _promise(rows: list[Row] | RuleError) -> int:
    return -1 if isinstance(rows, RuleError) else any(header_strength(row.cells) for row in rows[:TOP_ROWS])


class _Census:
    """Counts the elements of a workbook's parts, and stops at the first one too many."""

    def __init__(self) -> None:
        self.others: Counter[str] = Counter()
        self._elements = self._other_elements = self._in_row = 0

    def count(self, name: str, _attributes: object) -> None:
        tag = name.rpartition(":")[2]
        self._elements += 1
        self._in_row = 0 if tag in ("row", "si") else self._in_row + (tag in _CELL_ELEMENTS)
        if tag not in _CELL_ELEMENTS:
            self._other_elements += 1
            self.others[tag] += 1
        if (
            self._elements > _MAX_ELEMENTS
            or self._other_elements > _MAX_OTHER_ELEMENTS
            or self._in_row > 4 * _LAST_COLUMN
        ):
            raise too_large()


def _refuse_doctype(*_: object) -> None:
    raise ValueError("A workbook declares no entities.")


def _measure(data: bytes) -> None:
    if data.count(b"PK\x01\x02") > _MAX_PARTS:  # Before the directory is loaded.
        raise too_large()
    census, attributes = _Census(), 0
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile unpacks no more of a part than its stated size.
        if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
            raise too_large()
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise ValueError("A workbook is deflated.")
        for part in parts:
            parser = expat.ParserCreate()
            parser.StartElementHandler = census.count
            parser.StartDoctypeDeclHandler = None if part.filename.endswith(".svg") else _refuse_doctype
            with archive.open(part) as stream, suppress(expat.ExpatError):  # Pictures are not XML.
                while chunk := stream.read(_CHUNK):
                    attributes += chunk.count(b"=")
                    if attributes > _MAX_ATTRIBUTES:
                        raise too_large()
                    parser.Parse(chunk)
    kinds = ("worksheet", "chartsheet", "dialogsheet", "macrosheet")
    if census.others["sheet"] > _MAX_SHEETS:
        raise too_large()
    if census.others["sheet"] > sum(census.others[kind] for kind in kinds):
        raise ValueError("A sheet is missing, or listed twice.")


def _sheets(data: bytes) -> dict[str, list[Row] | RuleError]:
    """The visible ones that hold something. One that is too large must not stand in the way of the others."""
    import openpyxl  # Slow to import, and most commands never need it.

    sheets: dict[str, list[Row] | RuleError] = {}
    budget = MAX_CELLS

    def records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal budget
        sheet.reset_dimensions()  # Programs state them wrongly, both too small and too large.
        for number, cells in enumerate(sheet.iter_rows(), 1):
            budget -= len(cells) + 1
            if budget < 0 or number > _LAST_ROW:
                raise too_large()
            if cells:
                yield number, ["" if cell.value is None else _shown(cell) for cell in cells]

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions that it drops.
        with closing(
            openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        ) as book:
            for sheet in book.worksheets:
                try:
                    if sheet.sheet_state == "visible" and (rows := filled_rows(records(sheet))):
                        sheets[sheet.title] = rows
                except RuleError as error:
                    sheets[sheet.title] = error
    return sheets


def _shown(cell: Any) -> str:
    """As the spreadsheet shows it, near enough: 7 and not 7.0, and 007 where its format says so."""
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        style = cell.number_format or ""
        return str(int(value)).zfill(0 if style.strip("0") else len(style))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
