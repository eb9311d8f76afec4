"""Helpers for queueing Celery tasks."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone


def queue_on_commit(queue: Callable[[int], None], row_id: int) -> None:
    """Call `queue` once the transaction commits. A failure is only logged: the work is found again later."""
    # Not a `partial`: Django's log line asks the callback for its `__qualname__`.
    transaction.on_commit(lambda: queue(row_id), robust=True)


def not_before(moment: datetime) -> dict[str, Any]:
    """Return the options that delay a task until `moment`, if that is still ahead."""
    return {"eta": moment if moment > timezone.now() else None}
