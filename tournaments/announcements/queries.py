"""Which announcement is showing, and the earlier ones."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import formats, timezone

from tournaments.models import Announcement, Tournament


def current_announcement(tournament: Tournament) -> Announcement | None:
    """Return the latest one, until it ends or is taken down. One that it replaced does not come back."""
    now = timezone.now()
    if tournament.announced_until is None or tournament.announced_until <= now:
        return None
    latest = tournament.announcements.order_by("pk").last()
    return latest if latest and not latest.taken_down and now < latest.ends_at else None


def announcements_of(tournament: Tournament, *, taken_down_too: bool = False) -> QuerySet[Announcement]:
    """Return them newest first. Only staff may read those that were taken down."""
    sent = tournament.announcements.order_by("-pk")
    return sent if taken_down_too else sent.filter(taken_down=False)


@dataclass(frozen=True, slots=True)
class Banner:
    """What an open page needs to show the current announcement, or to show none."""

    announcement: Announcement | None
    time: str = ""  # When it was sent, in the event's time zone and the reader's language.

    @classmethod
    def of(cls, tournament: Tournament, announcement: Announcement | None) -> "Banner":
        if announcement is None:
            return cls(None)
        return cls(announcement, formats.time_format(announcement.sent_at.astimezone(tournament.zone)))

    def to_json(self) -> dict[str, Any] | None:
        if (shown := self.announcement) is None:
            return None
        # Not the time at which it ends, since a phone's own time may be wrong.
        seconds_left = round((shown.ends_at - timezone.now()).total_seconds())
        return {"id": shown.pk, "text": shown.text, "time": self.time, "secondsLeft": seconds_left}
