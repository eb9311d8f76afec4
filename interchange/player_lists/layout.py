"""Where the players start among the rows, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interchange.player_lists.grid import TOP_ROWS, shortened, some
from interchange.player_lists.headings import detail_of, header_strength, may_be_name, role_of
from interchange.player_lists.model import NAME_ROLES, Choices, Column, PlayerList, Role, Row
from interchange.player_lists.names import has_list_mark, is_wordy
from rulebook.messages import gettext_noop
from rulebook.names import fold
from rulebook.params import Param

_TITLE = re.compile(
    r":$|^#+ |^//|\b(19|20)\d\d\b.*\w \w|\w \w.*\b(19|20)\d\d\b|\b(players|list|roster|sign.?ups?|tournament"
    r"|registrations?|exported|report|league|championship|fnm|night|jugadores|lista|listado|inscritos|torneo)\b"
)
_SAMPLED_ROWS = 200


def split_top(rows: list[Row], choices: Choices, found: PlayerList) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the players' rows."""
    if choices.first_row is None:
        start = _start(rows, found)
    else:
        start = sum(row.number < choices.first_row for row in rows)
    above, body = rows[:start], rows[start:]
    header = _header(above[-TOP_ROWS:])
    if header is None and above and len(above[-1].filled) > 1:
        header = above[-1]
    if titles := [f"“{shortened(' '.join(row.filled))}”" for row in above if row is not header]:
        found.note(gettext_noop("Left out above the players: %(titles)s."), titles=some(titles))
    if header and len(header.filled) == 1:
        found.note(gettext_noop("“%(text)s” is taken as a heading."), text=shortened(header.filled[0]))
    # Lists that were joined, or printed in pages, repeat their header.
    return header, [row for row in body if header is None or row.filled != header.filled]


def _header(rows: Sequence[Row]) -> Row | None:
    """Of two that are as good, the later: “Players” can be a title above “Name”."""
    best = max(rows, key=lambda row: header_strength(row.cells), default=None)
    if best is None or not (strength := header_strength(best.cells)):
        return None
    for row in rows[rows.index(best) + 1 :][:2]:
        if header_strength(row.cells) == strength and row.filled != best.filled:
            return row
    return best


def _start(rows: list[Row], found: PlayerList) -> int:
    if header := _header(rows[:TOP_ROWS]):
        index = rows.index(header)
        # One word that could be a heading, below rows as wide as itself, may be a player's odd name.
        if header_strength(header.cells) == 1 and not all(
            len(row.filled) < len(header.filled)
            or _reads_as_title(row)
            or rows[after].number > row.number + 1
            for after, row in enumerate(rows[:index], 1)
        ):
            _ask_start(found, rows[0])
        return index + 1
    start = _titles(rows)
    if _is_unknown_header(rows[start:]):
        start += 1
    if start:
        _ask_start(found, rows[0])
    return start


def _ask_start(found: PlayerList, row: Row) -> None:
    found.ask(
        "first_row",
        gettext_noop(
            "“%(text)s” in row %(row)s may be a title or a player. In which row do the players start?"
        ),
        text=shortened(" ".join(row.filled)),
        row=row.number,
    )


def _reads_as_title(row: Row) -> bool:
    return bool(_TITLE.search(fold(row.filled[0][:200]))) if row.filled else True


def _titles(rows: list[Row]) -> int:
    """How many rows at the top stand apart from the rest."""
    count = 0
    for index, row in enumerate(rows[: min(4, len(rows) - 1)]):
        rest = rows[index + 1 : index + 6]
        if len(row.filled) != 1 or has_list_mark(row.filled[0]):
            break
        set_off = len(rest) > 2 and rest[0].number > row.number + 1
        if (
            (_reads_as_title(row) and not all(map(_reads_as_title, rest)))
            or (set_off and rest[-1].number - rest[0].number == len(rest) - 1)
            or (len(rest) > 1 and all(len(r.filled) > 1 or has_list_mark("".join(r.filled)) for r in rest))
        ):
            count = index + 1
        elif not any(each.number > row.number + offset for offset, each in enumerate(rest[:2], 1)):
            break  # A second line of title has a blank one below it.
    return count


def _is_unknown_header(rows: list[Row]) -> bool:
    """Words on top of a column of numbers or addresses."""
    if len(rows) < 2 or len(rows[0].filled) < 2:
        return False
    top, *rest = rows[:_SAMPLED_ROWS]
    below = (
        [row[index] for row in rest if row[index]] for index, cell in enumerate(top.cells) if is_wordy(cell)
    )
    return any(cells and not any(map(is_wordy, cells)) for cells in below)


def read_columns(
    header: Row | None, body: list[Row], choices: Choices, details: Sequence[Param], found: PlayerList
) -> list[Column]:
    """Those that hold something."""
    examples: dict[int, str] = {}
    for row in reversed(body):
        examples.update((index, cell) for index, cell in enumerate(row.cells) if cell)
    columns = [
        Column(index, shortened(header[index]) if header else "", shortened(examples[index]), Role.IGNORED)
        for index in sorted(examples)
    ]
    columns = [replace(column, detail=detail_of(column.heading, details)) for column in columns]
    if choices.columns is not None:
        roles = {c.index: choices.columns.get(c.letter, Role.IGNORED) for c in columns}
        roles |= {c.index: Role.IGNORED for c in columns if roles[c.index] is Role.DETAIL and not c.detail}
    else:
        roles = _roles(header, body[:_SAMPLED_ROWS], columns, found)
    columns = [replace(column, role=roles.get(column.index, Role.IGNORED)) for column in columns]
    if ignored := [f"{c.letter} ({c.heading or c.example})" for c in columns if c.role is Role.IGNORED]:
        found.note(
            gettext_noop("Columns that are ignored and not stored: %(columns)s."), columns=some(ignored)
        )
    return columns


def _roles(header: Row | None, body: list[Row], columns: list[Column], found: PlayerList) -> dict[int, Role]:
    headings = {column.index: header[column.index] if header else "" for column in columns}
    roles = {index: role for index, heading in headings.items() if (role := role_of(heading))}
    roles |= {column.index: Role.DETAIL for column in columns if column.detail}
    wordy = [index for index in headings if _mostly_words([row[index] for row in body])]
    if any(role in NAME_ROLES for role in roles.values()):
        names, sure = _headed_names(roles, wordy)
    else:
        free = [index for index in headings if index not in roles]
        likely = [index for index in free if may_be_name(headings[index])]
        names, sure = _likely_names(body, likely or [i for i in wordy if i in free] or free or list(headings))
        # A column headed as names but empty, or one headed as something else, is no ground to go on.
        sure = sure and not names.keys() & roles.keys()
        sure = sure and not (header and any(role_of(cell) in NAME_ROLES for cell in header.cells))
    if not sure:
        shown = [f"{c.letter} ({c.heading or c.example})" for c in columns]
        found.ask("columns", gettext_noop("Which columns hold the names: %(columns)s?"), columns=some(shown))
    return {index: role for index, role in roles.items() if role not in NAME_ROLES} | names


def _mostly_words(cells: list[str]) -> bool:
    return 2 * sum(map(is_wordy, cells)) > sum(map(bool, cells))


def _headed_names(roles: dict[int, Role], wordy: list[int]) -> tuple[dict[int, Role], bool]:
    whole, first, last = ([index for index in roles if roles[index] is role] for role in NAME_ROLES)
    whole = [index for index in whole if index in wordy] or whole
    parts = {index: roles[index] for index in first + last}
    if not whole or (first and last):
        return parts, True
    if parts:  # "Nombre" beside "Apellidos", or "Nom" beside "Prénom".
        return parts | {whole[0]: Role.LAST_NAME if first else Role.FIRST_NAME}, len(whole) == 1
    return {whole[0]: Role.NAME}, len(whole) == 1


def _likely_names(body: list[Row], candidates: list[int]) -> tuple[dict[int, Role], bool]:
    if len(candidates) == 1:
        return {candidates[0]: Role.NAME}, True
    if len(body) == 1 and len(candidates) > 2:
        return dict.fromkeys(candidates, Role.NAME), False  # "Ann, Bo, Cy" on one line.
    one, two = candidates[:2]
    if all(2 * sum(len(row[index].split()) == 1 for row in body) > len(body) for index in (one, two)):
        return {one: Role.FIRST_NAME, two: Role.LAST_NAME}, False
    return {one: Role.NAME}, False
