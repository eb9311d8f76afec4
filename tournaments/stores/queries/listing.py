"""What a store's public page lists: only what its organizers chose to."""

from collections.abc import Iterable

from django.db.models import F, QuerySet

from tournaments.core.visibility import Viewer
from tournaments.models import Placement, Player, Season, Store, Tournament
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.stores.queries.days import dated_from_today

MOST_UPCOMING = 100
MOST_SEASONS = 20


def listed_events(store: Store) -> QuerySet[Tournament]:
    return store.tournaments.filter(listed=True, simulated=False)


def upcoming_events(store: Store) -> QuerySet[Tournament]:
    """Return the listed events that are today or later, soonest first, and then those with no date."""
    events = listed_events(store).filter(finished=False, archived=False)
    coming = events.filter(dated_from_today(events)) | events.filter(date=None)
    return coming.order_by(F("date").asc(nulls_last=True), F("start_time").asc(nulls_last=True), "pk")


def past_events(store: Store) -> QuerySet[Tournament]:
    return listed_events(store).filter(finished=True).order_by(F("date").desc(nulls_last=True), "-pk")


def listed_seasons(store: Store) -> QuerySet[Season]:
    return seasons_of(store).filter(listed=True)[:MOST_SEASONS]


def winners_of(events: Iterable[Tournament]) -> dict[int, list[str]]:
    """Return the names in first place by event id, for those of the events that show their standings."""
    shown = [event.pk for event in events if Viewer(event).sees_standings]
    first = Placement.objects.filter(results__in=shown, place=1)
    columns = ("results", "player_uid", "division", "results__has_winner", "results__unwon")
    won = {
        (event_id, uid): division
        for event_id, uid, division, has_winner, unwon in first.order_by("pk").values_list(*columns)
        if (division not in unwon if division else has_winner)
    }
    players = Player.objects.filter(tournament__in=shown, uid__in={uid for _, uid in won})
    names = {
        (event_id, uid): name
        for event_id, uid, name in players.values_list("tournament", "uid", "display_name")
    }
    winners: dict[int, list[str]] = {}
    for key, division in won.items():
        if key in names:
            winners.setdefault(key[0], []).append(f"{names[key]} ({division})" if division else names[key])
    return winners
