"""Run as a program, queues the tasks named on its command line and then waits to be stopped."""

import os
import signal
import socket
import sys
import time
from contextlib import suppress
from datetime import timedelta

import django
from celery import shared_task
from django.conf import settings

from podium.workers import local_workers
from tests.servers import PATIENCE_SECONDS

LIFETIME_SECONDS = 3 * PATIENCE_SECONDS  # So that ending by itself never passes for being stopped.


@shared_task(name="greet")
def greet(name="nobody"):
    print(f"Hello {name} from {os.getpid()}, child of {os.getppid()}.", flush=True)


@shared_task(name="chain")
def chain():
    greet.delay(name="again")


@shared_task(name="fail")
def fail():
    raise ValueError("no such table")


@shared_task(name="die")
def die():
    os._exit(3)


@shared_task(name="spin")
def spin():
    """The port closes when this process ends, which a test can see on any system."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"Spinning on port {listener.getsockname()[1]}.", flush=True)
        deadline = time.monotonic() + LIFETIME_SECONDS
        while time.monotonic() < deadline:
            pass


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "podium.settings"
    django.setup()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs start ignoring it.
    for name in sys.argv[1:]:
        if name == "beat":
            entry = {"task": "greet", "args": ["beat"], "schedule": timedelta(seconds=0.2)}
            local_workers.start_beat({"often": entry})
        elif name == "standings":
            greet.apply_async(["standings"], **settings.CELERY_TASK_ROUTES["tournaments.tasks.compute"])
        else:
            globals()[name].delay()
    with suppress(KeyboardInterrupt):
        print("Queued.", flush=True)
        time.sleep(LIFETIME_SECONDS)
