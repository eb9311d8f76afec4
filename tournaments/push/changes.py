"""Marks the subscriptions that a change may concern, inside the change's own transaction."""

import logging
from collections.abc import Sequence
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

from tournaments.core.signals import change_recorded
from tournaments.models import PushSubscription, Seat, Tournament
from tournaments.webhooks.changes import Step, effects_of

logger = logging.getLogger(__name__)

SEND_TASK = "tournaments.tasks.send_push"  # Queued by name, since sending imports this module.

_FOR_EVERYONE = {"announcement", "groupseat", "player", "teammember"}
_OF_PLAY = {"round", "pod", "seat", "mark", "report"}


@receiver(change_recorded)
def mark_concerned(tournament: Tournament, steps: Sequence[Step], **signal: Any) -> None:
    """For an event with no subscription, this is one query at most."""
    # A player who is removed may have been merged, which gives their phones another's place.
    models = {step["model"] for step in steps if step["model"] != "player" or step["after"] is None}
    subscriptions = PushSubscription.objects.filter(credential__in=tournament.credentials.all())
    if models.isdisjoint(_FOR_EVERYONE | _OF_PLAY) or not subscriptions.exists():
        return
    if models.isdisjoint(_FOR_EVERYONE):
        subscriptions = _concerned_by_play(subscriptions, tournament, steps)
    # One that waits for a retry keeps its time, since its service may have asked for the pause.
    due_at = Coalesce("due_at", Value(timezone.now()))
    if subscriptions.update(due_at=due_at, revision=tournament.revision + 1):
        transaction.on_commit(wake_sender, robust=True)


def _concerned_by_play(
    subscriptions: QuerySet[PushSubscription], tournament: Tournament, steps: Sequence[Step]
) -> QuerySet[PushSubscription]:
    # Enough for a round that is published or withdrawn, whose other rows are many.
    rounds = effects_of([step for step in steps if step["model"] == "round"])
    if rounds.published or rounds.withdrawn:
        return subscriptions
    effects, published = effects_of(steps), set(tournament.rounds.published().values_list("pk", flat=True))
    players: set[int | None] = {player for round_id, player in effects.marked if round_id in published}
    pods: set[int | None] = {*effects.reseated, *effects.decided}
    for step in steps:
        for values in filter(None, (step["before"], step["after"])):
            if step["model"] == "report":
                pods.add(values.get("pod_id"))
            elif step["model"] == "seat" and values.get("round_id") in (None, *published):
                # They may have left the table. An update notes only the columns that it changed.
                players.add(values.get("player_id"))
    seated = Seat.objects.filter(pod__in=pods - {None}, round__in=published).values("player")
    return subscriptions.filter(Q(credential__player__in=players - {None}) | Q(credential__player__in=seated))


def wake_sender() -> None:
    try:
        current_app.tasks[SEND_TASK].apply_async()
    except OperationalError:
        logger.warning("The broker is down. Push notifications will be queued again.")
