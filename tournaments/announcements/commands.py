"""Sending an announcement, and taking one down."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.announcements.queries import current_announcement
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_archived
from tournaments.core.errors import MissingError
from tournaments.core.limits import check_fields
from tournaments.models import Account, Announcement, Tournament
from tournaments.models.announcement import USUAL_MINUTES

REPEAT_WINDOW = timedelta(seconds=30)  # The same again within it is a second tap, and after it a reminder.


def announce(actor: Account, tournament: Tournament, text: str, minutes: int = USUAL_MINUTES) -> Announcement:
    """Show the text to the room for so many minutes, in place of any other. A finished event can, too."""
    text = " ".join(text.split())
    check_fields(Announcement, text=text, minutes=minutes)
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        showing = current_announcement(edit.tournament)
        is_recent = showing and timezone.now() - showing.sent_at < REPEAT_WINDOW
        if showing and is_recent and (showing.text, showing.minutes) == (text, minutes):
            return showing
        announcement = Announcement(tournament=edit.tournament, text=text, minutes=minutes)
        edit.add([announcement])
        _extend_to(edit.tournament, announcement)
        message = Message(gettext_noop("Announced: “%(announcement)s”"), {"announcement": text})
        edit.record(Action.ANNOUNCE, message, affects_play=False)
        return announcement


def take_down(actor: Account, tournament: Tournament, announcement_id: int) -> None:
    """Take an announcement off every screen, and out of the list that players read."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        announcement = edit.tournament.announcements.filter(pk=announcement_id).first()
        if announcement is None:
            raise MissingError("no_such_announcement", gettext_noop("This event has no such announcement."))
        if edit.update(announcement, taken_down=True):
            template = gettext_noop("Took down the announcement “%(announcement)s”")
            message = Message(template, {"announcement": announcement.text})
            edit.record(Action.TAKE_DOWN_ANNOUNCEMENT, message, affects_play=False)


def resume_announcements(tournament: Tournament, age: timedelta) -> None:
    """Carry on with those of an event that has just arrived in a file of this age."""
    if age < timedelta(0):  # This computer's time is behind, so one would show for that much longer.
        tournament.announcements.update(sent_at=F("sent_at") + age)
    if latest := tournament.announcements.order_by("pk").last():
        _extend_to(tournament, latest)


def _extend_to(tournament: Tournament, announcement: Announcement) -> None:
    """Move `announced_until` forward. It is outside the history, so that no undo has to mind it."""
    tournament.announced_until = max(announcement.ends_at, tournament.announced_until or announcement.ends_at)
    tournament.save(update_fields=["announced_until"])
