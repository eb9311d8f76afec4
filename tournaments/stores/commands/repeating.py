"""Repeating an event a week later, once or every week.

An event and its repeats share a `Series`, which is how a second press finds what the first one made.
"""

import datetime
import logging

from django.db.models import Q
from django.utils import timezone

from rulebook.advancing import as_planned
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import new_uid
from tournaments.core.editing import Edit
from tournaments.core.store_editing import StoreEdit, editing_store, locked_store
from tournaments.models import Account, Series, StaffMember, Tournament, Webhook
from tournaments.stores.queries.days import dated_from_today, day_of
from tournaments.stores.queries.events import find_event, has_round

logger = logging.getLogger(__name__)

_WEEK = datetime.timedelta(weeks=1)
_OVER_HALF_A_WEEK = datetime.timedelta(days=4)  # An event that was moved by less is still its week's.
_LAST_YEAR = 2999

_CARRIED = (
    "name",
    "announcement",
    "location",
    "host",
    "level",
    "language",
    "time_zone",
    "start_time",
    "fee",
    "prizes",
    "prize_table",
    "listed",
    "public_joining",
    "weight",
)
_OF_A_WEBHOOK = ("format", "url", "secret", "pairings", "results", "standings", "sends_hidden", "paused")


def repeat_event(actor: Account, tournament: Tournament) -> Tournament:
    """Return the event's repeat on the next such weekday that is not past, creating it if need be.

    It has all that the event has, but for its players and results.
    """
    with editing_store(actor, tournament.store, Right.RUN) as edit:
        source = find_event(edit.store, tournament.pk)
        series = _series_of(source)
        previous, day = _next_in(series, source)
        unfinished = series.tournaments.filter(finished=False, archived=False).exclude(pk=source.pk)
        that_week = Q(date__gt=day_of(previous), date__lt=day + _OVER_HALF_A_WEEK)
        made = unfinished.filter(that_week | Q(previous=previous))
        existing = made.filter(dated_from_today(made) | Q(date=None)).order_by("date", "pk").first()
        return existing or _copy(edit, source, series, previous, day)


def start_series(actor: Account, tournament: Tournament) -> None:
    """Have the event repeated every week. If none of its repeats is still to come, make the next one."""
    with editing_store(actor, tournament.store, Right.RUN) as edit:
        source = find_event(edit.store, tournament.pk)
        series = _series_of(source)
        if not series.running:
            series.running, series.made_until = True, None
            series.save()
            edit.record(Message(gettext_noop("Set “%(name)s” to repeat every week."), {"name": source.name}))
            _make_next(edit, series)


def stop_series(actor: Account, tournament: Tournament) -> None:
    """Make no more of the event's repeats. One that is already made stays."""
    with editing_store(actor, tournament.store, Right.RUN) as edit:
        source = find_event(edit.store, tournament.pk)
        if edit.store.series.filter(pk=source.series_id or 0, running=True).update(running=False):
            edit.record(Message(gettext_noop("Stopped repeating “%(name)s”."), {"name": source.name}))


def continue_series() -> None:
    """Give each running series its next event. Weeks that went by while the server was off are skipped."""
    coming = Tournament.objects.filter(series__running=True, finished=False)
    supplied = coming.filter(dated_from_today(coming)).values("series")
    for series in Series.objects.filter(running=True).exclude(pk__in=supplied).select_related("store"):
        try:
            with locked_store(series.store) as edit:
                series.refresh_from_db()
                if series.running:
                    _make_next(edit, series)
        except RuleError:
            logger.warning("Series %s has a date that cannot be repeated.", series.pk)


def _make_next(edit: StoreEdit, series: Series) -> None:
    events = series.tournaments.all()
    unfinished = events.filter(finished=False)
    if unfinished.filter(dated_from_today(unfinished)).exists():
        return
    last = (events.exclude(date=None).order_by("date", "pk").last(), events.filter(date=None).last())
    if (source := max(filter(None, last), key=day_of, default=None)) is None:
        series.running = False
        series.save(update_fields=["running"])
        edit.record(Message(gettext_noop("Stopped a weekly series, since all its events are deleted.")))
        return
    previous, day = _next_in(series, source, after=series.made_until)
    _copy(edit, source, series, previous, day)


def _series_of(source: Tournament) -> Series:
    """Return the event's series, starting one if need be. It is the store's, so no event's history has it."""
    if source.simulated:
        raise RuleError("demo", gettext_noop("A demo cannot be repeated. Start a new event instead."))
    if source.series is None:
        source.series = source.store.series.create(running=False)
        source.save(update_fields=["series"])
    return source.series


def _next_in(
    series: Series, source: Tournament, after: datetime.date | None = None
) -> tuple[Tournament, datetime.date]:
    """Return the event that the source's repeat follows, and its date. Weeks already played are passed."""
    first, today = day_of(source), timezone.localdate(timezone=source.zone)
    played = series.tournaments.filter(Q(finished=True) | (Q(date__lt=today) & has_round()), date__gt=first)
    previous = played.order_by("date", "pk").last() or source
    latest = max(day_of(previous), after or first)
    if latest.year > _LAST_YEAR:
        raise RuleError("odd_date", gettext_noop("Check the year of the event's date."))
    earliest = max(today, latest + _OVER_HALF_A_WEEK)
    return previous, earliest + (first - earliest) % _WEEK


def _copy(
    edit: StoreEdit, source: Tournament, series: Series, previous: Tournament, day: datetime.date
) -> Tournament:
    repeat = edit.store.tournaments.create(
        owner_id=edit.store.founder_id,
        uid=new_uid(),
        date=day,
        decklist_deadline=_moved_deadline(source, day),
        series=series,
        previous=_last_attended(previous),
        season=source.current_season,
        settings=as_planned(source.config).to_json(),
        **{name: getattr(source, name) for name in _CARRIED},
    )
    StaffMember.objects.bulk_create(
        StaffMember(tournament=repeat, name=member.name, role=member.role, account_id=member.account_id)
        for member in source.staff.exclude(account=None)
    )
    said = {"name": source.name, "date": day.isoformat()}
    Edit(edit.actor, repeat).record(Action.CREATE, Message(gettext_noop("Created the event as a repeat.")))
    _copy_webhooks(source, repeat)
    series.made_until = max(day, series.made_until or day)
    series.save(update_fields=["made_until"])
    edit.record(Message(gettext_noop("Repeated “%(name)s” on %(date)s."), said), season=repeat.season)
    return repeat


def _last_attended(event: Tournament) -> Tournament:
    """Look past a week in which nobody came, since its successor offers its players."""
    is_past = day_of(event) < timezone.localdate(timezone=event.zone)
    return event.previous if is_past and event.previous and not event.players.exists() else event


def _moved_deadline(source: Tournament, day: datetime.date) -> datetime.datetime | None:
    """Move the deadline with the date. Adding to a local time keeps its hour when the clocks change."""
    deadline = source.decklist_deadline
    return deadline and deadline.astimezone(source.zone) + (day - day_of(source))


def _copy_webhooks(source: Tournament, repeat: Tournament) -> None:
    """Go on telling the same channels. EDH_matchmaker's URL names one event, which a repeat would replace."""
    webhooks = source.webhooks.filter(from_environment=False, revoked=False)
    Webhook.objects.bulk_create(
        Webhook(tournament=repeat, **values)
        for values in webhooks.exclude(format=Webhook.Format.EDH_MATCHMAKER).values(*_OF_A_WEBHOOK)
    )
