"""Which day it is for an event. Each goes by its own time zone."""

import datetime
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.models import Tournament

# Friday night is still Friday's until this hour on Saturday.
NIGHT_ENDS = datetime.time(5)


def playing_day(zone: ZoneInfo, moment: datetime.datetime | None = None) -> datetime.date:
    """Return the date of the evening that a moment belongs to, by default the present one."""
    local = timezone.localtime(moment, zone)
    return local.date() - datetime.timedelta(days=local.time() < NIGHT_ENDS)


def day_of(tournament: Tournament) -> datetime.date:
    """Return the event's date, or else the day that it was created."""
    try:
        return tournament.date or timezone.localdate(tournament.created_at, tournament.zone)
    except OverflowError:  # Some programs write the year 1 into a file for "no time".
        return tournament.created_at.date()


def dated_from_today(events: QuerySet[Tournament]) -> Q:
    """Return the condition that one of these events has a date which is not past."""
    condition = Q(pk__in=[])
    for name in events.values_list("time_zone", flat=True).distinct():
        condition |= Q(time_zone=name, date__gte=playing_day(ZoneInfo(name)))
    return condition


def is_today(tournament: Tournament) -> bool:
    """Return whether the event is today's, which a night's is from the evening before until its morning."""
    today, tonight = timezone.localdate(timezone=tournament.zone), playing_day(tournament.zone)
    if tournament.date is None:
        return day_of(tournament) >= tonight
    starts_at_night = tournament.start_time is not None and tournament.start_time < NIGHT_ENDS
    return tournament.date in (today, tonight) or (starts_at_night and (tournament.date - tonight).days == 1)
