"""The lock that the runner of a line of jobs holds. The system frees it when a process ends.

It tells a live runner from a dead one. A heartbeat could not: on SQLite, the job's own transaction would
block it. On PostgreSQL each account has a lock, so stores do not wait for each other. SQLite has one
writer at a time, so there all accounts share one. Loads of the card catalog have their own on both.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

from tournaments.models.job import CARDS_LINE, LOADING_CARDS, Job, JobQuerySet

_ADVISORY_CLASS = 0x706F64  # A lock named by two numbers never meets one that is named by one.
_RETRY_SECONDS = 0.02


def jobs_sharing_lock(line: int) -> JobQuerySet:
    """Return the open jobs that run one after another with this line's."""
    if line == CARDS_LINE:
        return Job.objects.open().filter(kind__in=LOADING_CARDS)
    jobs = Job.objects.open().exclude(kind__in=LOADING_CARDS)
    return jobs.filter(account=line) if connection.vendor == "postgresql" else jobs


@contextmanager
def runner_lock(line: int, wait_seconds: float = 0) -> Iterator[bool]:
    """Yield whether the lock was taken. It opens no transaction."""
    deadline = time.monotonic() + wait_seconds
    while True:
        with _advisory_lock(line) if connection.vendor == "postgresql" else _file_lock(line) as taken:
            if taken or time.monotonic() >= deadline:
                yield taken
                return
        time.sleep(_RETRY_SECONDS)


@contextmanager
def _advisory_lock(line: int) -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", [_ADVISORY_CLASS, line])
        (taken,) = cursor.fetchone()
    try:
        yield taken
    finally:
        if taken:
            with suppress(Error), connection.cursor() as cursor:  # A lost connection has freed it.
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", [_ADVISORY_CLASS, line])


@contextmanager
def _file_lock(line: int) -> Iterator[bool]:
    name = "cards.lock" if line == CARDS_LINE else "jobs.lock"
    lock = FileLock(settings.PODIUM_DATA_DIR / name, timeout=0)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
