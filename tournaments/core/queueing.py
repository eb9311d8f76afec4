"""Helpers for queueing Celery tasks."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

_READER_WAIT_MILLISECONDS = 50


def queue_on_commit(queue: Callable[[int], None], row_id: int) -> None:
    """Call `queue` once the transaction commits. A failure is only logged: the work is found again later."""
    # Not a `partial`: Django's log line asks the callback for its `__qualname__`.
    transaction.on_commit(lambda: queue(row_id), robust=True)


def not_before(moment: datetime) -> dict[str, Any]:
    """Return the options that delay a task until `moment`, if that is still ahead."""
    return {"eta": moment if moment > timezone.now() else None}


@contextmanager
def short_busy_timeout() -> Iterator[None]:
    """Keep a page from waiting for SQLite's one write lock, which another event's import holds for seconds.

    A task that it fails to claim is queued by the next page, change or beat.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_READER_WAIT_MILLISECONDS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


def let_others_write(seconds: float) -> None:
    """Pause between transactions. SQLite keeps no queue, so a writer that waits gets its lock only then."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(seconds)
