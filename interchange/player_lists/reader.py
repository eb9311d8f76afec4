"""A pasted or uploaded list, from bytes to players."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interchange.player_lists.columns import read_columns
from interchange.player_lists.delimited import read_text
from interchange.player_lists.divisions import split_off_divisions
from interchange.player_lists.entries import read_entries, settle_commas
from interchange.player_lists.grid import shortened, some
from interchange.player_lists.layout import note_lone_word, split_top
from interchange.player_lists.model import ENCODINGS, Choices, PlayerList, Row
from interchange.player_lists.names import looks_garbled
from interchange.player_lists.repeats import settle_repeats
from interchange.player_lists.teams import as_team, read_teams, team_rows
from interchange.player_lists.workbook import read_workbook
from interchange.text import decoded
from rulebook.limits import MAX_FILE_BYTES
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Param

ZIP_START = b"PK\x03\x04"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": gettext_noop("an old Office file (.xls or .doc), or a workbook with a password"),
    b"%PDF-": gettext_noop("a PDF"),
    b"\x89PNG": gettext_noop("a picture"),
    b"\xff\xd8\xff": gettext_noop("a picture"),
    b"GIF8": gettext_noop("a picture"),
    b"\x1f\x8b": gettext_noop("a compressed archive"),
    b"{\\rtf": gettext_noop("a rich text document"),
}
_MARKUP = re.compile(
    r'\s*(?:<(?:\?xml|!doctype|html|table|meta)|\{\s*["}]|\[\s*[\[{"\]]|\[\w+ ")', re.IGNORECASE
)


def read_player_list(
    source: bytes | str,
    choices: Choices | None = None,
    details: Sequence[Param] = (),
    *,
    contact_details: bool = True,
    team_size: int = 1,
    divisions: Sequence[str] = (),
) -> PlayerList:
    """Bytes are a file, and text is a paste. `details` are the game's `player_params`.

    Without `contact_details`, their columns are ignored. Raises only for what no choice could put right.
    With a `team_size` over 1, each entry is a team. A column of divisions is read only given `divisions`.
    """
    choices, found = choices or Choices(), PlayerList(divisions=divisions)
    if len(source) > MAX_FILE_BYTES:
        raise RuleError(
            "too_large",
            gettext_noop("The file is over %(limit)s MiB. Copy the names into a new file."),
            limit=MAX_FILE_BYTES // 2**20,
        )
    if isinstance(source, bytes) and source.startswith(ZIP_START):
        sheet, rows = read_workbook(source, choices.sheet, found)
        found.choices = Choices(sheet=sheet)
        if team_size > 1 and read_teams(rows, choices, team_size, found):
            return found
    else:
        text = source if isinstance(source, str) else _decoded(source, choices.encoding, found)
        if found.problems:
            return found
        if _MARKUP.match(text):
            raise _wrong_file(gettext_noop("JSON, HTML or another program's own format"))
        text = text.lstrip("\ufeff")
        if team_size > 1 and read_teams(
            team_rows(text, choices, team_size, found), choices, team_size, found
        ):
            return _with_code_page_checked(found, choices)
        separator, rows = read_text(text, choices, found)
        found.choices = replace(found.choices, separator=separator)
    if rows:
        rows = split_off_divisions(rows, divisions)
        _read_rows(rows, choices, details, found, contact_details=contact_details)
        found.entries = [as_team(entry, team_size) for entry in found.entries]
        if isinstance(source, bytes) and choices.first_row is None and _starts_with_a_name(rows, found):
            note_lone_word(rows, found)
    elif not found.problems:
        raise RuleError("empty_list", gettext_noop("There are no names in this list."))
    return _with_code_page_checked(found, choices)


def _with_code_page_checked(found: PlayerList, choices: Choices) -> PlayerList:
    if found.choices.encoding != "cp1252" or choices.encoding:
        return found
    names = ((entry.row, name) for entry in found.entries for name in (entry.name, *entry.members))
    if garbled := next(((row, name) for row, name in names if looks_garbled(name)), None):
        found.ask(
            "encoding",
            gettext_noop("The name in row %(row)s reads “%(name)s”. Which encoding was the file saved in?"),
            row=garbled[0],
            name=shortened(garbled[1]),
        )
        found.questions.insert(0, found.questions.pop())  # The other choices depend on it.
    return found


def _wrong_file(kind: str) -> RuleError:
    return RuleError(
        "not_a_list",
        gettext_noop("This is %(kind)s, not a list of players. Save it as XLSX or CSV, or paste the names."),
        kind=Message(kind),
    )


def _decoded(data: bytes, encoding: str | None, found: PlayerList) -> str:
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise _wrong_file(kind)
    match = decoded(data, encoding)
    if match is None:
        found.choices = Choices(encoding=encoding or "utf_8")
        found.object_to(
            gettext_noop("This file cannot be read as text. Choose its encoding, or save it as XLSX or CSV.")
        )
        return ""
    found.choices = Choices(encoding=match.encoding if match.encoding in ENCODINGS else "utf_8")
    if not (encoding or match.bom or found.choices.encoding == "utf_8"):
        found.note(
            gettext_noop("The file was read as %(encoding)s. If names look wrong, choose another encoding."),
            encoding=Message(ENCODINGS[match.encoding]),
        )
    return str(match)


def _read_rows(
    rows: list[Row], choices: Choices, details: Sequence[Param], found: PlayerList, *, contact_details: bool
) -> None:
    header, body = split_top(rows, choices, found)
    found.choices = replace(found.choices, first_row=body[0].number if body else rows[-1].number + 1)
    if body:
        found.columns = read_columns(header, body, choices, details, found, contact_details=contact_details)
        found.entries = read_entries(header, body, choices, found)
    if header and found.choices.separator and choices.columns is None:
        _question_overflow(header, body, found)
    if not found.entries and not found.problems:
        found.object_to(gettext_noop("There are no names in this list."))
    found.choices = replace(
        found.choices,
        columns={column.letter: column.role for column in found.columns},
        commas=settle_commas(found, choices.commas),
        repeats=settle_repeats(body, choices.repeats, found),
    )


def _starts_with_a_name(rows: list[Row], found: PlayerList) -> bool:
    return len(found.columns) == 1 and found.choices.first_row == rows[0].number


def _question_overflow(header: Row, body: list[Row], found: PlayerList) -> None:
    if overflowing := [row.number for row in body if any(row.cells[len(header.cells) :])]:
        found.ask(
            "columns",
            gettext_noop(
                "Some rows have more cells than the header: %(rows)s. A separator inside a name shifts the "
                "cells after it, unless the name is in quotation marks. Are the columns right?"
            ),
            rows=some(overflowing),
        )
