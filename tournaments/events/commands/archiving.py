"""Archiving events that were abandoned before round 1, and restoring them."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, locked
from tournaments.models import Account, Round, Tournament

IDLE_LIMIT = timedelta(days=30)


def _idle_events() -> QuerySet[Tournament]:
    quiet = Tournament.objects.filter(
        archived=False, frozen=False, active_at__lte=timezone.now() - IDLE_LIMIT
    )
    return quiet.exclude(pk__in=Round.objects.published().values("tournament"))


def _is_upcoming(tournament: Tournament) -> bool:
    return tournament.date is not None and tournament.date >= timezone.localdate(timezone=tournament.zone)


def archive_idle_events() -> None:
    for tournament in _idle_events():
        with locked(tournament) as edit:
            # Asked again under the lock: someone may have joined since.
            if _idle_events().filter(pk=tournament.pk).exists() and not _is_upcoming(edit.tournament):
                edit.update(edit.tournament, archived=True)
                template = gettext_noop("Archived the event after %(days)s days without activity.")
                edit.record(Action.ARCHIVE, Message(template, {"days": IDLE_LIMIT.days}), affects_play=False)


def restore_event(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.update(edit.tournament, archived=False):
            edit.record(Action.UNARCHIVE, Message(gettext_noop("Restored the event.")), affects_play=False)
