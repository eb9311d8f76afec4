"""Teams under a header: one team a row, or one person a row beside their team's name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from interchange.player_lists.grid import TOP_ROWS, shortened, some, text_of
from interchange.player_lists.headings import any_word, role_of, words_of
from interchange.player_lists.model import PlayerList, Role, Row
from interchange.player_lists.team_lines import TeamLine, member_name, split_members, unquoted
from rulebook.messages import gettext_noop
from rulebook.names import identity

_TEAM = re.compile(r"(?:(?:your|name of|nombre del?) )?(?:team|equipo|equipe|squad)s? ?(?:name)?")
_MEMBER = re.compile(
    r"(?:name of |nombre del? )?(?:team ?)?"
    r"(?:player|member|mate|partner|captain|seat|head|name|p|jugador|jugadora|miembro|integrante|asiento|nombre)"
    r"(?:e?s)? ?(?:[1-9abc]|one|two|three)?(?: s)?(?: (?:full )?names?)?"
    r"|(?:primary|secondary|first|second|third)(?: player| member)(?: name)?|[abc]"
)
_SEAT_WORDS = ("1 a one primary", "2 b two second secondary", "3 c three third")
_SEATS = {word: seat for seat, words in enumerate(_SEAT_WORDS, 1) for word in words.split()}
_GIVEN_NAME = re.compile(r".*\b(?:first|given) name\b.*")
_LAST_NAME = any_word("last name, surname, family name")


class Header(NamedTuple):
    row: Row
    team: int | None
    members: list[list[int]]  # Each one's columns: their name, or their first and last names.


def header_of(row: Row) -> Header | None:
    """The row as a header, if it has a column for the team or several for members."""
    headings = [words_of(re.sub(r"\(.*\)", "", cell)) for cell in row.cells]
    team = next((at for at, heading in enumerate(headings) if _TEAM.fullmatch(heading)), None)
    members: list[list[int]] = []
    for at, heading in enumerate(headings):
        if at == team:
            continue
        role = role_of(row[at])
        if members and members[-1] == [at - 1] and (role is Role.LAST_NAME or _LAST_NAME.search(heading)):
            members[-1].append(at)
        elif (
            _MEMBER.fullmatch(heading)
            or _GIVEN_NAME.fullmatch(heading)
            or role in (Role.NAME, Role.FIRST_NAME)
        ):
            members.append([at])
    if team is None and len(members) > 1 and headings[members[0][0]] in ("name", "nombre"):
        team = members.pop(0)[0]
    seats = [_seat_in(headings[columns[0]]) for columns in members]
    if all(seats):
        members = [columns for _, columns in sorted(zip(seats, members, strict=True))]
    # Bare letters head the seats only beside “Team”: otherwise they may be names.
    worded = [columns for columns in members if len(headings[columns[0]]) > 1]
    is_header = len(worded) > 1 if team is None else bool(members)
    return Header(row, team, members) if is_header else None


def _seat_in(heading: str) -> int:
    return next((_SEATS[word] for word in re.findall(r"\d|[a-z]+", heading) if word in _SEATS), 0)


def find_header(rows: Sequence[Row]) -> Header | None:
    return next(filter(None, map(header_of, rows[:TOP_ROWS])), None)


def read_table(
    header: Header, body: Sequence[Row], size: int, found: PlayerList
) -> list[tuple[Row, TeamLine]]:
    used = {header.team, *(at for columns in header.members for at in columns)}
    if ignored := [
        f"“{shortened(cell)}”" for at, cell in enumerate(header.row.cells) if cell and at not in used
    ]:
        found.note(gettext_noop("Only names are read. Left out: %(columns)s."), columns=some(ignored))
    lines = [(row, _line(header, row, size)) for row in body if row.filled != header.row.filled]
    lines = [(row, line) for row, line in lines if line.name or any(line.members)]
    is_by_person = len(header.members) == 1 and all(len(line.members) <= 1 for _, line in lines)
    return _gathered(lines) if is_by_person else lines


def _line(header: Header, row: Row, size: int) -> TeamLine:
    name = "" if header.team is None else unquoted(text_of(row, [header.team]))
    cells = [text_of(row, columns) for columns in header.members]
    if len(cells) == 1:
        return TeamLine(name, split_members(cells[0], size))
    members = list(map(member_name, cells))
    while len(members) > size and not members[-1]:
        members.pop()
    return TeamLine(name, tuple(members) if any(members) else ())


def _gathered(lines: Sequence[tuple[Row, TeamLine]]) -> list[tuple[Row, TeamLine]]:
    """One line for each team name. Someone beside no name has no team yet."""
    teams: dict[str | int, tuple[Row, TeamLine]] = {}
    for row, line in lines:
        key = identity(line.name) or row.number
        first, so_far = teams.get(key, (row, TeamLine(line.name)))
        teams[key] = first, so_far._replace(members=so_far.members + line.members)
    return list(teams.values())
