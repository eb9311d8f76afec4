"""The divisions that a regular has played in."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from tournaments.models import FinalResults, Person, Placement, Player, Tournament
from tournaments.models.person import MAIN_ID
from tournaments.regulars.queries.lookups import with_merged


def last_divisions(tournament: Tournament, person_uids: Collection[str]) -> dict[str, str]:
    """Return, by person, their latest division among those that this event has too."""
    if not (person_uids and (names := tournament.division_names)):
        return {}
    people = Person.objects.filter(store=tournament.store_id)
    asked = dict(people.filter(uid__in=person_uids).values_list("uid", MAIN_ID))
    same = people.filter(Q(pk__in=asked.values()) | Q(merged_into__in=asked.values()))
    main_of = dict(same.values_list("uid", MAIN_ID))
    entries = Player.objects.filter(
        tournament__store=tournament.store_id,
        tournament__deleted_at=None,
        person_uid__in=main_of,
        division__in=names,
    )
    in_order = entries.order_by("tournament__created_at", "pk").values_list("person_uid", "division")
    latest = {main_of[uid]: division for uid, division in in_order}
    return {uid: latest[main] for uid, main in asked.items() if main in latest}


def divisions_played(person: Person, events: Iterable[FinalResults]) -> dict[int, str]:
    """Return the person's division in each of these events that had several, by the event's id."""
    divided = [results.pk for results in events if results.division_sizes]
    own = Placement.objects.filter(results__in=divided, person__in=with_merged(person))
    return dict(own.order_by("-place").values_list("results", "division"))
