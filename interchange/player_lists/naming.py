"""The name in each row, fit to be shown to everyone."""

import re
from dataclasses import replace

from interchange.player_lists.grid import shortened, some, text_of, too_many_players
from interchange.player_lists.headings import is_quantity, role_of
from interchange.player_lists.model import Column, Named, PlayerList, Role, Row
from interchange.player_lists.names import has_contact, is_placeholder, without_contacts, without_numbering
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import gettext_noop

_TOTAL = re.compile(
    r"(?:grand |sub)?total(?:es)?(?: players| jugadores)?(?::? ?\d+(?: \w+)?|:)?", re.IGNORECASE
)
_SEVERAL = re.compile(r"[2-9]|[1-9]\d+")
_FAMILY_NAME_FIRST = re.compile("[姓苗성]")  # In the heading of its column.


def read_names(body: list[Row], found: PlayerList) -> list[Named]:
    parts, spare = _places(found.columns)
    whole = _having(Role.NAME, found.columns)
    named = [(row, name) for row in body for name in _names(row, whole, parts, spare)]
    if len(named) > 1 and _TOTAL.fullmatch(named[-1][1]):
        row, name = named.pop()
        body = [each for each in body if each is not row]
        found.note(gettext_noop("Left out the total in row %(row)s: “%(text)s”."), row=row.number, text=name)
    if len(named) > MAX_PLAYERS:
        raise too_many_players()
    bare = without_numbering([name for _, name in named])
    named = [(row, name) for (row, _), name in zip(named, bare, strict=True) if name]
    _note_nameless({row.number for row in body}, named, found)
    return named


def _note_nameless(rows: set[int], named: list[Named], found: PlayerList) -> None:
    if nameless := sorted(rows - {row.number for row, _ in named}):
        found.note(gettext_noop("Rows left out because they have no name: %(rows)s."), rows=some(nameless))


def _having(role: Role, columns: list[Column]) -> list[int]:
    return [column.index for column in columns if column.role is role]


def _places(columns: list[Column]) -> tuple[list[list[int]], list[int]]:
    """The columns of a name's two parts, and those of a spare name, in the order in which they are said."""
    parts = [_having(Role.FIRST_NAME, columns), _having(Role.LAST_NAME, columns)]
    if any(_FAMILY_NAME_FIRST.search(c.heading) for c in columns if c.role is Role.LAST_NAME):
        parts.reverse()
    spare = [column for column in columns if column.role is Role.SPARE_NAME]
    spare.sort(key=lambda column: role_of(column.heading) is not Role.FIRST_NAME)
    return parts, [column.index for column in spare]


def _names(row: Row, whole: list[int], parts: list[list[int]], spare: list[int]) -> list[str]:
    """Several, where several columns hold whole names."""
    start, end = (text_of(row, indexes) for indexes in parts)
    names = [name for index in whole if (name := text_of(row, [index]))]
    names = names or [start if start.endswith(f" {end}") else f"{start} {end}".strip()]
    names = [name for name in names if name and not is_placeholder(name)]
    if not any(map(without_contacts, names)) and (other := text_of(row, spare)):
        return [other]
    return names


def settle_contacts(named: list[Named], chosen: str | None, found: PlayerList) -> list[Named]:
    """Takes e-mail addresses and phone numbers out of the names, unless they are to be kept."""
    exposed = [(row, name) for row, name in named if has_contact(name)]
    if not exposed:
        return named
    found.choices = replace(found.choices, contacts=chosen or "remove")
    rows = some([row.number for row, _ in exposed])
    if chosen == "keep":
        found.note(
            gettext_noop(
                "Names are public, and these rows have an address or a number in the name: %(rows)s."
            ),
            rows=rows,
        )
        return named
    if chosen is None and (lost := next((each for each in exposed if not without_contacts(each[1])), None)):
        found.ask(
            "contacts",
            gettext_noop(
                "Row %(row)s has only “%(text)s” for a name, and names are public. Without it, the row is "
                "left out. What should become of an e-mail address or a phone number in a name?"
            ),
            row=lost[0].number,
            text=shortened(lost[1]),
        )
    found.note(
        gettext_noop(
            "E-mail addresses and phone numbers were taken out of the names in these rows: %(rows)s."
        ),
        rows=rows,
    )
    kept = [(row, bare) for row, name in named if (bare := without_contacts(name))]
    _note_nameless({row.number for row, _ in named}, kept, found)
    return kept


def note_spare_names(named: list[Named], found: PlayerList) -> None:
    parts, spare = _places(found.columns)
    whole = _having(Role.NAME, found.columns)
    if spare and (
        rows := [r.number for r, _ in named if _names(r, whole, parts, spare) != _names(r, whole, parts, [])]
    ):
        found.note(
            gettext_noop("Rows that take their name from %(columns)s: %(rows)s."),
            columns=some([column for column in found.columns if column.index in spare]),
            rows=some(rows),
        )


def note_unnamed_tickets(named: list[Named], found: PlayerList) -> None:
    """An order of three tickets in one row is two players short."""
    column = next((column for column in found.columns if is_quantity(column.heading)), None)
    if column is None:
        return
    if rows := [row.number for row, _ in named if _SEVERAL.fullmatch(row[column.index])]:
        found.note(
            gettext_noop("These rows are for several tickets, and each adds one player: %(rows)s."),
            rows=some(rows),
        )
