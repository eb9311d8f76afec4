"""Background work, and how it is queued: at most one job per answer, however many results arrive."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django import db
from django.db.models import F, Q
from django.utils import timezone
from kombu.exceptions import OperationalError

from tournaments import computing, ready_dumps
from tournaments.models import Computation, Delivery, SentForm, Tournament, Webhook
from tournaments.models.computation import LATEST

logger = logging.getLogger(__name__)

# A job that has shown no sign of life for this long is taken for lost. So is one from the future, which a
# restore on another computer brings, or a clock that is set back.
CLAIM_LIFETIME = timedelta(seconds=15)
WEBHOOK_LOOKAHEAD = timedelta(seconds=30)  # Until `resume_webhooks` next runs.


def _not_before(moment: datetime | None) -> dict[str, Any]:
    return {"eta": moment if moment and moment > timezone.now() else None}


def is_on_its_way(computation: Computation) -> bool:
    return bool(computation.claimed_at and abs(timezone.now() - computation.claimed_at) < CLAIM_LIFETIME)


def queue(computation: Computation) -> None:
    """Start a job unless one is on its way. That one looks again when it ends, so nothing is missed."""
    if is_on_its_way(computation):
        return
    now = timezone.now()
    unclaimed = ~Q(claimed_at__range=(now - CLAIM_LIFETIME, now + CLAIM_LIFETIME))
    rests_until = min(computation.rests_until or now, now + computing.LONGEST_REST)
    try:
        if Computation.objects.filter(unclaimed, pk=computation.pk).update(claimed_at=now):
            compute.apply_async((computation.pk,), **_not_before(rests_until))
    except OperationalError:
        # Keeping the claim spares the next requests the same wait.
        logger.warning("The broker is down. Computation %s will be queued again.", computation.pk)
    except db.OperationalError as error:
        # On a full disk, the page that asked can still show the answer that there is.
        logger.warning("Computation %s could not be claimed: %s.", computation.pk, error)


def queue_standings(tournament_id: int) -> None:
    queue(Computation.objects.find(tournament_id, Computation.Kind.STANDINGS))


def _queue_if_stale(condition: Q) -> None:
    stale = Computation.objects.filter(condition, revision__lt=F("tournament__play_revision"))
    for computation in stale:
        queue(computation)


@shared_task
def compute(computation_id: int) -> None:
    computing.refresh(computation_id)
    _queue_if_stale(Q(pk=computation_id))


def queue_dump(tournament_id: int) -> None:
    with suppress(OperationalError):  # With no broker, publishing makes its own.
        prepare_dump.delay(tournament_id)


@shared_task
def prepare_dump(tournament_id: int) -> None:
    for tournament in Tournament.objects.filter(pk=tournament_id, rounds__draft=True):
        ready_dumps.prepare(tournament)


@shared_task
def refresh_stale_standings() -> None:
    """Repairs lost jobs in events that nobody is looking at."""
    _queue_if_stale(Q(kind=Computation.Kind.STANDINGS, as_of=LATEST))


def wake_webhook(webhook_id: int, *, again: bool = False) -> None:
    """Queue a job for when its next message is due. Unless `again`, one that is on its way is trusted."""
    delivery = Delivery.objects.filter(webhook=webhook_id).next_in_line()
    if delivery is None:
        return
    at = max(delivery.due_at, timezone.now())
    row = Webhook.objects.sending().filter(pk=webhook_id)
    if (row if again else row.filter(Q(wake_at=None) | Q(wake_at__gt=at))).update(wake_at=at):
        try:
            send_webhook.apply_async((webhook_id,), queue="webhooks", **_not_before(at))
        except OperationalError:
            logger.warning("The broker is down. Webhook %s will be queued again.", webhook_id)


@shared_task
def send_webhook(webhook_id: int) -> None:
    from tournaments.webhooks import sending  # Not above: it reads standings, which this module queues.

    if sending.take_turn(webhook_id):
        wake_webhook(webhook_id, again=True)


@shared_task
def resume_webhooks() -> None:
    """Repairs the jobs that a restart or the broker lost, or that a clock set back has put off."""
    now, in_line = timezone.now(), Delivery.objects.filter(state__in=Delivery.OPEN)
    if (from_the_future := in_line.filter(created_at__gt=now + WEBHOOK_LOOKAHEAD)).exists():
        from_the_future.update(created_at=now, due_at=now)
    due = in_line.filter(due_at__lte=now + WEBHOOK_LOOKAHEAD)
    for webhook_id in (
        Webhook.objects.sending().filter(pk__in=due.values("webhook")).values_list("pk", flat=True)
    ):
        wake_webhook(webhook_id, again=True)


@shared_task
def archive_idle_events() -> None:
    from tournaments.commands import archiving  # Not above: commands import this module to queue standings.

    archiving.archive_idle_events()


@shared_task
def purge_deleted_events() -> None:
    from tournaments.commands import deleting  # Not above, for the same reason.

    deleting.purge_deleted_events()


@shared_task
def purge_sent_forms() -> None:
    SentForm.objects.purge()
