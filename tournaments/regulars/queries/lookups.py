"""Finding a person, and the entries that are theirs."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Participant, Person, Player, Store, TeamMember


def regulars_of(store: Store) -> QuerySet[Person]:
    """Return the store's people, without those who are merged into another or erased."""
    return store.people.filter(merged_into=None, erased=False)


def _no_such_person() -> MissingError:
    return MissingError("no_such_person", gettext_noop("That person is not among this store's regulars."))


def find_person(store: Store, uid: str) -> Person:
    """Return the person with this UID, who may be merged into another."""
    person = store.people.select_related("merged_into").filter(uid=uid).first() if uid.isprintable() else None
    if person is None:
        raise _no_such_person()
    return person


def find_regular(store: Store, uid: str) -> Person:
    """Return whom the person with this UID counts as. Someone who has been erased is not found."""
    person = find_person(store, uid).main
    if person.erased:
        raise _no_such_person()
    return person


def with_merged(person: Person) -> QuerySet[Person]:
    """Return everyone who counts as this person."""
    main = person.merged_into_id or person.pk
    return Person.objects.filter(Q(pk=main) | Q(merged_into=main))


def entries_of(person: Person) -> QuerySet[Player]:
    """Return the person's entries and teams in all the store's events, deleted ones included."""
    return entries_under(person.store_id, with_merged(person).values("uid"))


def entries_under(store_id: int, person_uids: Iterable[Any]) -> QuerySet[Player]:
    own = Player.objects.filter(person_uid__in=person_uids).values("pk")
    teams = TeamMember.objects.filter(person_uid__in=person_uids).order_by().values("player")
    return Player.objects.filter(tournament__store=store_id, pk__in=own.union(teams))


def participants_of(person: Person, entries: QuerySet[Player] | None = None) -> list[Participant]:
    """Return the person as they are in each of their entries, or of these: the player, or a team's member."""
    uids, entries = with_merged(person).values("uid"), entries_of(person) if entries is None else entries
    members = TeamMember.objects.filter(player__in=entries, person_uid__in=uids)
    return [
        *entries.filter(person_uid__in=uids).order_by("pk"),
        *members.select_related("player").order_by("pk"),
    ]


def people_behind(store_id: int, players: Iterable[Participant]) -> dict[str, Person]:
    """Return whom each entry counts as, by `person_uid`. One whose person has no row yet is left out."""
    people = Person.objects.filter(store=store_id, uid__in=[player.person_uid for player in players])
    return {person.uid: person.main for person in people.select_related("merged_into")}
