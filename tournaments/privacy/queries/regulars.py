"""Finding one of a store's regulars in all of its events, and in what staff typed in the store."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from rulebook.names import fold, identity
from tournaments.core.actions import Action
from tournaments.models import (
    Change,
    Participant,
    Person,
    Player,
    SeasonAdjustment,
    StoreChange,
    TeamMember,
    Tournament,
)
from tournaments.privacy import scrubbing
from tournaments.privacy.mentions import Mention, NameFinder
from tournaments.privacy.queries.people import Entries, Entry, alias_for, retired_copies
from tournaments.privacy.queries.traces import Passage, passages, traces_of
from tournaments.regulars.queries.lookups import entries_of, participants_of, with_merged

MOST_NAMESAKES = 20
_EVENTS_AT_ONCE = 50  # On SQLite a long read can hold up writers.


def earlier_links(changes: QuerySet[Change]) -> Iterator[tuple[int, str]]:
    """Yield an event's id and a `person_uid` for each entry that these changes removed or gave to another."""
    rare = changes.filter(row_count__gt=0).exclude(action__in=(Action.ADD_PLAYERS, Action.JOIN))
    linking = rare.alias(text=Cast("rows", TextField())).filter(text__contains='"person_uid"')
    for event, steps in linking.values_list("tournament", "rows"):
        for step in steps:
            if step["model"] in scrubbing.ENTRY_MODELS and (uid := (step["before"] or {}).get("person_uid")):
                yield event, uid


def with_texts(params: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """Return a stored message's values with each text changed, in the messages within it too."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return value | {"params": with_texts(value["params"], change)}
        return change(value) if isinstance(value, str) else value

    return {key: changed(value) for key, value in params.items()}


class Sought:
    """A person who is to be erased, with everyone merged with them."""

    def __init__(
        self, person: Person, ticked: Collection[str] = (), also_known_as: Collection[str] = ()
    ) -> None:
        self.person, self.ticked, self.alias = person, ticked, alias_for(person.uid)
        self.mentions: dict[Mention, set[str]] = {}  # Those met so far, with their fields.
        rows = dict(with_merged(person).values_list("uid", "name"))
        self.uids = set(rows)
        entered = [each.name for each in participants_of(person)]
        self.names = {*rows.values(), *entered, *also_known_as} - {self.alias}
        self._whole_names = {name for name in self.names if " " in name}
        others = Person.objects.filter(store=self.person.store_id, erased=False).exclude(uid__in=self.uids)
        self.namesakes = others.filter(search_name__in=set(map(fold, self.names)))
        self._shared_names = set(self.namesakes.values_list("name", flat=True))
        self.in_store = NameFinder(self.alias, self.names, self._shared_names, (), self.ticked, self.mentions)

    def events(self) -> list[int]:
        """Return the ids of the events that have or had an entry of theirs, or may name them."""
        events = Tournament.with_deleted.filter(store=self.person.store_id)
        found = set(entries_of(self.person).values_list("tournament", flat=True))
        with_texts = events.alias(table_text=Cast("prize_table", TextField()))
        described = with_texts.filter(self._naming("announcement", "prizes", "table_text"))
        found |= set(described.values_list("pk", flat=True))
        rest = sorted(set(events.values_list("pk", flat=True)) - found)
        texts = {f"{name}_text": Cast(name, TextField()) for name in ("message", "rows")}
        for start in range(0, len(rest), _EVENTS_AT_ONCE):
            changes = Change.objects.filter(tournament__in=rest[start : start + _EVENTS_AT_ONCE])
            naming = changes.alias(**texts).filter(self._naming("reason", *texts))
            found |= set(naming.values_list("tournament", flat=True).distinct())
            found |= {event for event, uid in earlier_links(changes) if uid in self.uids}
        return sorted(found)

    def _naming(self, *columns: str) -> Q:
        """Return a filter for text with one of their whole names, or JSON with any name as a value."""
        # SQLite ignores the case of ASCII only, and stores other letters in JSON as escapes.
        whole = {
            each for name in self._whole_names for each in (name, name.lower(), name.upper(), fold(name))
        }
        whole |= {json.dumps(name)[1:-1] for name in whole}
        values = {json.dumps(name, ensure_ascii=escaped) for name in self.names for escaped in (True, False)}
        needles = {each.lower() if each.isascii() else each for each in whole | values}
        tests = (Q(**{f"{column}__icontains": needle}) for column in columns for needle in needles)
        return Q(Q(pk=None), *tests, _connector=Q.OR)

    def in_event(
        self, event: Tournament, copies: Sequence[Tournament]
    ) -> tuple[scrubbing.Person, list[Entry]]:
        """Return what to scrub from an event and its retired copies, and their entries there."""
        entries = Entries(event, copies)
        own = [entry for entry in entries if entry.person_uid in self.uids] + self._unclaimed(entries)
        theirs = list({each.uid: each for entry in own for each in entries.same_person(entry.uid)}.values())
        mistaken = [entry for entry in entries if entry not in theirs and entry.person_uids & self.uids]
        names = self.names if theirs or mistaken else self._whole_names
        person = entries.person_of(theirs, self.alias, self.ticked, known_as=names, mistaken=mistaken)
        finder = person.finder
        finder.mentions = self.mentions
        if not (theirs or mistaken):  # They were never here, so a namesake may well be meant.
            finder.other_names = finder.names_in_use = {*finder.other_names, *self._shared_names}
        return person, theirs

    def _unclaimed(self, entries: Entries) -> list[Entry]:
        """Return the removed entries with their name that were never any regular's."""
        names = set(map(identity, self.names))
        alike = [entry for entry in entries.former() if identity(entry.name) in names]
        people = Person.objects.filter(store=self.person.store_id, uid__in=[e.person_uid for e in alike])
        known = set(people.values_list("uid", flat=True))
        return [entry for entry in alike if entry.person_uid not in known]

    def adjustments(self) -> Iterator[tuple[SeasonAdjustment, str]]:
        """Yield each adjustment of someone else whose reason has to change, with the new reason."""
        others = SeasonAdjustment.objects.filter(season__store=self.person.store_id)
        for adjustment in others.exclude(person__uid__in=self.uids):
            if (
                reason := self.in_store.in_typed(adjustment.reason, "adjustment_reason")
            ) != adjustment.reason:
                yield adjustment, reason

    def store_history(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yield the id of each entry in the store's history that has to change, with its new message."""
        changes = StoreChange.objects.filter(store=self.person.store_id)
        for pk, message in list(changes.values_list("pk", "message")):
            params = with_texts(message["params"], lambda text: self.in_store.in_typed(text, "message"))
            if params != message["params"]:
                yield pk, message | {"params": params}


@dataclass(frozen=True)
class ErasingPreview:
    uid: str
    name: str
    alias: str
    names: list[str]
    events: int
    mentions: list[Passage]
    namesakes: list[dict[str, Any]]  # Left alone.


def preview_erasing(person: Person) -> ErasingPreview:
    sought, changed = Sought(person), set()
    for pk in sought.events():
        if pk not in changed and (event := Tournament.with_deleted.filter(pk=pk).first()):
            copies = list(retired_copies(event))
            subject, _ = sought.in_event(event, copies)
            changed |= {each.pk for each in (event, *copies) if list(traces_of(each, subject))}
    # Each of these notes the mentions that it meets.
    sought.in_store.in_typed(person.store.announcement, "announcement")
    list(sought.adjustments())
    list(sought.store_history())
    found = passages(sought.mentions)
    names = sorted(sought.names)
    return ErasingPreview(
        person.uid, person.name, sought.alias, names, len(changed), found, _namesakes(sought)
    )


def _namesakes(sought: Sought) -> list[dict[str, Any]]:
    """Return the other regulars with one of their names, and such entries that are no regular's yet."""
    people = {each.main: None for each in sought.namesakes.select_related("merged_into")[:MOST_NAMESAKES]}
    found: list[dict[str, Any]] = [{"name": person.name, "person_uid": person.uid} for person in people]
    store = sought.person.store
    entries = Player.objects.filter(tournament__store=store, tournament__simulated=False)
    unknown: list[Participant] = []
    for rows in (entries.filter(members=None), TeamMember.objects.filter(player__in=entries)):
        alike = rows.filter(name__in=sought.names).exclude(person_uid__in=store.people.values("uid"))
        unknown += alike[:MOST_NAMESAKES]
    for entry in unknown[: MOST_NAMESAKES - len(found)]:
        event = entry.tournament
        place = {"event": event.pk, "event_name": event.name, "is_deleted": bool(event.deleted_at)}
        found.append({"name": entry.name, "player_uid": entry.uid, **place})
    return found
