"""Running jobs, so that each acts once however often it is delivered and wherever its runner dies."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F
from django.utils import timezone, translation

from rulebook.messages import RuleError
from tournaments.jobs import big_files, packing
from tournaments.jobs.kinds import Created, Unchanged, kind_named, value_of
from tournaments.jobs.lock import jobs_sharing_lock, runner_lock
from tournaments.jobs.progress import Progress, Report
from tournaments.models import Job, JobData
from tournaments.models.job import JobQuerySet

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 2  # A job that kills every worker must not run for ever.
LONGEST_WAIT = timedelta(minutes=10)  # A restore must not surprise a room that has moved on.
LONGEST_RUN = timedelta(hours=1)
_LOCK_WAIT_SECONDS = 0.2  # A request that looks after its job holds the lock for a moment.
_REPORT_SECONDS = 0.5  # Each report that is stored is a write.


class _TakenAwayError(Exception):
    """The job was ended, erased or started afresh while it ran, so its work must not stand."""


def run_waiting(line: int) -> None:
    """Run the line's waiting jobs, oldest first, unless another process is doing so."""
    jobs = jobs_sharing_lock(line)
    # The outer loop finds a job that came, and was turned away, just as the lock was being released.
    while jobs.exists():
        with runner_lock(line, _LOCK_WAIT_SECONDS) as taken:
            if not taken:
                return
            recover(jobs)
            while job := _claim_next(jobs):
                _run(job)


def recover(jobs: JobQuerySet) -> bool:
    """Settle those whose runner died, and return whether there were any. The caller holds their lock."""
    if not jobs.exclude(state=Job.State.WAITING).exists():
        return False
    now = timezone.now()
    jobs.filter(state=Job.State.SAVED).update(state=Job.State.DONE, ended_at=now)
    jobs.filter(state=Job.State.RUNNING, attempts__gte=MOST_ATTEMPTS).end(Job.State.FAILED)
    jobs.update(state=Job.State.WAITING, queued_at=now, progress=None)
    return True


def expire() -> None:
    """End the jobs that are too old, or from the future, as a backup or a clock set back can bring."""
    now = timezone.now()
    for state, longest in ((Job.State.WAITING, LONGEST_WAIT), (Job.State.RUNNING, LONGEST_RUN)):
        overdue = Job.objects.filter(state=state).exclude(created_at__range=(now - longest, now + longest))
        overdue.end(Job.State.EXPIRED)


def _claim_next(jobs: JobQuerySet) -> Job | None:
    expire()
    waiting = jobs.filter(state=Job.State.WAITING).order_by("pk")
    while job := waiting.first():
        if waiting.filter(pk=job.pk).update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
            job.attempts += 1
            return job
    return None


def _this_run(job: Job) -> JobQuerySet:
    """The job's row, unless it has been taken away from this run."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _run(job: Job) -> None:
    try:
        with translation.override(job.language), timezone.override(job.time_zone):
            try:
                _work(job)
            except RuleError as error:
                _store(job, packing.pack_refusal(error), state=Job.State.REFUSED, ended_at=timezone.now())
    except _TakenAwayError:
        pass
    except (OperationalError, InterfaceError):
        logger.exception("%s could not use the database.", job)
        _this_run(job).end(Job.State.UNAVAILABLE)
    except Exception:
        logger.exception("%s failed.", job)
        _this_run(job).end(Job.State.FAILED)
    Job.objects.filter(pk=job.pk, state=Job.State.SAVED).update(state=Job.State.DONE, ended_at=timezone.now())


def _work(job: Job) -> None:
    kind = kind_named(job.kind)
    data = JobData.objects.filter(job=job, job__state=Job.State.RUNNING).first()
    if data is None:
        raise _TakenAwayError
    order = replace(packing.unpack_order(job, data.packed), report=_reporter(job))
    kind.check_right(order.account, order.tournament, order.store)
    with big_files.opened(job.file_id) if job.file_id else nullcontext() as file:
        prepared = kind.prepare(replace(order, file=file))
    # One commit holds both the change and the note that it was made, so no second run can repeat it.
    with _sparing_readers(), transaction.atomic() if kind.writes else nullcontext():
        result = kind.run(prepared)
        columns: dict[str, Any] = {"state": Job.State.SAVED}
        if not kind.writes or isinstance(result, Unchanged):
            columns = {"state": Job.State.DONE, "writes": False, "ended_at": timezone.now()}
        if isinstance(result, Created):
            columns["tournament"] = result.event
        _store(job, packing.pack_result(value_of(result)), **columns)


def _reporter(job: Job) -> Report:
    """Return a function that stores a new step at once, and progress within a step now and then."""
    step, due = "", 0.0

    def report(progress: Progress) -> None:
        nonlocal step, due
        if progress.message.template == step and time.monotonic() < due:
            return
        stored = {"message": progress.message.to_json(), "percent": progress.percent}
        if not _this_run(job).update(progress=stored):
            raise _TakenAwayError
        step, due = progress.message.template, time.monotonic() + _REPORT_SECONDS

    return report


@transaction.atomic
def _store(job: Job, packed: bytes, **columns: Any) -> None:
    """Put the result in place of the order."""
    if not _this_run(job).update(key=None, **columns):
        raise _TakenAwayError
    JobData.objects.filter(job=job).update(packed=packed)


@contextmanager
def _sparing_readers() -> Iterator[None]:
    """Have SQLite hold changed pages in memory until the commit.

    Without a write-ahead log, a transaction that outgrows the page cache locks out every reader from then on.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_spill=OFF")
        try:
            yield
        finally:
            cursor.execute("PRAGMA cache_spill=ON")
