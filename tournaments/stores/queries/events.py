"""A store's events, as its members and its counter see them. No query reads more as the past grows."""

from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Player, Round, Store, Tournament
from tournaments.stores.queries.days import dated_from_today, day_of, is_today

RECENT_EVENTS = 8
LEFT_ALONE = timedelta(days=1)  # With no change for this long, an event is no longer being played.


def find_event(store: Store, event_id: int) -> Tournament:
    tournament = store.tournaments.filter(pk=event_id).first()
    if tournament is None:
        raise MissingError("no_such_event", gettext_noop("This store has no such event."))
    return tournament


def has_round() -> Exists:
    return Exists(Round.objects.published().filter(tournament=OuterRef("pk")))


def unfinished(store: Store) -> QuerySet[Tournament]:
    return store.tournaments.filter(finished=False, archived=False, frozen=False, simulated=False)


def with_progress(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Add each event's `player_count` and latest `round_number`."""
    latest = Round.objects.published().filter(tournament=OuterRef("pk")).reverse().values("number")[:1]
    entered = Player.objects.filter(tournament=OuterRef("pk")).exclude(status=Player.Status.WAITLISTED)
    count = entered.order_by().values("tournament").annotate(count=Count("pk")).values("count")
    return events.annotate(player_count=Coalesce(Subquery(count), 0), round_number=Subquery(latest))


def open_and_overdue(store: Store) -> tuple[QuerySet[Tournament], QuerySet[Tournament]]:
    """Return the events that are on or to come, soonest first, and the past ones that nobody finished.

    One with no date is past once it has begun and has been left alone for a day.
    """
    events = unfinished(store)
    is_live = ~has_round() | Q(active_at__gt=timezone.now() - LEFT_ALONE)
    is_open = dated_from_today(events) | (Q(date=None) & is_live)
    shown = with_progress(events).select_related("series")
    return (
        shown.filter(is_open).order_by(F("date").asc(nulls_first=True), "start_time", "pk"),
        shown.exclude(is_open).order_by(has_round().desc(), F("date").desc(nulls_last=True), "-pk"),
    )


def recently_finished(store: Store) -> list[Tournament]:
    """Return the latest finished events. Dated and undated ones are read apart, each off the index."""
    events = with_progress(store.tournaments.filter(finished=True, simulated=False)).select_related("series")
    dated = events.exclude(date=None).order_by("-date", "-pk")[:RECENT_EVENTS]
    undated = events.filter(date=None).order_by("-pk")[:RECENT_EVENTS]
    return sorted((*dated, *undated), key=lambda event: (day_of(event), event.pk))[::-1][:RECENT_EVENTS]


def todays_events(store: Store) -> list[Tournament]:
    """Return what the counter's code leads to, by start time. Some may have closed joining."""
    now, margin = timezone.now(), timedelta(days=2)  # Wider than any time zone and night.
    dated = Q(date__range=((now - margin).date(), (now + margin).date()))
    near = unfinished(store).filter(dated | Q(date=None, created_at__gt=now - margin))
    return list(filter(is_today, near.order_by("date", "start_time", "pk")))
