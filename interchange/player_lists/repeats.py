"""A form that somebody sent again, with another deck."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from interchange.player_lists.grid import shortened, some
from interchange.player_lists.model import CONTACT_ROLES, Entry, PlayerList, Role, Row
from interchange.player_lists.names import EMAIL
from rulebook.messages import gettext_noop
from rulebook.names import identity, labelled

_TIME = re.compile(
    r"(\d{1,4})[/.-](\d\d?)[/.-](\d{1,4})[ T,]+(\d\d?)[:.](\d\d)(?:[:.](\d\d))?\s*(?:([ap])\.?\s?m\b)?",
    re.IGNORECASE,
)


def overlaid(entry: Entry, other: Entry) -> Entry:
    """The entry with the other's answers. A blank answer erases nothing."""
    return replace(
        entry,
        commander=other.commander or entry.commander,
        archetype=other.archetype or entry.archetype,
        decklist=other.decklist or entry.decklist,
        awarded_byes=other.awarded_byes or entry.awarded_byes,
        tags=other.tags or entry.tags,
        division=other.division or entry.division,
        details={**entry.details, **other.details},
    )


def _with_contact_details(entry: Entry, other: Entry) -> Entry:
    """Apart from `overlaid`, since these alone make no question of a name that is listed again."""
    return replace(
        entry,
        email=other.email or entry.email,
        phone=other.phone or entry.phone,
        publisher_id=other.publisher_id or entry.publisher_id,
    )


def settle_repeats(body: list[Row], chosen: str | None, found: PlayerList) -> str | None:
    """Makes one player of the rows that have one name and different answers. None if there are none."""
    rows = {row.number: row for row in body}
    repeats = _repeats(rows, found)
    if not repeats:
        return None
    in_time = [_in_order_of_time(group, rows) for group in repeats]
    if chosen is None:
        found.ask(
            "repeats",
            gettext_noop(
                "%(name)s is in rows %(rows)s with different answers, and row %(row)s is the latest. "
                "Which answers count, here and for any other such name?"
            ),
            name=shortened(repeats[0][0].name),
            rows=some([entry.row for entry in repeats[0]]),
            row=in_time[0][-1].row,
        )
    chosen = chosen or "latest"
    if chosen == "separate":
        return chosen
    merged: dict[int, Entry | None] = {}
    taken = []
    for group, answers in zip(repeats, in_time, strict=True):
        if chosen == "earliest":
            answers.reverse()
        merged |= {id(entry): None for entry in group}
        merged[id(group[0])] = reduce(_with_contact_details, answers, reduce(overlaid, answers, group[0]))
        taken.append(f"{shortened(group[0].name)} ({answers[-1].row})")
    found.entries = [kept for entry in found.entries if (kept := merged.get(id(entry), entry))]
    found.note(
        gettext_noop("Listed more than once, with the row whose answers count: %(names)s."), names=some(taken)
    )
    return chosen


def _repeats(rows: dict[int, Row], found: PlayerList) -> list[list[Entry]]:
    by_name: dict[str, list[Entry]] = {}
    for entry in found.entries:
        by_name.setdefault(identity(labelled(entry.name, entry.label)), []).append(entry)
    aside = [column.index for column in found.columns if column.role in (Role.IGNORED, *CONTACT_ROLES)]
    repeats, namesakes = [], []
    for group in (group for group in by_name.values() if len(group) > 1):
        people = _by_address(group, rows, aside)
        if len(people) > 1:
            namesakes.append(shortened(group[0].name))
        repeats += [same for same in people if any(overlaid(same[0], each) != same[0] for each in same)]
    if namesakes:
        found.note(
            gettext_noop("Listed with different e-mail addresses, so perhaps different people: %(names)s."),
            names=some(namesakes),
        )
    return repeats


def _by_address(namesakes: list[Entry], rows: dict[int, Row], indexes: list[int]) -> list[list[Entry]]:
    """Rows with no address go with the others, unless those are several people."""
    people: dict[frozenset[str], list[Entry]] = {}
    for entry in namesakes:
        cells = (rows[entry.row][index][:200].lower() for index in indexes)
        people.setdefault(frozenset(filter(EMAIL.fullmatch, cells)), []).append(entry)
    return list(people.values()) if sum(map(bool, people)) > 1 else [namesakes]


def _in_order_of_time(entries: list[Entry], rows: dict[int, Row]) -> list[Entry]:
    """By the first column of times. Without one, or where 03/04 leaves the order open, as they are listed."""
    cells = [rows[entry.row].cells for entry in entries]
    for column in zip(*cells, strict=False):
        times = [match for cell in column if (match := _TIME.match(cell))]
        if len(times) == len(entries):
            orders = {order for day_first in (True, False) if (order := _order(times, day_first))}
            return [entries[at] for at in orders.pop()] if len(orders) == 1 else list(entries)
    return list(entries)


def _order(times: Sequence[re.Match[str]], day_first: bool) -> tuple[int, ...]:
    """Empty if they are no dates when read that way."""
    moments = []
    for time in times:
        one, two, three, hour, minute, second = (int(part or 0) for part in time.groups()[:6])
        if len(time[1]) == 4:
            date = one, two, three
        else:
            date = (three, two, one) if day_first else (three, one, two)
        if date[1] > 12:
            return ()
        if time[7]:
            hour = hour % 12 + 12 * (time[7].lower() == "p")
        moments.append((*date, hour, minute, second))
    return tuple(sorted(range(len(moments)), key=moments.__getitem__))
