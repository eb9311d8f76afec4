"""Who may use a database. The system frees these locks when a process ends, however it ends."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error
from filelock import FileLock, Timeout

from podium.environment import APPLICATION_NAME
from podium.storage.databases import live, live_file
from rulebook.messages import RuleError, gettext_noop

_LINGER_SECONDS = 3  # PostgreSQL lists a connection for a moment after its process has ended.

_serving = FileLock(settings.PODIUM_DATA_DIR / "server.lock", timeout=0)

# Commands that start together take turns at the schema.
changing_schema = FileLock(settings.PODIUM_DATA_DIR / "upgrade.lock")


@contextmanager
def only_server() -> Iterator[None]:
    """On SQLite, one server to a data folder. On PostgreSQL, several web processes may share one."""
    if live_file() is None:
        yield
        return
    try:
        held = _serving.acquire()
    except Timeout:
        raise RuleError(
            "already_running",
            gettext_noop("Podium is already running on the data folder %(folder)s. Stop it first."),
            folder=str(settings.PODIUM_DATA_DIR),
        ) from None
    with held:
        yield


@contextmanager
def nobody_else() -> Iterator[None]:
    """A running server remembers answers by revision, and a restore takes revisions back."""
    deadline = time.monotonic() + _LINGER_SECONDS
    while live_file() is None and _others_on_postgresql():
        if time.monotonic() > deadline:
            raise RuleError(
                "database_in_use",
                gettext_noop("Podium is running on this database. Stop its web servers and workers first."),
            )
        time.sleep(0.1)
    with changing_schema, only_server():
        yield


@contextmanager
def one_at_a_time(digest: str) -> Iterator[None]:
    """Waits for any thread or process that holds the same hexadecimal digest. It opens no transaction."""
    if live_file() is None:
        number = int(digest[:15], 16)  # Fits a bigint.
        with live().cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [number])
        try:
            yield
        finally:
            with suppress(Error), live().cursor() as cursor:  # A lost connection has freed it.
                cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
        return
    path = settings.PODIUM_DATA_DIR / f"{digest}.lock"
    with FileLock(path):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses, and there the lock removes its own file.
                path.unlink()


def _others_on_postgresql() -> bool:
    with live().cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s AND pid <> pg_backend_pid()",
            [APPLICATION_NAME],
        )
        return cursor.fetchone() is not None
