"""The columns with a player's own e-mail address, phone number and publisher ID."""

import re
from collections.abc import Sequence

from interchange.player_lists import heading_words as known
from interchange.player_lists.grid import some, text_of
from interchange.player_lists.headings import Whose, any_word, handle_rank, role_of, whose, words_of
from interchange.player_lists.model import CONTACT_ROLES, NAME_ROLES, Column, Named, PlayerList, Role, Row
from interchange.player_lists.name_columns import Roles, Sheet
from interchange.player_lists.names import EMAIL, PHONE
from rulebook.limits import MAX_EMAIL_LENGTH, MAX_PHONE_LENGTH, MAX_PUBLISHER_ID_LENGTH
from rulebook.messages import gettext_noop

_PHONE_WORD = any_word(known.PHONE)
_PUBLISHER = any_word(known.PUBLISHERS)
_GAME = any_word(known.GAMES)
_ID_WORD = any_word(known.ID_WORDS)
_PLAYER_ID = any_word(known.PLAYER_ID)
_SOMEBODY_ELSE = any_word(known.SOMEBODY_ELSE)
_OWNERS = {
    Whose.BUYER: any_word(f"{known.BUYER}, {known.OF_PAYMENT}"),
    Whose.ATTENDEE: any_word(known.ATTENDEE),
    Whose.PLAYER: any_word(known.PLAYER),
}
_SHORTEST_PLAYER_ID = 5  # Shorter ones count the rows.
_ID = re.compile(r"(?=.*[1-9@])(?!\d[.,]\d+E\+\d+$).+", re.IGNORECASE)  # Not "n/a", nor Excel's 6.1E+09.
_WHOLE_NUMBER = re.compile(r"^(\d+)[.,]0$")
_LIMITS = {
    Role.EMAIL: MAX_EMAIL_LENGTH,
    Role.PHONE: MAX_PHONE_LENGTH,
    Role.PUBLISHER_ID: MAX_PUBLISHER_ID_LENGTH,
}


def contact_roles(sheet: Sheet, roles: Roles) -> Roles:
    """One column at most for each detail, among those that `roles` leaves unused."""
    names = [column for column in sheet.columns if roles.get(column.index) in NAME_ROLES]
    if not names:
        return {}
    unused = [column for column in sheet.columns if roles.get(column.index, Role.IGNORED) is Role.IGNORED]
    named = whose(sheet.heading(names[0]))
    others = {whose(sheet.heading(c)) for c in sheet.columns if c not in names and _is_name(sheet, c)}
    held = {column.index: _detail_in(sheet, column) for column in unused}
    found = {}
    for role in CONTACT_ROLES:
        by_owner = {_owner(sheet.heading(c)): c for c in reversed(unused) if held[c.index] is role}
        if owner := next((each for each in _own(named, others, set(by_owner)) if each in by_owner), None):
            found[by_owner[owner].index] = role
    return found


def _is_name(sheet: Sheet, column: Column) -> bool:
    return role_of(sheet.heading(column)) in NAME_ROLES


def _own(named: Whose, other_names: set[Whose], owners: set[Whose]) -> list[Whose]:
    """Whose details are those of the people who are `named`, the likeliest first."""
    if named is Whose.BUYER:
        return [Whose.BUYER, Whose.UNSAID]
    # A plain "Email" goes with a plain "Name", or with a buyer who has no other.
    is_buyers = named is not Whose.UNSAID and Whose.UNSAID in other_names
    is_buyers |= Whose.BUYER in other_names and Whose.BUYER not in owners
    return [Whose.ATTENDEE, Whose.PLAYER] if is_buyers else [Whose.ATTENDEE, Whose.PLAYER, Whose.UNSAID]


def _owner(heading: str) -> Whose:
    words = words_of(heading)
    if owner := next((each for each, pattern in _OWNERS.items() if pattern.search(words)), None):
        return owner
    return Whose.UNSAID if "contact" in words else whose(heading)  # Which also reads "購入者メールアドレス".


def _detail_in(sheet: Sheet, column: Column) -> Role | None:
    words = words_of(sheet.heading(column))
    if _SOMEBODY_ELSE.search(words):
        return None
    if _PUBLISHER.search(words) or (_GAME.search(words) and _ID_WORD.search(words)):
        return Role.PUBLISHER_ID if sheet.mostly(column, _ID.fullmatch) else None
    if _PLAYER_ID.search(words):
        # Beside a gamertag, it is the ID that a bracket site gave them.
        is_sites = any(handle_rank(sheet.heading(each)) in (0, 1) for each in sheet.columns)
        is_long = sheet.mostly(column, lambda cell: len(cell) >= _SHORTEST_PLAYER_ID)
        return Role.PUBLISHER_ID if is_long and not is_sites else None
    if sheet.mostly(column, lambda cell: _read(Role.EMAIL, cell[:1000])):
        return Role.EMAIL
    # An order's number looks the same, so it takes a heading or a country code.
    has_heading = bool(_PHONE_WORD.search(words))
    is_phone = sheet.mostly(
        column, lambda cell: (has_heading or cell[0] == "+") and _read(Role.PHONE, cell[:1000])
    )
    return Role.PHONE if is_phone else None


def _read(role: Role, text: str) -> str:
    """The detail in a cell, or nothing if it holds none."""
    text = _WHOLE_NUMBER.sub(r"\1", text.removeprefix("'"))
    if role is Role.EMAIL:
        text = match[0].removeprefix("mailto:").replace("＠", "@") if (match := EMAIL.search(text)) else ""
    elif not (PHONE.search(text) if role is Role.PHONE else _ID.fullmatch(text)):
        return ""
    return text if len(text) <= _LIMITS[role] else ""


def read_contact_details(named: Sequence[Named], found: PlayerList) -> list[dict[str, str]]:
    """For each player, by the fields of `Entry`. A detail is optional, so a bad one holds nobody back."""
    columns = [column for column in found.columns if column.role in CONTACT_ROLES]
    details = [_details_in(row, columns) for row, _ in named]
    for column in columns:
        pairs = zip(named, details, strict=True)
        if rows := [row.number for (row, _), read in pairs if row[column.index] and column.role not in read]:
            found.note(
                gettext_noop("Column %(column)s cannot be read in these rows, and is left empty: %(rows)s."),
                column=str(column),
                rows=some(rows),
            )
    return details


def _details_in(row: Row, columns: Sequence[Column]) -> dict[str, str]:
    read = (
        (column.role.value, _read(column.role, text_of(row, [column.index]))) for column in reversed(columns)
    )
    return {name: text for name, text in read if text}
