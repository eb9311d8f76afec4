"""Text into rows: which separator it has, and its quoting."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from interchange.player_lists.grid import MAX_CELLS, SAMPLED_ROWS, TOP_ROWS, filled_rows, shortened, too_large
from interchange.player_lists.headings import header_strength
from interchange.player_lists.model import Choices, PlayerList, Row
from interchange.player_lists.names import has_open_comma, is_wordy
from rulebook.messages import RuleError, gettext_noop

# In order of trust: names often hold a comma, and never a tab.
_MARKS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "none": "\0"}
_DECLARED = re.compile(r'\A\s*"?sep=([\t;|,])"?[\t;|, ]*(?=[\r\n]|\Z)', re.IGNORECASE)
_FORCED_TEXT = re.compile(r'="([^"]*)"')  # How exports keep a spreadsheet from dropping leading zeros.
_MAX_LINES = 2_000_000  # Room for 10,000 decklists, or for every empty row of a spreadsheet.


def read_text(text: str, choices: Choices, found: PlayerList) -> tuple[str, list[Row]]:
    """The separator, and the rows."""
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise too_large()
    separator = "comma" if choices.commas == "separator" else choices.separator
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        separator = separator or next(name for name, mark in _MARKS.items() if mark == declared[1])
    if sum(map(text.count, _MARKS.values())) > MAX_CELLS:
        raise too_large()
    lines = StringIO(text, newline=None).readlines()
    separator = separator or _separator(lines, found)
    return separator, filled_rows(_records(lines, _MARKS[separator]))


def _records(lines: list[str], mark: str) -> Iterator[tuple[int, list[str]]]:
    index = 0
    while index < len(lines):
        line = lines[index]
        if '"' in line:
            cells, length = _quoted_record(lines, index, mark)
            cells = [match[1] if (match := _FORCED_TEXT.fullmatch(cell)) else cell for cell in cells]
            yield index + 1, cells
            index += length
            continue
        index += 1
        if line.strip(mark + " \n"):
            yield index, line.rstrip("\n").split(mark)


def _quoted_record(lines: list[str], start: int, mark: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it takes."""
    padding = re.compile(rf'(?<=")[ \xa0]+(?={re.escape(mark)}|$)')
    rest = (padding.sub("", lines[index]) for index in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=mark, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return next(reader), reader.line_num
    cells = lines[start].rstrip("\n").split(mark)
    if all(cell.count('"') % 2 == 0 for cell in cells):
        return cells, 1  # The quotes are a nickname's: "Big Al" Smith.
    raise RuleError(
        "invalid_list",
        gettext_noop("Row %(row)s has a quotation mark that is not closed: %(text)s. Close it or remove it."),
        row=start + 1,
        text=shortened(lines[start]),
    )


def _sample(lines: list[str], mark: str) -> list[list[str]]:
    rows = []
    with suppress(RuleError):  # Under the wrong separator, good quoting looks broken.
        for _, cells in islice(_records(lines, mark), SAMPLED_ROWS):
            rows.append([cell.strip() for cell in cells[:1000]])
    return [row for row in rows if any(row)]


def _separator(lines: list[str], found: PlayerList) -> str:
    samples = {name: _sample(lines, mark) for name, mark in _MARKS.items()}
    whole = samples.pop("none")

    def strength(name: str) -> int:
        rows = samples[name]
        split = (row for row in rows[:TOP_ROWS] if len(row) > 1)
        return max(map(header_strength, split), default=0)

    if strength(best := max(samples, key=strength)):
        return best
    headed = any(header_strength(row) for row in whole[:TOP_ROWS])
    for name, rows in samples.items():
        split = [row for row in rows if len(row) > 1]
        if 2 * len(split) > len(rows) and not (
            name == "comma" and _commas_are_in_names(split, whole, headed)
        ):
            return name
    for name in ("tab", "semicolon", "pipe"):
        mark = _MARKS[name]
        if odd := next((line for line in lines if mark in line.strip()), None):
            found.ask(
                "separator",
                gettext_noop("Only some rows seem to have columns, such as “%(text)s”. What separates them?"),
                text=shortened(odd),
            )
            return name if name == "tab" else "none"
    return "none"


def _commas_are_in_names(split: list[list[str]], whole: list[list[str]], headed: bool) -> bool:
    """As in “Lee, Ann”. What such a comma means is asked later, with the names."""
    lines = [row[0] for row in whole if "," in row[0]]
    if not lines or any('"' in line for line in lines):
        return False
    if not any(map(has_open_comma, lines)):
        return all(all(row) for row in split)
    pairs = all(len(row) == 2 and all(map(is_wordy, row)) for row in split)
    return pairs and (headed or all(", " in line for line in lines))
