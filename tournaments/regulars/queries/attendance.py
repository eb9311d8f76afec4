"""The events that people have an entry in, finished or not."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, Subquery

from tournaments.models import Participant, Person, Player, TeamMember
from tournaments.models.person import MAIN_ID
from tournaments.regulars.queries.lookups import entries_of, entries_under, people_behind

_EVENT_COLUMNS = ("store", "pk", "name", "date", "created_at")


class Attended(NamedTuple):
    date: datetime.date  # The event's, or else the day that it was created.
    pk: int
    name: str


def attendance_of(people: Sequence[Person], *, with_merged: bool = True) -> dict[int, list[Attended]]:
    """Return the undeleted events of each of one store's people, by their id, the latest first.

    With `with_merged`, those are people who are not merged, and the events of those merged into them count.
    """
    found: dict[int, set[Attended]] = {person.pk: set() for person in people}
    if not people:
        return {}
    store = people[0].store_id
    rows = Person.objects.filter(Q(pk__in=found) | Q(merged_into__in=found if with_merged else ()))
    own = Person.objects.filter(store=store, uid=OuterRef("person_uid"))
    owner = Subquery(own.values(owner=MAIN_ID if with_merged else F("pk")))
    entries, members = (
        model.objects.filter(person_uid__in=rows.values("uid"), **{f"{event}__deleted_at": None})
        .order_by()
        .values_list(owner, *(f"{event}__{column}" for column in _EVENT_COLUMNS))
        for model, event in ((Player, "tournament"), (TeamMember, "player__tournament"))
    )
    for person, event_store, pk, name, date, created_at in entries.union(members, all=True):
        # The store is compared here, so that the database starts from the people and not from its events.
        if event_store == store and person in found:
            found[person].add(Attended(date or created_at.date(), pk, name))
    return {pk: sorted(events, reverse=True) for pk, events in found.items()}


@dataclass(frozen=True)
class Past:
    """What the store knows of an entry's person besides that entry."""

    person: Person | None  # Whom it counts as. None until they have a row.
    event_ids: frozenset[int]  # Of their other events.

    @property
    def is_regular(self) -> bool:
        return bool(self.event_ids or (self.person and self.person.added_by_staff))

    @property
    def is_known(self) -> bool:
        """Whether there is more to them than a name, if only a phone that joined tonight."""
        return bool(self.event_ids or self.person)


def past_of(player: Participant) -> Past:
    store_id = player.tournament.store_id
    person = people_behind(store_id, [player]).get(player.person_uid)
    unstored = entries_under(store_id, [player.person_uid])
    entries = (entries_of(person) if person else unstored).filter(tournament__deleted_at=None)
    return Past(
        person, frozenset(entries.values_list("tournament", flat=True)) - {player.entry.tournament_id}
    )
