"""A list for an event that is played in teams: one team a line, or a table of them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interchange.player_lists.delimited import read_text
from interchange.player_lists.grid import TOP_ROWS, shortened, some
from interchange.player_lists.headings import header_strength
from interchange.player_lists.layout import ask_start, reads_as_title
from interchange.player_lists.model import Choices, Entry, PlayerList, Row
from interchange.player_lists.names import has_contact, without_contacts, without_numbering
from interchange.player_lists.team_lines import TeamLine, member_name, read_team_line, split_members, unquoted
from interchange.player_lists.team_tables import find_header, read_table
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import Message, gettext_noop
from rulebook.names import identity
from rulebook.teams import name_after

Lines = list[tuple[Row, TeamLine]]

_LONGEST_LINE = 5 * MAX_NAME_LENGTH
_NUMBER = re.compile(r"[#(]?\d{1,5}[.)]?")
_PROGRAMS_MARKS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}

_TOO_FEW = gettext_noop(
    "Row %(row)s, “%(text)s”, names %(count)s of a team's %(size)s members. "
    "Add the rest, or a ? for each seat that is still free."
)
_TOO_MANY = gettext_noop(
    "Row %(row)s, “%(text)s”, has %(count)s names, and a team has %(size)s members. "
    "If the first is the team's name, put a colon after it."
)
_NAME_OR_MEMBER = gettext_noop(
    "In row %(row)s, “%(text)s”, the first name may be the team's or a member's. "
    "Give the team a name, or add a ? for the seat that is still free."
)
_TWICE = gettext_noop("Row %(row)s, “%(text)s”, has one name twice. Add an initial to tell them apart.")
_TOO_LONG = gettext_noop("Row %(row)s, “%(text)s”, has a name of more than %(limit)s characters. Shorten it.")


def team_rows(text: str, choices: Choices, size: int, found: PlayerList) -> list[Row]:
    """The rows of a text. They have several cells only if a program wrote it, and not where it was typed."""
    separator = choices.separator or _separator(text[: 100 * _LONGEST_LINE])
    if separator == "none" and not choices.separator and _may_start_with_names(text, size):
        separator = "comma"
        template = gettext_noop(
            "Every line has one name more than a team's %(size)s members. "
            "If the first is the team's own, the comma is what separates the columns."
        )
        found.ask("separator", template, size=size)
    if choices.separator or found.questions:
        found.choices = replace(found.choices, separator=separator)
    if separator == "none":  # Its quotation marks are around names, not cells.
        text = re.sub(r'"([^"\n]*)"', r"“\1”", text) if '"' in text else text
    return read_text(text, Choices(separator=separator), PlayerList())[1]


def _may_start_with_names(text: str, size: int) -> bool:
    lines = [line for line in text[: 100 * _LONGEST_LINE].splitlines()[:TOP_ROWS] if line.strip()]
    return len(lines) > 1 and all(line.strip(" ,").count(",") == size and ":" not in line for line in lines)


def _separator(start: str) -> str | None:
    if re.match(r'\s*"?sep=', start, re.IGNORECASE):
        return None
    lines = [line for line in start.splitlines() if line.strip()]
    for name, mark in _PROGRAMS_MARKS.items():
        top = [Row(0, tuple(cell.strip(' "') for cell in line.split(mark))) for line in lines[:TOP_ROWS]]
        if find_header(top) or any(len(row.filled) > 1 < header_strength(row.cells) for row in top):
            return name
    if "\t" in start:
        return "tab"
    # People put a space after a separator, and programs do not.
    unquoted_text = re.sub(r'"[^"]*"', '""', start)
    counts = {
        name: len(re.findall(rf"{re.escape(mark)}(?! )", unquoted_text))
        for name, mark in _PROGRAMS_MARKS.items()
    }
    best = max(counts, key=lambda name: counts[name])
    is_written = counts[best] > unquoted_text.count(f"{_PROGRAMS_MARKS[best]} ")
    return best if is_written else "none"


def read_teams(rows: Sequence[Row], choices: Choices, size: int, found: PlayerList) -> bool:
    """Read the rows into `found`, or return False if they are a plain list of names or of people."""
    above = [row for row in rows if row.number < (choices.first_row or 0)]
    if header := find_header(above or rows):
        start = max(header.row.number + 1, choices.first_row or 0)
        lines = _padded(read_table(header, [row for row in rows if row.number >= start], size, found), size)
        _note_titles([row for row in rows if row.number < start and row is not header.row], found)
    elif _has_other_header(rows):
        return False
    else:
        lines = _read_lines(rows[len(above) :], size)
        if not any(line.members for _, line in lines):
            return False
        lines = _below_titles(lines, above, choices, found)
        _note_assumptions(lines, found)
    _object_to_faults(lines, size, found, has_header=header is not None)
    found.entries = [as_entry(line, row.number) for row, line in lines]
    found.choices = replace(found.choices, first_row=lines[0][0].number if lines else None)
    if not lines:
        found.object_to(gettext_noop("There are no names in this list."))
    return True


def _padded(lines: Lines, size: int) -> Lines:
    """Under a header, fewer names can only mean free seats."""
    return [
        (
            row,
            line._replace(members=line.members + ("",) * (size - len(line.members)))
            if line.members
            else line,
        )
        for row, line in lines
    ]


def _has_other_header(rows: Sequence[Row]) -> bool:
    return any(header_strength(row.cells) > 1 for row in rows[:TOP_ROWS])


def as_entry(line: TeamLine, row: int = 0) -> Entry:
    members = line.members if any(line.members) else ()
    return Entry(line.name or name_after(filter(None, members)), row, members=members)


def as_team(entry: Entry, size: int) -> Entry:
    """The entry with the members that its name spells out, if that is a whole team, or else unchanged."""
    if size == 1 or entry.members or len(entry.name) > MAX_NAME_LENGTH:
        return entry
    line = read_team_line(entry.name, size)
    if not any(line.members) or len(line.members) != size or _fault(line, size):
        return entry
    # Contact details are one person's, and nothing says whose.
    return replace(
        entry, name=line.name or entry.name, members=line.members, email="", phone="", publisher_id=""
    )


def _read_lines(rows: Sequence[Row], size: int) -> Lines:
    cells = [_cells(row) for row in rows]
    firsts = without_numbering([each[0] for each in cells])
    lines = [_read_cells([first, *each[1:]], size) for first, each in zip(firsts, cells, strict=True)]
    return [(row, line) for row, line in zip(rows, lines, strict=True) if line.name or any(line.members)]


def _cells(row: Row) -> list[str]:
    """The cells that hold names. An empty column to their left, or one that counts the rows, is left out."""
    cells = [cell[:_LONGEST_LINE] for cell in row.filled]
    if len(cells) > 1 and _NUMBER.fullmatch(cells[0]):
        del cells[0]
    return [cell for cell in cells if without_contacts(cell)] or [""]


def _read_cells(cells: Sequence[str], size: int) -> TeamLine:
    first, *rest = cells
    if not rest:
        return read_team_line(first, size)
    if (line := read_team_line(first, size)).name and line.members:  # “Owls: Ann,Bo”.
        return line._replace(members=(*line.members, *map(member_name, rest)))
    members = split_members(rest[0], size) if len(rest) == 1 else tuple(map(member_name, rest))
    if len(members) == size:
        return TeamLine(unquoted(first).removesuffix(":"), members)
    return TeamLine("", tuple(map(member_name, cells)))


def _below_titles(lines: Lines, above: Sequence[Row], choices: Choices, found: PlayerList) -> Lines:
    """Leave out what stands above the first team that has members, and ask unless it is plainly a title."""
    teams = (at for at, (row, line) in enumerate(lines) if not _may_be_title(row, line))
    start = 0 if choices.first_row else next(teams, 0)
    titles = [row for row, _ in lines[:start]]
    if doubtful := [
        row for row in titles if not (row.filled[-1].endswith(":") or header_strength(row.cells))
    ]:
        ask_start(found, doubtful[0])
    _note_titles([*above, *titles], found)
    return lines[start:]


def _may_be_title(row: Row, line: TeamLine) -> bool:
    return not line.members or (len(line.members) == 1 and reads_as_title(row))


def _note_titles(rows: Sequence[Row], found: PlayerList) -> None:
    if titles := [f"“{_text(row)}”" for row in rows]:
        found.note(gettext_noop("Left out above the players: %(titles)s."), titles=some(titles))


def _text(row: Row) -> str:
    return shortened(", ".join(row.filled))


def _note_assumptions(lines: Lines, found: PlayerList) -> None:
    if bare := [f"“{shortened(line.name)}”" for _, line in lines if not line.members]:
        found.note(gettext_noop("Taken as teams that have only a name: %(names)s."), names=some(bare))
    if example := next((line for row, line in lines if _has_name_column(row, line)), None):
        template = gettext_noop("The first column is taken as the teams' names, such as “%(name)s”.")
        found.note(template, name=shortened(example.name))
    if any(has_contact(cell) for row, _ in lines for cell in row.filled):
        found.note(gettext_noop("E-mail addresses and phone numbers are left out."))


def _has_name_column(row: Row, line: TeamLine) -> bool:
    return bool(line.name and line.members) and len(_cells(row)) > 1 and ":" not in _cells(row)[0]


def _fault(line: TeamLine, size: int) -> str:
    names = [identity(name) for name in line.members if name]
    if max(map(len, (line.name, *line.members))) > MAX_NAME_LENGTH:
        return _TOO_LONG
    if line.members and len(line.members) != size:
        return _TOO_FEW if len(line.members) < size else _TOO_MANY
    return _TWICE if len(set(names)) < len(names) else ""


def _object_to_faults(lines: Lines, size: int, found: PlayerList, *, has_header: bool) -> None:
    """Word the first fault and number the rest, so that one correction can mend them all."""
    first_column = (
        None
        if has_header
        else next((_first_filled(r) for r, line in lines if _has_name_column(r, line)), None)
    )
    faults = []
    for row, line in lines:
        may_lack_one = not line.name and len(row.filled) > 1 and _first_filled(row) == first_column
        if template := _fault(line, size) or (_NAME_OR_MEMBER if may_lack_one else ""):
            faults.append((row, len(line.members), template))
    if not faults:
        return
    row, count, template = faults[0]
    values = {"row": row.number, "text": _text(row), "count": count, "size": size, "limit": MAX_NAME_LENGTH}
    if others := [each.number for each, _, _ in faults[1:]]:
        both = gettext_noop("%(problem)s Other rows to correct: %(rows)s.")
        found.object_to(both, problem=Message(template, values), rows=some(others))
    else:
        found.object_to(template, **values)


def _first_filled(row: Row) -> int:
    return row.cells.index(_cells(row)[0]) if _cells(row)[0] in row.cells else 0
