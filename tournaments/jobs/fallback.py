"""Runs jobs in a child of the web process, when the broker is down or no worker takes the `jobs` queue."""

import multiprocessing
import threading

import django
from django.utils.module_loading import import_string

from tournaments.core.priority import lower_priority

_places = threading.Semaphore(2)
_lock = threading.Lock()
_accounts: set[int] = set()  # Those that have a process, or wait for a place.


def run_in_process(account_id: int) -> None:
    """Start a process for the account's jobs, unless it has one. Returns at once."""
    with _lock:
        if account_id in _accounts:
            return
        _accounts.add(account_id)
    threading.Thread(target=_supervise, args=[account_id], daemon=True).start()


def _supervise(account_id: int) -> None:
    try:
        with _places:
            # Not forked: the server has threads and open database connections.
            process = multiprocessing.get_context("spawn").Process(
                target=_main, args=[account_id], daemon=True
            )
            process.start()
            process.join()
    finally:
        _accounts.discard(account_id)


def _main(account_id: int) -> None:
    lower_priority()
    django.setup()
    import_string("tournaments.jobs.running.run_waiting")(account_id)  # Models need the set-up first.
