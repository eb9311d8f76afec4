"""Celery's workers and beat, for a laptop that has no broker.

The workers are processes, because maths in a thread would hold the GIL against every page.
Each queue has its own, so a task that waits on the network holds up no other kind.
The queues are in memory: the periodic tasks find and redo whatever a restart loses.
"""

import atexit
import logging
import multiprocessing
import multiprocessing.util  # Registers its exit hook now, so that ours runs before it.
import os
import signal
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, cast

import django
from celery import current_app
from celery.schedules import BaseSchedule, maybe_schedule
from django.db import connections
from django.utils.module_loading import autodiscover_modules

from tournaments.core.priority import lower_priority

DEFAULT_QUEUE = "celery"
STANDINGS_QUEUE = "standings"
WEBHOOKS_QUEUE = "webhooks"
PUSH_QUEUE = "push"
WORKER_COUNT = 2  # For each queue, so that one event's long task leaves a worker to the others.
ATTEMPTS = 2  # Tasks are idempotent, but one that kills every worker must not run for ever.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    task: str
    args: tuple[Any, ...] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    queue: str = DEFAULT_QUEUE
    eta: datetime | None = None  # It runs no earlier.

    @property
    def seconds_early(self) -> float:
        return (self.eta - datetime.now(UTC)).total_seconds() if self.eta else 0


class LocalWorkers:
    """Queues of jobs and, for each worker process, a thread that feeds it and replaces it if it dies."""

    def __init__(self) -> None:
        self._queues: dict[str, SimpleQueue[Job]] = {}
        self._starting = threading.Lock()
        self._exiting = threading.Event()
        self._server: Connection | None = None  # Set inside a worker process.

    def _queue_named(self, name: str) -> SimpleQueue[Job]:
        """Its workers start with its first job."""
        with self._starting:
            if name not in self._queues:
                atexit.register(self._exiting.set)
                self._queues[name] = SimpleQueue()
                for _ in range(WORKER_COUNT):
                    _in_background(self._feed_worker, self._queues[name])
            return self._queues[name]

    def submit(self, job: Job) -> None:
        if self._server is not None:
            self._server.send(job)  # A task that queues another hands it back to the server.
        elif job.seconds_early > 0:
            _in_background(self._submit_later, job)
        else:
            self._queue_named(job.queue).put(job)

    def _submit_later(self, job: Job) -> None:
        if not self._exiting.wait(job.seconds_early):
            self.submit(job)

    def start_beat(self, entries: Mapping[str, Mapping[str, Any]]) -> None:
        """Run each entry of a Celery beat schedule now, since a laptop is mostly off, and whenever due."""
        for entry in entries.values():
            _in_background(self._repeat, entry)

    def _repeat(self, entry: Mapping[str, Any]) -> None:
        schedule = cast(BaseSchedule, maybe_schedule(entry["schedule"]))
        while True:
            self.submit(Job(entry["task"], tuple(entry.get("args", ())), entry.get("kwargs", {})))
            if self._exiting.wait(schedule.remaining_estimate(schedule.now()).total_seconds()):
                return

    def _feed_worker(self, jobs: SimpleQueue[Job]) -> None:
        worker = _Worker()
        while True:
            job = jobs.get()
            for _ in range(ATTEMPTS):
                if worker.run(job, queue=self.submit) or self._exiting.is_set():
                    break
                logger.error("A worker died (exit code %s) before finishing %s.", worker.close(), job.task)
                worker = _Worker()

    def work_for(self, server: Connection) -> None:
        """Inside a worker process: run jobs until the server hangs up."""
        self._server = server
        with suppress(EOFError, OSError):
            while True:
                _run(server.recv())
                server.send(None)


class _Worker:
    """The server's end of one worker process."""

    def __init__(self) -> None:
        # Not forked: the server has threads and open database connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_worker_main, args=[far_end], daemon=True)
        self._process.start()
        far_end.close()

    def run(self, job: Job, queue: Callable[[Job], None]) -> bool:
        """Whether the process lived to the end of the job."""
        try:
            self._pipe.send(job)
            for follow_up in iter(self._pipe.recv, None):
                queue(follow_up)
        except (EOFError, OSError):
            return False
        return True

    def close(self) -> int | None:
        self._pipe.close()
        self._process.join()
        return self._process.exitcode


def _in_background(function: Callable[..., None], *args: Any) -> None:
    threading.Thread(target=function, args=args, daemon=True).start()


def _worker_main(server: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group; the server decides.
    _in_background(_exit_with_server)
    lower_priority()
    django.setup()
    autodiscover_modules("tasks")
    local_workers.work_for(server)


def _exit_with_server() -> None:
    """However the server ends, and even in the middle of a task."""
    cast(multiprocessing.Process, multiprocessing.parent_process()).join()
    os._exit(0)


def _run(job: Job) -> None:
    try:
        current_app.tasks[job.task](*job.args, **job.kwargs)
    except Exception:
        logger.exception("Task %s failed.", job.task)
    finally:
        connections.close_all()


local_workers = LocalWorkers()
