"""Server-Sent Events. A stream holds no thread and no database connection: one watcher reads for them all."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from http import HTTPStatus
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send
from django.db import close_old_connections

from tournaments.live.news import catch_up
from tournaments.live.readers import STREAM_PATH, Reader
from tournaments.models import Tournament

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.05
REST_SECONDS = 0.2  # After a look that found a change, so that a burst of results is read in batches.
RECHECK_SECONDS = 2  # Authority can end without the event's revision moving.
PING_SECONDS = 15  # Keeps proxies from closing a quiet stream, and lets a page notice a dead one.
HEAD_START_SECONDS = 2  # The longest that an organizer waits for the room to be told.
MAX_STREAMS = 8000  # Leaves open files for pages. Those who are refused poll.
MAX_BACKLOG = 50

_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_END = b""


def _event(name: str, data: object = None) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()


_PING = _event("ping")
_ENDED = _event("ended")


class Streams:
    """ASGI middleware that answers STREAM_PATH."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._queues: dict[Reader, asyncio.Queue[bytes]] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._lookout = _Lookout()
        self._thread = ThreadPoolExecutor(1, "streams")
        self._closed = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != STREAM_PATH:
            await self._app(scope, receive, send)
            return
        reader = Reader.from_query(dict(parse_qsl(scope["query_string"].decode("latin-1"))))
        if reader is None or scope["method"] != "GET":
            await _refuse(send, HTTPStatus.FORBIDDEN)
        elif self._closed or len(self._queues) >= MAX_STREAMS:
            await _refuse(send, HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            await self._stream(reader, receive, send)

    def close(self) -> None:
        """A server that is stopping waits for its responses to end, which these never would."""
        self._closed = True
        self._end_all()

    def tell_first(self, **signal: object) -> None:
        """For the thread that has published a round. Drawing its own answer would slow the room's."""
        if (watcher := self._watcher) and not watcher.done():
            telling = asyncio.run_coroutine_threadsafe(self._pass_on(), watcher.get_loop())
            wait([telling], HEAD_START_SECONDS)

    async def _stream(self, reader: Reader, receive: Receive, send: Send) -> None:
        queue = self._queues[reader] = asyncio.Queue()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        leaving = asyncio.create_task(self._end_when_left(reader, receive))
        try:
            await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": _HEADERS})
            while chunk := await queue.get():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()
            self._end(reader)

    async def _end_when_left(self, reader: Reader, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._end(reader)

    def _end(self, reader: Reader) -> None:
        if queue := self._queues.pop(reader, None):
            queue.put_nowait(_END)

    def _end_all(self) -> None:
        for reader in list(self._queues):
            self._end(reader)

    def _tell(self, reader: Reader, chunk: bytes) -> None:
        if queue := self._queues.get(reader):
            queue.put_nowait(chunk)
            if chunk is _ENDED or queue.qsize() > MAX_BACKLOG:
                self._end(reader)

    async def _watch(self) -> None:
        self._lookout = _Lookout()
        while self._queues:
            await self._pass_on()
            await asyncio.sleep(REST_SECONDS if self._lookout.saw_change else LOOK_SECONDS)

    async def _pass_on(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            chunks = await loop.run_in_executor(self._thread, self._lookout.look, list(self._queues))
        except Exception:
            # A silent stream would pass for a quiet event. Without one, pages say so and poll.
            logger.exception("Could not read the events that pages are following.")
            self._end_all()
        else:
            for reader, chunk in chunks.items():
                self._tell(reader, chunk)
        await asyncio.sleep(0)  # Lets the streams send.


class _Lookout:
    """The watcher's blocking half. While nothing happens, a look is one query."""

    def __init__(self) -> None:
        self._readers: Sequence[Reader] = ()
        self._slugs: set[str] = set()
        self._revisions: dict[str, int] = {}
        self.saw_change = False
        self._checked_at = self._pinged_at = time.monotonic()

    def look(self, readers: Sequence[Reader]) -> Mapping[Reader, bytes]:
        now = time.monotonic()
        if recheck := now - self._checked_at >= RECHECK_SECONDS:
            self._checked_at = now
        if ping := now - self._pinged_at >= PING_SECONDS:
            self._pinged_at = now
        close_old_connections()
        newcomers = set()
        if readers != self._readers:
            newcomers = set(readers).difference(self._readers)
            self._readers, self._slugs = readers, {reader.ticket.slug for reader in readers}
        revisions = dict(Tournament.objects.filter(slug__in=self._slugs).values_list("slug", "revision"))
        self.saw_change, self._revisions = revisions != self._revisions, revisions
        if not (self.saw_change or recheck or ping or newcomers):
            return {}
        due, chunks, to_check = defaultdict(list), {}, set()
        for reader in readers:
            is_new = reader in newcomers
            if recheck or is_new:
                to_check.add(reader.ticket.slug)
            if recheck or is_new or reader.position.revision != revisions.get(reader.ticket.slug):
                due[reader.ticket.slug].append(reader)
            if ping or is_new:  # The first one tells the page that it has caught up.
                chunks[reader] = _PING
        for slug, group in due.items():
            update = catch_up(slug, group, check_all=slug in to_check)
            chunks |= {reader: _event("news", news.to_json()) for reader, news in update.news.items()}
            chunks |= dict.fromkeys(update.ended, _ENDED)
        return chunks


async def _refuse(send: Send, status: HTTPStatus) -> None:
    await send({"type": "http.response.start", "status": status.value, "headers": []})
    await send({"type": "http.response.body", "body": b""})
