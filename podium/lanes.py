"""Separate threads for separate crowds, so that a room of phones never makes its staff wait in line."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp


class Lane(NamedTuple):
    start: str  # A pattern for the method and path.
    threads: int


# Python runs one thread at a time, so each one that a crowd keeps busy takes a share from staff,
# and adds nothing unless it waits for the database.
REDRAWS = Lane(r"GET /t/[^/]+/(me|pulse)/", 1)
REPORTS = Lane(r"POST /t/[^/]+/me/", 1)
PUBLIC = Lane(r"\w+ /(t|j|static|api/v1/public)/", 3)
STAFF = Lane(r"", 6)
LANES = (REDRAWS, REPORTS, PUBLIC, STAFF)
GIVE_WAY_SECONDS = 1.0  # From when the latest holder came, so that a long import holds up no room.


class _RightOfWay:
    """Each result has two phones or more draw their page again, which must not hold up the next result."""

    def __init__(self) -> None:
        self._holders = 0  # Only the event loop counts.
        self._held_until = 0.0
        self._free = threading.Event()
        self._free.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._holders += 1
        self._held_until = time.monotonic() + GIVE_WAY_SECONDS
        self._free.clear()
        try:
            yield
        finally:
            self._holders -= 1
            if not self._holders:
                self._free.set()

    def given_by(self, django: WSGIApp) -> WSGIApp:
        def wait_then_answer(*request: Any) -> Any:
            self._free.wait(max(0, self._held_until - time.monotonic()))
            return django(*request)

        return wait_then_answer


class Lanes:
    """Django's own ASGI handler starts a thread, and so a database connection, for every request."""

    def __init__(self, django: WSGIApp) -> None:
        self._way = _RightOfWay()
        self._threads = {
            lane: WSGIMiddleware(
                self._way.given_by(django) if lane is REDRAWS else django, workers=lane.threads
            )
            for lane in LANES
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = f"{scope['method']} {scope['path']}" if scope["type"] == "http" else ""
        lane = next(lane for lane in LANES if re.match(lane.start, request))
        with self._way.held() if lane in (REPORTS, STAFF) else nullcontext():
            await self._threads[lane](scope, receive, send)
