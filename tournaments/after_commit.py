from collections.abc import Callable

from django.db import transaction


def queue_on_commit(queue: Callable[[int], None], row_id: int) -> None:
    """A failure is only logged, since the change stands and the work is found again later."""
    # Not a `partial`: Django's log line asks the callback for its `__qualname__`.
    transaction.on_commit(lambda: queue(row_id), robust=True)
