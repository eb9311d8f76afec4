"""Starting the pods that are due: after every change to an open night, and when a hold runs out."""

import datetime
from contextlib import suppress
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from pairing.open_play import Floor
from rulebook.messages import gettext_noop
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, locked
from tournaments.core.errors import MissingError
from tournaments.core.lookups import find_players
from tournaments.core.signals import change_recorded, command_finished
from tournaments.models import Tournament
from tournaments.open_play.commands.storing import record_pod, store_pod
from tournaments.open_play.queries.night import open_phase, read_night

# After an undo the queue rests, or a pod would start again before staff could undo what led to it.
REST = datetime.timedelta(minutes=2)
_GOING_BACK = (Action.UNDO, Action.RESTORE)


@receiver(change_recorded)
def _look_again_later(tournament: Tournament, **signal: Any) -> None:
    """Any change may make a pod due, even one that comes through no command, as a hand-over does."""
    if tournament.queue_open:
        _set_due(tournament, timezone.now() + REST)


@receiver(command_finished)
def _follow_command(tournament: Tournament, **signal: Any) -> None:
    actions = tournament.changes.order_by("pk").values_list("action", flat=True)
    if tournament.queue_open and actions.last() not in _GOING_BACK:
        tournament.refresh_from_db()
        start_due_pods(Edit(None, tournament))


def start_due_pods(edit: Edit) -> None:
    """Start what the matchmaker proposes, each pod as a history entry, and note when to ask it again."""
    tournament, due = edit.tournament, None
    is_running = tournament.queue_open and not (
        tournament.finished or tournament.is_read_only or tournament.deleted_at
    )
    if is_running and (phase := open_phase(tournament)):
        night = read_night(tournament, phase)
        plan, floor = night.plan(timezone.now()), Floor(night.event, phase)
        for new in plan.pods:
            # In the last round that the event can store, an earlier pod may have taken the room.
            if floor.free_tables and all(map(floor.has_room_for, new.players)):
                players = find_players(tournament, new.players)
                pod = store_pod(edit, floor, players, new.bracket, new.reason)
                record_pod(edit, Action.START_POD, gettext_noop("Started a pod: %(names)s."), pod, players)
        if plan.next_change is not None:
            due = datetime.datetime.fromtimestamp(plan.next_change, datetime.UTC)
    _set_due(tournament, due)


def end_holds() -> None:
    """Look at each queue whose time has come. Pages are told even if no pod starts, since offers may."""
    now = timezone.now()
    for tournament in Tournament.objects.filter(queue_due_at__lte=now):
        with suppress(MissingError), locked(tournament, even_frozen=True) as edit:
            if edit.tournament.queue_due_at and edit.tournament.queue_due_at <= now:
                start_due_pods(edit)
                Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1)


def _set_due(tournament: Tournament, due: datetime.datetime | None) -> None:
    """It is no part of the event, so it stays out of the history."""
    tournament.queue_due_at = due
    tournament.save(update_fields=["queue_due_at"])
