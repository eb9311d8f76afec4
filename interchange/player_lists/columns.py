"""What each column of a list holds."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interchange.player_lists.contact_details import contact_roles
from interchange.player_lists.divisions import division_column
from interchange.player_lists.grid import SAMPLED_ROWS, shortened, some
from interchange.player_lists.headings import detail_of, mentions_deck, role_of
from interchange.player_lists.model import CONTACT_ROLES, NAME_ROLES, Choices, Column, PlayerList, Role, Row
from interchange.player_lists.name_columns import Sheet, name_roles
from interchange.player_lists.statuses import holds_statuses
from rulebook.messages import gettext_noop
from rulebook.params import Param

_DECK_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?(?:moxfield|archidekt|tappedout|deckstats|mtggoldfish|manabox|netrunnerdb)\.\w+/"
)
_LINK_OR_LINES = re.compile(rf"https?://|.*\n|{_DECK_LINK.pattern}")
_TICK = re.compile(r"yes|no|si|sí|true|false", re.IGNORECASE)


def read_columns(
    header: Row | None,
    body: list[Row],
    choices: Choices,
    details: Sequence[Param],
    found: PlayerList,
    *,
    contact_details: bool,
) -> list[Column]:
    """Those that hold something."""
    examples: dict[int, str] = {}
    for row in reversed(body):
        examples.update((index, cell) for index, cell in enumerate(row.cells) if cell)
    header = header or Row(0, ())
    columns = [
        Column(index, shortened(header[index]), shortened(examples[index]), Role.IGNORED)
        for index in sorted(examples)
    ]
    columns = [replace(column, detail=detail_of(column.heading, details)) for column in columns]
    sheet = Sheet(header, body, columns)
    if choices.columns is None:
        roles = _guessed_roles(sheet, found)
        roles |= contact_roles(sheet, roles)
    else:
        roles = {c.index: choices.columns[c.letter] for c in columns if c.letter in choices.columns}
        roles |= {
            c.index: Role.IGNORED for c in columns if roles.get(c.index) is Role.DETAIL and not c.detail
        }
        # Saying where the names are must not let the refunded in.
        roles = _status_roles(sheet) | roles
    # Nobody can tell whose they are in a row of several players.
    if not contact_details or list(roles.values()).count(Role.NAME) > 1:
        roles = {index: role for index, role in roles.items() if role not in CONTACT_ROLES}
    if not found.divisions:
        roles = {index: role for index, role in roles.items() if role is not Role.DIVISION}
    columns = [replace(column, role=roles.get(column.index, Role.IGNORED)) for column in columns]
    if ignored := [column for column in columns if column.role is Role.IGNORED]:
        found.note(
            gettext_noop("Columns that are ignored and not stored: %(columns)s."), columns=some(ignored)
        )
    return columns


def _status_roles(sheet: Sheet) -> dict[int, Role]:
    if len(sheet.columns) == 1:
        return {}
    return {
        column.index: Role.STATUS
        for column in sheet.columns
        if holds_statuses(sheet.heading(column), {row[column.index] for row in sheet.body})
    }


def _guessed_roles(sheet: Sheet, found: PlayerList) -> dict[int, Role]:
    roles = {column.index: role for column in sheet.columns if (role := _role(sheet, column))}
    roles |= _status_roles(sheet)
    unused = [column for column in sheet.columns if roles.get(column.index) in (None, Role.IGNORED)]
    if column := division_column(sheet, unused, found.divisions):
        roles[column.index] = Role.DIVISION
    free = [column for column in sheet.columns if roles.get(column.index) in (None, *NAME_ROLES)]
    others = {index: role for index, role in roles.items() if role not in NAME_ROLES}
    return others | name_roles(sheet, free, found)


def _role(sheet: Sheet, column: Column) -> Role | None:
    if column.detail:
        return Role.DETAIL
    role = role_of(sheet.heading(column))
    cells = [cell for row in sheet.body[:SAMPLED_ROWS] if (cell := row[column.index])]
    if role in (Role.COMMANDER, Role.ARCHETYPE, Role.DECKLIST) and cells and all(map(_TICK.fullmatch, cells)):
        return Role.IGNORED  # "Are you playing Commander?"
    looks_like_deck = _LINK_OR_LINES if mentions_deck(sheet.heading(column)) else _DECK_LINK
    if role is None and sheet.mostly(column, looks_like_deck.match):
        return Role.DECKLIST
    return role
