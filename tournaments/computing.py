"""The heavy maths, as a background job runs it."""

import logging
import time
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

import scoring
from rulebook import snapshot
from rulebook.messages import RuleError
from tournaments.auto_export import write_exports
from tournaments.models import Computation, Tournament
from tournaments.models.computation import LATEST
from tournaments.snapshots import load_snapshot

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_SECONDS = 1.0


def refresh(computation_id: int) -> None:
    """Bring one computation up to the event's present state, and release its claim."""
    computation = Computation.objects.defer("answer").filter(pk=computation_id).first()
    if computation is None:
        return
    loaded = load_snapshot(computation.tournament_id)
    outcome: dict[str, Any]
    try:
        outcome = {"answer": _answer(computation, loaded.event), "refusal": None}
    except RuleError as error:
        outcome = {"answer": None, "refusal": error.message.to_json()}
    with transaction.atomic():
        _tell_pages(computation)
        row = Computation.objects.filter(pk=computation_id)
        row.filter(revision__lt=loaded.play_revision).update(revision=loaded.play_revision, **outcome)
        row.update(claimed_at=None, progress=None)


def _answer(computation: Computation, event: snapshot.Tournament) -> Any:
    if computation.kind == Computation.Kind.ODDS:
        return scoring.cut_odds(event).to_json()
    as_of = None if computation.as_of == LATEST else computation.as_of
    standings = scoring.compute_standings(event, as_of, progress=_Progress(computation))
    if as_of is None and event.config.auto_export:
        try:
            write_exports(event, standings)
        except OSError:
            logger.exception("Could not write the automatic exports of event %s.", computation.tournament_id)
    return standings.to_json()


def _tell_pages(computation: Computation) -> None:
    Tournament.objects.filter(pk=computation.tournament_id).update(revision=F("revision") + 1)


class _Progress:
    """Shows how far a slow job has come, which also keeps its claim alive."""

    def __init__(self, computation: Computation) -> None:
        self.computation = computation
        self.shown_at = time.monotonic()

    def __call__(self, fraction: float) -> None:
        if time.monotonic() - self.shown_at >= PROGRESS_INTERVAL_SECONDS:
            self.shown_at = time.monotonic()
            Computation.objects.filter(pk=self.computation.pk).update(
                progress=fraction, claimed_at=timezone.now()
            )
            _tell_pages(self.computation)
