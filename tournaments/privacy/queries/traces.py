"""Finding every place that holds one person's data. The preview counts what anonymising rewrites."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from rulebook.messages import gettext_noop
from tournaments.core import dumps
from tournaments.core.access import staff_names
from tournaments.core.actions import Action, Trait
from tournaments.models import Account, Delivery, Tournament
from tournaments.privacy.mentions import Mention
from tournaments.privacy.queries.people import (
    Entries,
    Entry,
    copies_of,
    entries_about,
    history_of,
    retired_copies,
)
from tournaments.privacy.scrubbing import Person, Values, prose_columns
from tournaments.webhooks import payloads

_PLACES = {
    "tournament": gettext_noop("The description and imported data"),
    "announcement": gettext_noop("Announcements"),
    "player": gettext_noop("Entries, with their decks and details"),
    "teammember": gettext_noop("Members of teams, with their decks"),
    "penalty": gettext_noop("Notes on penalties"),
    "handout": gettext_noop("Prizes"),
    "round": gettext_noop("Rounds' pairing data"),
    "gamerecord": gettext_noop("Game records"),
    "report": gettext_noop("Reports sent to staff"),
    "change": gettext_noop("Entries in the history"),
    "snapshot": gettext_noop("Snapshots"),
    "credential": gettext_noop("Phones and links"),
    "delivery": gettext_noop("Kept webhook messages"),
}
_OTHER_PLACE = gettext_noop("Notes on tables")
_FIELDS = {
    "announcement": gettext_noop("Description"),
    "text": gettext_noop("Announcement"),
    "prizes": gettext_noop("Prizes"),
    "note": gettext_noop("Note on a penalty"),
    "infraction": gettext_noop("Infraction"),
    "adjustment_reason": gettext_noop("Reason for the adjustment"),
    "reason": gettext_noop("Reason"),
    "message": gettext_noop("History"),
}
_OTHER_FIELD = gettext_noop("Imported data")


class Trace(NamedTuple):
    model: str
    row: QuerySet[Any]
    replacement: Values | None  # The columns that change, or None if the row goes.


@dataclass(frozen=True)
class Holder:
    """An event or a copy of it, and how many rows of each kind would change there."""

    event: Tournament
    places: dict[str, int]


@dataclass(frozen=True)
class Passage:
    mention: Mention
    fields: list[str]


@dataclass(frozen=True)
class Preview:
    entry: Entry
    alias: str
    other_entries: list[Entry]  # Theirs too.
    names: list[str]
    holders: list[Holder]
    passages: list[Passage]
    similar_entries: list[Entry]  # These and the next are left alone.
    running_copies: list[Tournament]
    is_team: bool = False


def preview_anonymising(event: Tournament, uid: str) -> Preview:
    copies = list(retired_copies(event))
    entries = Entries(event, copies)
    person = entries.person(uid)
    holders = [Holder(each, _places(each, person)) for each in (event, *copies)]
    entry, *others = entries.same_person(uid)
    running = copies_of(event).filter(frozen=False, deleted_at=None)
    return Preview(
        entry=entry,
        alias=person.alias,
        other_entries=others,
        names=sorted(person.finder.names),
        holders=[holder for holder in holders if holder.places],
        passages=passages(person.finder.mentions),
        similar_entries=entries.similar_to(uid),
        running_copies=list(running.filter(Q(players__uid=uid) | Q(players__members__uid=uid)).distinct()),
        is_team=bool(entries.members_of(uid)),
    )


def passages(mentions: Mapping[Mention, set[str]]) -> list[Passage]:
    return [
        Passage(mention, sorted({_(_FIELDS.get(name, _OTHER_FIELD)) for name in fields}))
        for mention, fields in mentions.items()
    ]


def _places(event: Tournament, person: Person) -> dict[str, int]:
    models = [trace.model for trace in traces_of(event, person)]
    stored = Delivery.objects.filter(webhook__tournament=event).values_list("payload", flat=True)
    models += [
        "delivery" for each in stored if each and payloads.rename(each, person.renamed_uids, person.alias)
    ]
    return dict(Counter(_(_PLACES.get(model, _OTHER_PLACE)) for model in models))


def traces_of(event: Tournament, person: Person) -> Iterator[Trace]:
    """Yield each change that anonymising would make. It writes nothing; the caller may, as they come."""
    yield from _in_tables(event, person)
    yield from _in_history(event, person)
    yield from _in_snapshots(event, person)
    uids = person.uids
    theirs = event.credentials.filter(
        Q(player__uid__in=uids) | Q(issued_to__in=uids) | Q(member_uid__in=uids)
    )
    for pk in theirs.values_list("pk", flat=True):
        yield Trace("credential", event.credentials.filter(pk=pk), None)


def _can_hold(model: str) -> bool:
    return bool(prose_columns(model)) or model in ("gamerecord", "teammember")


def _in_tables(event: Tournament, person: Person) -> Iterator[Trace]:
    for name in filter(_can_hold, (*dumps.PLAY, "announcement")):
        rows = dumps.rows_of(event, name)
        for values in rows.values():
            if person.takes_whole(name, values["id"]):
                yield Trace(name, rows.filter(pk=values["id"]), None)
            elif changes := person.changes_to(name, values["id"], values):
                yield Trace(name, rows.filter(pk=values["id"]), changes)


def _in_history(event: Tournament, person: Person) -> Iterator[Trace]:
    staff = set(Account.objects.filter(pk__in=staff_names(event)).values_list("username", flat=True))
    own = set(entries_about(event, person.uids).values_list("pk", flat=True))
    namesakes = event.changes.filter(players__uid__in=person.namesakes)
    namesakes = namesakes.exclude(players__uid__in={*person.uids, *person.teams})
    about_namesakes = set(namesakes.values_list("pk", flat=True))
    for entry in history_of(event, "action", "undoes__action", "actor", "message", "reason", "rows"):
        about_namesake = entry["id"] in about_namesakes
        about_staff = Trait.NAMES_STAFF in Action.of(entry["undoes__action"] or entry["action"]).traits
        message = person.in_message(entry["message"], about_namesake=about_namesake, about_staff=about_staff)
        is_own = entry["id"] in own or message["params"].get("name") != entry["message"]["params"].get("name")
        new = {
            "message": message,
            "reason": "" if is_own else person.finder.in_typed(entry["reason"], "reason"),
            "rows": [
                _scrubbed(step, person)
                for step in entry["rows"]
                if not person.takes_whole(step["model"], step["pk"])
            ],
        }
        if entry["actor"] not in staff:
            new["actor"] = person.finder.in_written(entry["actor"], about_namesake=about_namesake)
        if any(entry[column] != value for column, value in new.items()):
            yield Trace("change", event.changes.filter(pk=entry["id"]), new | {"row_count": len(new["rows"])})


def _scrubbed(step: dict[str, Any], person: Person) -> dict[str, Any]:
    return step | {
        side: step[side] | person.changes_to(step["model"], step["pk"], step[side])
        for side in ("before", "after")
        if step[side]
    }


def _in_snapshots(event: Tournament, person: Person) -> Iterator[Trace]:
    for pk in list(event.snapshots.values_list("pk", flat=True)):
        row = event.snapshots.filter(pk=pk)
        for occasion, packed in row.values_list("occasion", "data"):
            data = dumps.unpacked(packed)
            scrubbed = {
                name: table | {"rows": list(_scrubbed_rows(name, table, person))}
                if _can_hold(name)
                else table
                for name, table in data.items()
            }
            if (scrubbed, new_occasion := person.in_message(occasion)) != (data, occasion):
                repacked = zlib.compress(dumps.encoded(scrubbed), level=1)
                yield Trace("snapshot", row, {"occasion": new_occasion, "data": repacked})


def _scrubbed_rows(name: str, table: dict[str, Any], person: Person) -> Iterator[list[Any]]:
    for row in table["rows"]:
        values = dict(zip(table["columns"], row, strict=True))
        person.notice(name, values["id"], values)
        if not person.takes_whole(name, values["id"]):
            yield list((values | person.changes_to(name, values["id"], values)).values())
