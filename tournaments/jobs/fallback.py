"""Runs jobs in a child of the web process, when the broker is down or no worker takes the `jobs` queue."""

import multiprocessing
import threading

import django
from django.utils.module_loading import import_string

from tournaments.core.priority import lower_priority

_places = threading.Semaphore(2)
_lock = threading.Lock()
_lines: set[int] = set()  # Those that have a process, or wait for a place.


def run_in_process(line: int) -> None:
    """Start a process for the line's jobs, unless it has one. Returns at once."""
    with _lock:
        if line in _lines:
            return
        _lines.add(line)
    threading.Thread(target=_supervise, args=[line], daemon=True).start()


def _supervise(line: int) -> None:
    try:
        with _places:
            # Not forked: the server has threads and open database connections.
            process = multiprocessing.get_context("spawn").Process(target=_main, args=[line], daemon=True)
            process.start()
            process.join()
    finally:
        _lines.discard(line)


def _main(line: int) -> None:
    lower_priority()
    django.setup()
    import_string("tournaments.jobs.running.run_waiting")(line)  # Models need the set-up first.
