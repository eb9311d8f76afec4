"""Starting a job, and waiting for it without working."""

import hashlib
import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django import db
from django.db import transaction
from django.utils import timezone, translation
from kombu.exceptions import OperationalError as BrokerError

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.errors import ConflictError, event_deleted
from tournaments.core.queueing import not_before
from tournaments.jobs import big_files, fallback, packing, running
from tournaments.jobs.kinds import Kind, Order, kind_named
from tournaments.jobs.lock import jobs_sharing_lock, runner_lock
from tournaments.jobs.progress import Progress
from tournaments.jobs.tasks import run_jobs
from tournaments.models import Job, JobData

logger = logging.getLogger(__name__)

WORKER_GRACE = timedelta(seconds=2)  # If no worker has come by then, the web process has the job run.
NO_DELAY = timedelta()
_POLL_SECONDS = 0.1
_POLLS_PER_RESCUE = 10

# What to tell of a job that ended with neither a result nor a refusal.
ENDINGS: dict[str, str] = {
    Job.State.FAILED: gettext_noop(
        "The server failed at this, and nothing was changed. Try again; the server's log has the cause."
    ),
    Job.State.UNAVAILABLE: gettext_noop(
        "The database was busy, down or full, and nothing was changed. Try again in a moment."
    ),
    Job.State.EXPIRED: gettext_noop(
        "The server did not get this done in time, and nothing was changed. Try again."
    ),
    Job.State.CANCELLED: gettext_noop("You cancelled this before it began, and nothing was changed."),
    Job.State.WITHDRAWN: gettext_noop(
        "A player was anonymised while this waited, so what you sent was deleted and nothing was changed. "
        "Check that it does not name them, then send it again."
    ),
    Job.State.REFUSED: gettext_noop("This was refused, and nothing was changed. Try again to see why."),
    Job.State.DONE: gettext_noop("This was done, but its result is no longer stored."),
}
_PART_WAY = gettext_noop(
    "The server did not get to the end of this. What it had saved stays. "
    "Send it again: nothing is done twice."
)
_STOPPED = gettext_noop("This was cancelled, and nothing was changed.")


def ending_of(job: Job) -> str:
    """Return what to tell of a job that has ended and has nothing stored."""
    if job.state == Job.State.CANCELLED and kind_named(job.kind).reports_progress:
        return _STOPPED
    may_have_saved = job.attempts and job.state != Job.State.DONE and kind_named(job.kind).in_steps
    return _PART_WAY if may_have_saved else ENDINGS[job.state]


def progress_of(job: Job) -> Progress:
    """Return what to tell of a job that is open."""
    if job.progress:
        return Progress(Message.from_json(job.progress["message"]), job.progress["percent"])
    if job.state != Job.State.WAITING:
        return Progress(Message(gettext_noop("The server is working on it.")))
    if jobs_sharing_lock(job.line).exclude(state=Job.State.WAITING).exists():
        return Progress(Message(gettext_noop("Waiting for the server to finish another big job.")))
    return Progress(Message(gettext_noop("Waiting to start.")))


class JobFailedError(Exception):
    """A job raised what no rule explains, or its runner died each time. The log has the cause."""


def result_of(kind: Kind[Any], order: Order) -> Any:
    """Return or raise what the work does. If it is heavy, a job does it while this thread sleeps."""
    if not kind.is_heavy(order):
        return kind.run_now(order)
    job = wait_for(start(kind, order))
    try:
        return outcome(job)
    finally:
        with suppress(db.OperationalError):  # Purging will get it.
            Job.objects.filter(pk=job.pk).delete()


def start(kind: Kind[Any], order: Order, *, back_url: str = "", delay: timedelta = NO_DELAY) -> Job:
    """Queue a job. A page, which has a `back_url`, joins the same job if its account has one open."""
    kind.check_right(order.account, order.tournament, order.store)
    packed = packing.pack_order(order)
    key = _key(kind, order, packed) if back_url else None
    # Looking first spares a second tap the wait for SQLite's write lock, which the first one's job holds.
    if key and (earlier := Job.objects.filter(key=key).first()):
        return earlier
    job = Job(
        account=order.account,
        tournament=order.tournament,
        store=order.store,
        kind=kind.name,
        key=key,
        writes=kind.writes,
        has_upload=bool(order.upload or order.file),
        file_id=big_files.store(order.file) if order.file else None,
        language=translation.get_language(),
        time_zone=timezone.get_current_timezone_name(),
        back_url=back_url,
    )
    try:
        with transaction.atomic():
            job.queued_at = timezone.now()  # After any wait for the write lock.
            job.save()
            JobData.objects.create(job=job, packed=packed)
    except db.IntegrityError:
        if key and (earlier := Job.objects.filter(key=key).first()):
            return earlier
        raise
    _queue(job, delay)
    if _has_broker():
        threading.Thread(target=_watch, args=[job.pk], daemon=True).start()
    return job


def _key(kind: Kind[Any], order: Order, packed: bytes) -> str:
    ids = [row and row.pk for row in (order.account, order.tournament, order.store)]
    digest = hashlib.sha256(f"{kind.name} {ids} ".encode() + packed)
    for part in big_files.parts_of(order.file) if order.file else ():
        digest.update(part)
    return digest.hexdigest()


def _queue(job: Job, delay: timedelta = NO_DELAY) -> None:
    try:
        run_jobs.apply_async((job.line,), **not_before(timezone.now() + delay))
    except BrokerError:
        logger.warning("The broker is down, so the web process has %s run.", job)
        fallback.run_in_process(job.line)


def _has_broker() -> bool:
    return bool(run_jobs.app.conf.broker_url and not run_jobs.app.conf.task_always_eager)


def _watch(job_id: int) -> None:
    """Rescue a job until it ends. Whoever asked may leave the page, and then no request does."""
    while True:
        time.sleep(WORKER_GRACE.total_seconds() + _POLL_SECONDS)
        try:
            if not (job := Job.objects.open().filter(pk=job_id).first()):
                return
            rescue(job)
        except db.Error as error:
            logger.warning("Job %s is left to the periodic task: %s", job_id, error)
            return
        finally:
            db.connections.close_all()


def rescue(job: Job) -> None:
    """See that an open job ends: queue it again if its runner died, and do without a worker if none comes."""
    running.expire()
    jobs = jobs_sharing_lock(job.line)
    with runner_lock(job.line) as nobody_runs:
        if not nobody_runs:
            return
        runner_died = running.recover(jobs)
    if runner_died:
        _queue(job)
    elif _has_broker() and abs(timezone.now() - job.queued_at) > WORKER_GRACE and jobs.exists():
        fallback.run_in_process(job.line)


def reloaded(job: Job) -> Job:
    found = Job.objects.filter(pk=job.pk).first()
    if found is None:  # It was erased with its event.
        raise event_deleted()
    return found


def wait_for(job: Job, seconds: float | None = None) -> Job:
    """Return the job as it is once it has ended, or after so long. No transaction is open meanwhile."""
    began, polls = time.monotonic(), 0
    while not (job := reloaded(job)).ended_at and (seconds is None or time.monotonic() - began < seconds):
        polls += 1
        if polls % _POLLS_PER_RESCUE == 0:
            rescue(job)
        time.sleep(_POLL_SECONDS)
    return job


def outcome(job: Job) -> Any:
    """Return the result of a job that has ended, or raise what it raised."""
    packed = JobData.objects.filter(job=job).values_list("packed", flat=True).first()
    if packed is None:
        raise _error_for(job)
    if job.state == Job.State.REFUSED:
        raise packing.unpack_refusal(bytes(packed))
    return packing.unpack_result(bytes(packed))


def _error_for(job: Job) -> RuleError | JobFailedError | db.OperationalError:
    if job.state == Job.State.FAILED:
        return JobFailedError(f"{job} failed.")
    if job.state == Job.State.UNAVAILABLE:
        return db.OperationalError(f"{job} could not use the database.")
    return ConflictError(f"job_{job.state}", ending_of(job))
