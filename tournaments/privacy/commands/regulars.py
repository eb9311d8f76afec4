"""What anonymising and erasing do to a store's `Person` rows.

An event's lock may be held here, so nothing takes the store's.
"""

from collections.abc import Collection, Sequence

from django.db.models import Exists, OuterRef, Q

from rulebook.names import fold
from tournaments.core.limits import length_of
from tournaments.models import (
    Person,
    PersonCredential,
    PersonRecord,
    Placement,
    Player,
    Rating,
    SeasonAdjustment,
    SeasonRow,
    TeamMember,
    Tournament,
)
from tournaments.models.person import MAIN_ID
from tournaments.privacy.queries.people import Entry
from tournaments.privacy.queries.regulars import earlier_links, with_texts
from tournaments.regulars.queries.lookups import participants_of, with_merged
from tournaments.teams.queries.lineups import people_in


def put_under_alias(person: Person, alias: str) -> None:
    """Leave nothing of a person, or of those merged with them, but rows that hold their results together."""
    everyone = with_merged(person)
    for model in (PersonCredential, PersonRecord, Rating):
        model.objects.filter(person__in=everyone).delete()
    for adjustment in SeasonAdjustment.objects.filter(person__in=everyone):
        reword(adjustment, "")
    everyone.update(name=alias, search_name=fold(alias), email="", phone="", publisher_id="", erased=True)


def reword(adjustment: SeasonAdjustment, reason: str) -> None:
    """Change an adjustment's reason, and its copy in the table, which a recount would change only later."""
    old, new = adjustment.reason, reason[: length_of(SeasonAdjustment, "reason")]
    SeasonAdjustment.objects.filter(pk=adjustment.pk).update(reason=new)
    for row in SeasonRow.objects.filter(season=adjustment.season_id):
        extras = [
            [*part[:-1], with_texts(part[-1], lambda text: new if text == old else text)]
            for part in row.data["extras"]
        ]
        if extras != row.data["extras"]:
            SeasonRow.objects.filter(pk=row.pk).update(data=row.data | {"extras": extras})


def forget_strays(
    events: Sequence[Tournament], entries: Collection[Entry], uids: Collection[str], alias: str
) -> None:
    """Put under the alias those of the people with `uids` who have no entry but `entries`, of `events`."""
    for person in Person.objects.filter(store=events[0].store_id, uid__in=uids, erased=False):
        here = {(event.pk, entry.uid) for event in events for entry in entries}
        if all((each.entry.tournament_id, each.uid) in here for each in participants_of(person)):
            put_under_alias(person, alias)


def unlink(event: Tournament, copies: Sequence[Tournament], entries: Sequence[Entry], alias: str) -> str:
    """Part entries that are being anonymised from any named person, and return their new `person_uid`."""
    events = [event, *copies]
    uids, players = {entry.person_uid for entry in entries}, Player.objects.filter(tournament__in=events)
    for rows in (players, TeamMember.objects.filter(player__in=players)):
        uids |= set(
            rows.filter(uid__in=[entry.uid for entry in entries]).values_list("person_uid", flat=True)
        )
    forget_strays(events, entries, uids, alias)
    people = Person.objects.filter(store=event.store_id)
    if people.filter(uid=entries[0].person_uid, erased=True).exists():
        return entries[0].person_uid  # So that no table moves.
    nobody = Person(store_id=event.store_id, name=alias, search_name=fold(alias), erased=True)
    if not event.simulated:  # With no row, the next recount would make the alias a regular.
        nobody.save()
        placements = Placement.objects.filter(results__tournament__in=events)
        theirs = [entry.uid for entry in entries]
        placements.filter(Q(player_uid__in=theirs) | Q(member_uid__in=theirs)).update(person=nobody)
    return nobody.uid


def delete_people_with(event: Tournament) -> bool:
    """Delete the people whom the store knows only from this event, and return whether there were any."""
    people = Person.objects.filter(store=event.store_id)
    earlier = {uid for _, uid in earlier_links(event.changes.all())}
    entered = people.filter(people_in(event) | Q(uid__in=earlier)).values(main=MAIN_ID)
    everyone = people.filter(Q(pk__in=entered) | Q(merged_into__in=entered))
    elsewhere = Player.objects.filter(person_uid=OuterRef("uid"), tournament__store=event.store_id)
    in_teams = TeamMember.objects.filter(person_uid=OuterRef("uid"), player__tournament__store=event.store_id)
    known = everyone.filter(
        Exists(elsewhere.exclude(tournament=event))
        | Exists(in_teams.exclude(player__tournament=event))
        | Exists(SeasonAdjustment.objects.filter(person=OuterRef("pk")))
        | Q(added_by_staff=True, erased=False)
    ).values(main=MAIN_ID)
    deleted, _ = everyone.exclude(pk__in=known).exclude(merged_into__in=known).delete()
    return bool(deleted)
