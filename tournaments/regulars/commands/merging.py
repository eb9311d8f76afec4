"""Saying that several people are one, and taking it back. No entry moves, so a split loses nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.errors import ConflictError
from tournaments.core.store_editing import StoreEdit, editing_store
from tournaments.models import Account, Person, Store
from tournaments.regulars.queries.attendance import attendance_of
from tournaments.regulars.queries.lookups import find_person


def merge_people(actor: Account, store: Store, duplicate_uid: str, into_uid: str) -> Person:
    """Count one person as another from now on, and return the one who remains."""
    with editing_store(actor, store, Right.RUN) as edit:
        return merge(edit, [find_person(store, duplicate_uid)], find_person(store, into_uid))


def merge_into_senior(edit: StoreEdit, *people: Person) -> Person:
    """Merge people so that whoever has the longest past keeps their name and their page."""
    mains = _current_mains(edit.store, people)
    events = attendance_of(mains)
    # One event is no past: a newcomer has tonight's.
    senior = max(mains, key=lambda each: (max(1, len(events[each.pk])), each.added_by_staff, -each.pk))
    return merge(edit, mains, senior)


def merge(edit: StoreEdit, duplicates: Iterable[Person], into: Person) -> Person:
    """Merge people into one, each with those merged into them before. The caller has checked the right."""
    (main,) = _current_mains(edit.store, [into])
    others = [person for person in _current_mains(edit.store, duplicates) if person != main]
    if not others:
        return main
    _refuse_if_they_met([main, *others])
    ids = [person.pk for person in others]
    Person.objects.filter(pk__in=ids).update(merged_through=main)
    Person.objects.filter(Q(pk__in=ids) | Q(merged_into__in=ids)).update(merged_into=main)
    if len(others) == 1:
        message = Message(gettext_noop("Merged %(other)s into %(person)s."))
    else:
        message = Message(gettext_noop("Merged %(count)s namesakes into %(person)s."), {"count": len(others)})
    edit.record(message, person=main, other=others[0], affects_results=True)
    return main


def _current_mains(store: Store, people: Iterable[Person]) -> list[Person]:
    """Read again whom these people count as, and lock them: an event's command holds no store's lock."""
    ids = {person.pk for person in people}
    locked = store.people.select_for_update(of=["self"], no_key=True)
    rows = list(locked.filter(pk__in=ids).select_related("merged_into").order_by("pk"))
    if len(rows) < len(ids) or any(row.erased for row in rows):
        raise ConflictError("erased", gettext_noop("Someone who has been erased cannot be merged."))
    return list(dict.fromkeys(row.main for row in rows))


def _refuse_if_they_met(people: Sequence[Person]) -> None:
    attendance = attendance_of(people)
    seen: dict[int, Person] = {}
    for person in people:
        for event in attendance[person.pk]:
            if seen.setdefault(event.pk, person) != person:
                raise ConflictError(
                    "same_event",
                    gettext_noop(
                        "%(first)s and %(second)s each have an entry in “%(event)s”, so they were not "
                        "merged. If one person entered twice, merge the entries there, under “Put it right”."
                    ),
                    first=str(seen[event.pk]),
                    second=str(person),
                    event=event.name,
                )


def split_person(actor: Account, store: Store, uid: str) -> Person:
    """Take back a person's merge. Those who were merged into them before it go with them."""
    with editing_store(actor, store, Right.RUN) as edit:
        person = find_person(store, uid)
        if person.erased:
            raise ConflictError("erased", gettext_noop("Someone who has been erased cannot be split."))
        if person.merged_into is None:
            raise ConflictError(
                "not_merged", gettext_noop("%(name)s is not merged into anyone."), name=str(person)
            )
        split(edit, person)
        return person


def split(edit: StoreEdit, person: Person) -> None:
    main = person.main
    Person.objects.filter(pk__in=_merged_through(person, main)).update(merged_into=person)
    person.merged_into = person.merged_through = None
    person.save(update_fields=["merged_into", "merged_through"])
    message = Message(gettext_noop("Split %(other)s from %(person)s."))
    edit.record(message, person=main, other=person, affects_results=True)


def _merged_through(person: Person, main: Person) -> list[int]:
    """Return the ids of those who came to `main` by way of `person`, however many merges ago."""
    brought = defaultdict(list)
    for pk, through in main.merged.values_list("pk", "merged_through"):
        brought[through].append(pk)
    found = list(brought[person.pk])
    for pk in found:  # The list grows as it is read.
        found += brought[pk]
    return found
