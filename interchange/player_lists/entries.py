"""Rows into players."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from interchange.player_lists.contact_details import read_contact_details
from interchange.player_lists.divisions import read_division
from interchange.player_lists.grid import shortened, text_of
from interchange.player_lists.model import NAME_ROLES, Choices, Column, Entry, PlayerList, Role, Row
from interchange.player_lists.names import first_name_first, has_open_comma
from interchange.player_lists.naming import (
    note_spare_names,
    note_unnamed_tickets,
    read_names,
    settle_contacts,
)
from interchange.player_lists.statuses import settle_statuses
from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold
from rulebook.params import Values

_MOST_PROBLEMS = 10
_COUNT = re.compile(r"(\d{1,3})(?:[.,]0+)?(?: byes?)?")
_NO_BYES = {"", "-", "–", "no", "none", "n/a", "false"}
_FAILED_FORMULA = re.compile(r"#(?:N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_entries(header: Row | None, body: list[Row], choices: Choices, found: PlayerList) -> list[Entry]:
    columns = found.columns
    places = {role: [column.index for column in columns if column.role is role] for role in Role}
    if not any(places[role] for role in NAME_ROLES):
        found.object_to(gettext_noop("No column is marked as holding names. Choose one."))
        return []
    if not places[Role.NAME] and not places[Role.FIRST_NAME]:
        found.note(gettext_noop("No column has first names, so the players get their last names alone."))
    named = settle_statuses(header, read_names(body, found), choices.leave_out, found)
    named = settle_contacts(named, choices.contacts, found)
    note_spare_names(named, found)
    note_unnamed_tickets(named, found)
    entries = [_entry(row, name, places, _details(row, columns, found), found) for row, name in named]
    del found.problems[_MOST_PROBLEMS:]
    contacts: Sequence[dict[str, Any]] = read_contact_details(named, found)
    return [replace(entry, **own) if own else entry for entry, own in zip(entries, contacts, strict=True)]


def _entry(row: Row, name: str, places: dict[Role, list[int]], details: Values, found: PlayerList) -> Entry:
    label = text_of(row, places[Role.LABEL])
    commander = text_of(row, places[Role.COMMANDER], " / ")
    archetype = text_of(row, places[Role.ARCHETYPE], " / ")
    tags = text_of(row, places[Role.TAGS], ",")
    decklist = _UNSTORABLE.sub("", "\n".join(row[index] for index in places[Role.DECKLIST] if row[index]))
    for text, limit in (
        (name, MAX_NAME_LENGTH),
        (label, MAX_LABEL_LENGTH),
        (commander, MAX_NAME_LENGTH),
        (archetype, MAX_NAME_LENGTH),
        (tags, MAX_NAME_LENGTH),
        (decklist, MAX_DECKLIST_LENGTH),
    ):
        if len(text) > limit:
            found.object_to(
                gettext_noop("Row %(row)s: “%(start)s” is longer than %(limit)s characters. Shorten it."),
                row=row.number,
                start=shortened(text),
                limit=limit,
            )
    if failed := _FAILED_FORMULA.search(name):
        found.object_to(
            gettext_noop("Row %(row)s has the spreadsheet error %(text)s for a name. Type the name there."),
            row=row.number,
            text=failed[0],
        )
    return Entry(
        name=name,
        row=row.number,
        label=label,
        commander=commander,
        archetype=archetype,
        decklist=decklist.replace("\r\n", "\n") or None,
        awarded_byes=_byes(row, text_of(row, places[Role.AWARDED_BYES]), found),
        tags=tuple(sorted({fold(tag) for tag in re.split("[,;|]", tags)} - {""})),
        details=details,
        division=_division(row, text_of(row, places[Role.DIVISION][:1]), found),
    )


def _division(row: Row, text: str, found: PlayerList) -> str:
    try:
        return text and read_division(text, found.divisions)
    except RuleError as error:
        template = gettext_noop("Row %(row)s: %(cause)s Correct it, or ignore the column.")
        found.object_to(template, row=row.number, cause=error.message)
        return ""


def _details(row: Row, columns: Sequence[Column], found: PlayerList) -> Values:
    details = {}
    for column in columns:
        if column.detail and column.role is Role.DETAIL and (text := text_of(row, [column.index])):
            try:
                details[column.detail.name] = column.detail.parse(text)
            except RuleError as error:
                found.object_to(gettext_noop("Row %(row)s: %(cause)s"), row=row.number, cause=error.message)
    return details


def _byes(row: Row, text: str, found: PlayerList) -> int:
    count = _COUNT.fullmatch(text.lower())
    if count and int(count[1]) <= MAX_ROUNDS:
        return int(count[1])
    if text.lower() not in _NO_BYES:
        found.object_to(
            gettext_noop(
                "Row %(row)s: “%(text)s” is not a number of byes from 0 to %(limit)s. "
                "Correct it, or ignore the column."
            ),
            row=row.number,
            text=shortened(text),
            limit=MAX_ROUNDS,
        )
    return 0


def settle_commas(found: PlayerList, chosen: str | None) -> str | None:
    """Turns “Lee, Ann” round if that is what the commas mean. None if no name has one."""
    doubtful = [entry for entry in found.entries if has_open_comma(entry.name)]
    if not doubtful:
        return None
    if chosen not in ("last_first", "keep"):
        chosen = "last_first" if 2 * len(doubtful) > len(found.entries) else "keep"
        found.ask(
            "commas",
            gettext_noop("What does the comma mean in “%(text)s” (row %(row)s)?"),
            text=shortened(doubtful[0].name),
            row=doubtful[0].row,
        )
    if chosen == "last_first":
        found.entries = [
            replace(entry, name=first_name_first(entry.name) or entry.name) for entry in found.entries
        ]
    return chosen
