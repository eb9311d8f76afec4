"""The heavy maths, as a background job runs it."""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

import scoring
from rulebook import snapshot
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.actions import Action
from tournaments.core.code_version import CODE_VERSION
from tournaments.core.editing import locked
from tournaments.core.errors import MissingError
from tournaments.core.snapshot_cache import current_snapshot
from tournaments.files.auto_export import write_exports
from tournaments.models import Answer, Change, Computation, Tournament
from tournaments.models.computation import LATEST

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL_SECONDS = 1.0
REPEAT_FAILURE_AFTER = timedelta(minutes=15)
# Every stored value is read by every web process, so a burst of results must not bring one after another.
REST_PER_WORK = 15
LONGEST_REST = timedelta(seconds=2)


def refresh(computation_id: int) -> None:
    """Bring one computation up to the event's present state, and release its claim."""
    computation = Computation.objects.filter(pk=computation_id).first()
    if computation is None:
        return
    loaded, began = current_snapshot(computation.tournament_id), timezone.now()
    try:
        value, refusal = _compute(computation, loaded.event), None
    except RuleError as error:
        value, refusal = None, error.message.to_json()
    except Exception as error:
        # The claim stays, so the job is tried again once that expires.
        template = gettext_noop("A background calculation failed (%(error)s), and will be tried again.")
        _record_failure(
            computation, Change.Severity.ERROR, Message(template, {"error": type(error).__name__})
        )
        raise
    stored, ended = Answer.holding(computation, value), timezone.now()
    rest = min((ended - began) * REST_PER_WORK, LONGEST_REST)
    with transaction.atomic():
        _tell_pages(computation)
        row = Computation.objects.filter(pk=computation_id)
        older = row.filter(Q(revision__lt=loaded.play_revision) | ~Q(version=CODE_VERSION))
        if older.update(revision=loaded.play_revision, version=CODE_VERSION, refusal=refusal):
            stored.save()
        row.update(claimed_at=None, progress=None, rests_until=ended + rest)


def _compute(computation: Computation, event: snapshot.Tournament) -> Any:
    if computation.kind == Computation.Kind.ODDS:
        return scoring.cut_odds(event).to_json()
    as_of = None if computation.as_of == LATEST else computation.as_of
    standings = scoring.compute_standings(event, as_of, progress=_Progress(computation))
    if as_of is None and event.config.auto_export:
        try:
            write_exports(event, standings)
        except OSError as error:
            template = gettext_noop("The automatic exports could not be written: %(error)s.")
            _record_failure(
                computation, Change.Severity.WARNING, Message(template, {"error": error.strerror})
            )
            logger.exception("Could not write the automatic exports of event %s.", computation.tournament_id)
    return standings.to_json()


def _record_failure(computation: Computation, severity: Change.Severity, message: Message) -> None:
    """Record a failure in the event's history, but not again within REPEAT_FAILURE_AFTER."""
    with suppress(MissingError), locked(computation.tournament, even_frozen=True) as edit:
        failures = edit.tournament.changes.filter(action=Action.FAILURE, severity=severity)
        if not failures.filter(at__gt=timezone.now() - REPEAT_FAILURE_AFTER).exists():
            edit.record(Action.FAILURE, message, severity=severity, affects_play=False)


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
