"""A store's listed events as an iCalendar feed."""

import datetime
import re
from collections.abc import Callable

import icalendar
from django.utils import timezone

from tournaments.events.queries.about import planned_minutes
from tournaments.models import Store, Tournament
from tournaments.stores.queries.listing import MOST_UPCOMING, listed_events

_PAST = datetime.timedelta(days=90)
_MOST_PAST = 50
_FUTURE = datetime.timedelta(days=730)
_UNPLANNED_MINUTES = 180
_CONTROLS = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]")


class _Text(icalendar.vText):
    """A user's text. The library would write its control characters, and take its `\\N` for a line break."""

    def to_ical(self) -> bytes:
        parts = _CONTROLS.sub(" ", self).split("\\")
        return rb"\\".join(icalendar.vText(part).to_ical() for part in parts)


def calendar_of(store: Store, absolute_url: Callable[[str], str]) -> bytes:
    """Return the feed. Times are in UTC, which every calendar shows in its reader's own zone."""
    today = timezone.localdate(timezone=store.zone)
    events = listed_events(store).filter(archived=False)
    past = events.filter(date__gte=today - _PAST, date__lt=today).order_by("-date", "-pk")[:_MOST_PAST]
    coming = events.filter(date__range=(today, today + _FUTURE)).order_by("date", "pk")[:MOST_UPCOMING]
    feed = icalendar.Calendar()
    feed.add("version", "2.0")
    feed.add("prodid", "-//Podium//Events//EN")
    for name in ("name", "x-wr-calname"):
        feed.add(name, _Text(store.name))
    for event in (*reversed(past), *coming):
        feed.add_component(_entry(event, store, absolute_url(event.get_absolute_url())))
    if not feed.subcomponents:  # RFC 5545 allows no calendar without one.
        feed.add_component(icalendar.Timezone.from_tzid("UTC"))
    return bytes(feed.to_ical())


def _entry(event: Tournament, store: Store, url: str) -> icalendar.Event:
    assert event.date
    entry = icalendar.Event()
    entry.add("uid", event.uid)
    entry.add("dtstamp", event.active_at)
    entry.add("sequence", event.revision)
    entry.add("summary", _Text(event.name))
    entry.add("categories", _Text(event.game_name))
    entry.add("url", url)
    entry.add("description", _Text(f"{event.announcement}\n\n{url}".strip()))
    if location := event.location or store.location:
        entry.add("location", _Text(location))
    if event.start_time is None:
        entry.add("dtstart", event.date)
        entry.add("dtend", event.date + datetime.timedelta(days=1))
    else:
        start = datetime.datetime.combine(event.date, event.start_time, event.zone).astimezone(datetime.UTC)
        entry.add("dtstart", start)
        entry.add(
            "dtend", start + datetime.timedelta(minutes=planned_minutes(event.config) or _UNPLANNED_MINUTES)
        )
    return entry
