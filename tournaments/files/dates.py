"""The date of an event whose file may not state one."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from django.utils import timezone

_YEAR = r"(20\d\d)"
_YEAR_FIRST = re.compile(
    rf"(?<!\d){_YEAR}(?:([-_. ])(\d\d?)\2(\d\d?)(?!\d)|(\d\d)(\d\d)(?=(?:\d{{6}})?(?!\d)))"
)
_YEAR_LAST = re.compile(rf"(?<!\d)(\d\d?)([-_./ ])(\d\d?)\2{_YEAR}(?!\d)")


class DateSource(StrEnum):
    FILE = "file"
    FILE_NAME = "file_name"
    EVENT_NAME = "event_name"
    CREATION = "creation"  # When the program that wrote the file created the event.
    STORE = "store"  # The event was here already, and had this date.
    NONE = "none"


@dataclass(frozen=True)
class Dated:
    date: datetime.date | None
    source: DateSource
    is_ambiguous: bool = False  # A name was passed over, since it can be read as several dates.

    @property
    def stated(self) -> datetime.date | None:
        """The date, if somebody wrote it down."""
        return None if self.source is DateSource.CREATION else self.date


def dates_in(name: str) -> set[datetime.date]:
    """Return every date that a name can be read as: 03-04-2026 is two."""
    readings = []
    for year, _, *parts in _YEAR_FIRST.findall(name):
        readings.append((year, *filter(None, parts)))
    for first, _, second, year in _YEAR_LAST.findall(name):
        readings += [(year, first, second), (year, second, first)]
    dates = set()
    for reading in readings:
        with suppress(ValueError):
            dates.add(datetime.date(*map(int, reading)))
    return dates


def date_of(
    own: datetime.date | None, file_name: str, event_name: str, created_at: datetime.datetime | None
) -> Dated:
    """Return the event's own date, or else the best that its file offers, in the active time zone."""
    if own:
        return Dated(own, DateSource.FILE)
    named = {DateSource.FILE_NAME: dates_in(file_name), DateSource.EVENT_NAME: dates_in(event_name)}
    for source, dates in named.items():
        if len(dates) == 1:
            return Dated(min(dates), source)
    is_ambiguous = any(named.values())
    if created_at:
        with suppress(OverflowError):
            return Dated(timezone.localdate(created_at), DateSource.CREATION, is_ambiguous)
    return Dated(None, DateSource.NONE, is_ambiguous)
