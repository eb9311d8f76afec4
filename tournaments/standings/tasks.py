"""Queues the maths: one job for each computation however many results arrive, and live standings first."""

import logging
from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django import db
from django.db import transaction
from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

from tournaments.core.queueing import not_before, queue_on_commit, short_busy_timeout
from tournaments.core.signals import change_recorded
from tournaments.models import Computation, Tournament
from tournaments.models.computation import LATEST
from tournaments.standings import computing

logger = logging.getLogger(__name__)

# A job that has shown no sign of life for this long is taken for lost. So is one from the future, which a
# restore on another computer brings, or a clock that is set back.
CLAIM_LIFETIME = timedelta(seconds=15)
SLOW_QUEUE = "celery"  # For odds and old rounds. The settings route live standings to a queue of their own.
_LIVE = Q(kind=Computation.Kind.STANDINGS, as_of=LATEST)


def is_on_its_way(computation: Computation) -> bool:
    return bool(computation.claimed_at and abs(timezone.now() - computation.claimed_at) < CLAIM_LIFETIME)


def queue(computation: Computation, *, for_reader: bool = False) -> None:
    """Start a job for the computation, unless one is on its way."""
    if is_on_its_way(computation):
        return
    now = timezone.now()
    options = not_before(min(computation.rests_until or now, now + computing.LONGEST_REST))
    try:
        if computation.is_live and _claim(computation, now, briefly=for_reader):
            compute.apply_async((computation.pk,), **options)
        elif not computation.is_live and _claim_in_turn(computation, now):
            compute.apply_async((computation.pk,), queue=SLOW_QUEUE, **options)
    except OperationalError:
        # Keeping the claim spares the next requests the same wait.
        logger.warning("The broker is down. Computation %s will be queued again.", computation.pk)
    except db.OperationalError as error:
        # On a full disk or a busy SQLite, the page that asked can still show the value that is stored.
        logger.warning("Computation %s could not be claimed: %s.", computation.pk, error)


def _claimed(now: datetime) -> Q:
    return Q(claimed_at__range=(now - CLAIM_LIFETIME, now + CLAIM_LIFETIME))


def _claim(computation: Computation, now: datetime, *, briefly: bool = False) -> bool:
    with short_busy_timeout() if briefly else nullcontext():
        return bool(Computation.objects.filter(~_claimed(now), pk=computation.pk).update(claimed_at=now))


def _claim_in_turn(computation: Computation, now: datetime) -> bool:
    """Claim a job for odds or an old round, unless the event has one, so it cannot take every worker.

    The end of that job moves the event's revision, so a page that is turned away here asks again.
    """
    others = Computation.objects.filter(~_LIVE, _claimed(now), tournament=computation.tournament_id)
    if others.exists():
        return False
    live = Computation.objects.find(computation.tournament_id, Computation.Kind.STANDINGS)
    with transaction.atomic():
        # This row is the lock, since a page must not wait for the event's.
        Computation.objects.select_for_update(no_key=True).filter(pk=live.pk).first()
        return not others.exists() and _claim(computation, now)


def queue_standings(tournament_id: int) -> None:
    queue(Computation.objects.find(tournament_id, Computation.Kind.STANDINGS))


@receiver(change_recorded)
def _queue_after_change(tournament: Tournament, affects_play: bool, **signal: Any) -> None:
    if affects_play:
        queue_on_commit(queue_standings, tournament.pk)


def _queue_if_behind(**where: int) -> None:
    """Queue stale live standings. The rest, like standings from older code, are queued when read."""
    for computation in Computation.objects.filter(
        _LIVE, revision__lt=F("tournament__play_revision"), **where
    ):
        queue(computation)


@shared_task(name="tournaments.tasks.compute")
def compute(computation_id: int) -> None:
    computing.refresh(computation_id)
    _queue_if_behind(pk=computation_id)  # Results that came meanwhile found it claimed.


@shared_task(name="tournaments.tasks.refresh_stale_standings")
def refresh_stale_standings() -> None:
    """Queue the jobs that were lost in events that nobody is looking at."""
    _queue_if_behind()
