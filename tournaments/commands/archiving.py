"""Putting abandoned registrations out of the way, and bringing them back."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import editing, locked
from tournaments.models import Account, Round, Tournament

IDLE_LIMIT = timedelta(days=30)


def _idle() -> QuerySet[Tournament]:
    quiet = Tournament.objects.filter(
        archived=False, frozen=False, active_at__lte=timezone.now() - IDLE_LIMIT
    )
    return quiet.exclude(pk__in=Round.objects.published().values("tournament"))


def _is_ahead(tournament: Tournament) -> bool:
    return tournament.date is not None and tournament.date >= timezone.localdate(timezone=tournament.zone)


def archive_idle_events() -> None:
    for tournament in _idle():
        with locked(tournament) as edit:
            # Asked again under the lock: someone may have joined since.
            if _idle().filter(pk=tournament.pk).exists() and not _is_ahead(edit.tournament):
                edit.update(edit.tournament, archived=True)
                template = gettext_noop("Archived the event after %(days)s days without activity.")
                edit.record("archive", Message(template, {"days": IDLE_LIMIT.days}), affects_play=False)


def restore_event(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.update(edit.tournament, archived=False):
            edit.record("restore", Message(gettext_noop("Restored the event.")), affects_play=False)
