"""Queues the recount of a store: one task at a time, however many changes arrive."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from celery import shared_task
from django import db
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

from tournaments.core.code_version import CODE_VERSION
from tournaments.core.queueing import queue_on_commit, short_busy_timeout
from tournaments.core.signals import catalog_changed, change_recorded, results_changed
from tournaments.models import FinalResults, Player, Recount, Store, Tournament
from tournaments.seasons import computing

logger = logging.getLogger(__name__)

# A task that has shown no sign of life for this long is taken for lost.
CLAIM_LIFETIME = timedelta(seconds=30)


def _stale() -> QuerySet[Store]:
    return Store.objects.filter(Q(pk__in=Recount.objects.values("store")) | ~Q(computed_version=CODE_VERSION))


def queue_if_stale(store: Store) -> bool:
    """Return whether the store's tables, records and ratings are behind, and if so see that a task comes."""
    stale = _stale().filter(pk=store.pk)
    if not stale.exists():
        return False
    with short_busy_timeout():
        _queue(store.pk)
    return stale.exists()


def _queue(store_id: int) -> None:
    now = timezone.now()
    free = (
        _stale().filter(pk=store_id).exclude(claimed_at__range=(now - CLAIM_LIFETIME, now + CLAIM_LIFETIME))
    )
    try:
        if free.exists() and free.update(claimed_at=now):
            recount.delay(store_id)
    except (OperationalError, db.OperationalError) as error:
        logger.warning("The recount of store %s will be queued again: %s.", store_id, error)


@receiver(results_changed)
def _note_recount(store_id: int, **signal: Any) -> None:
    Recount.objects.create(store_id=store_id)
    queue_on_commit(_queue, store_id)


@receiver(change_recorded)
def _recount_if_finished(tournament: Tournament, steps: Sequence[dict[str, Any]], **signal: Any) -> None:
    was_finished = any(step["model"] == "tournament" and step["before"].get("finished") for step in steps)
    if (tournament.finished or was_finished) and not tournament.simulated:
        _note_recount(tournament.store_id)


@receiver(catalog_changed)
def _spell_commanders_again(**signal: Any) -> None:
    """A stored metagame names commanders as the catalog spelled them."""
    results = FinalResults.objects.filter(
        tournament__in=Player.objects.exclude(commander="").values("tournament")
    )
    for store_id in set(results.values_list("tournament__store", flat=True)):
        _note_recount(store_id)
    results.update(version="")


@shared_task(name="tournaments.tasks.recount")
def recount(store_id: int) -> None:
    if _stale().filter(pk=store_id).exists():  # Tasks pile up while no worker runs.
        computing.refresh(store_id)  # If it fails, the claim stays, and it is tried again once that expires.
    Store.objects.filter(pk=store_id).update(claimed_at=None)
    _queue(store_id)  # Changes that came meanwhile found it claimed.


@shared_task(name="tournaments.tasks.recount_stale_stores")
def recount_stale_stores() -> None:
    """Queue the recounts that were lost, and those that an upgrade calls for."""
    for store_id in _stale().values_list("pk", flat=True):
        _queue(store_id)
