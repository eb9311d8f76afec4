"""Server-Sent Events. A stream holds no thread and no database connection.

One watcher polls the revisions of all the events that have streams, and their readers' authority, so a quiet
event costs no query of its own. Each event that has changed then reads its news separately, so that a big or
blocked one delays no other. A season is followed as an event is.
"""

import asyncio
import json
import logging
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from http import HTTPStatus
from urllib.parse import parse_qsl

from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send
from django.db import close_old_connections

from tournaments.live.authority import without_authority
from tournaments.live.news import Update, catch_up, revisions_of
from tournaments.live.readers import STREAM_PATH, Reader

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.1
REST_SECONDS = 0.2  # After an event has changed, so that a burst of its results is read in batches.
RECHECK_SECONDS = 2  # Authority can end without the event's revision moving.
PING_SECONDS = 15  # Keeps proxies from closing a quiet stream, and lets a page notice a dead one.
HEAD_START_SECONDS = 2  # The longest that an organizer waits for the room to be told.
MAX_STREAMS = 8000  # Leaves open files for pages. Those who are refused poll.
MAX_BACKLOG = 50
NEWS_THREADS = 3  # An event uses one at a time.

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


class _Audience:
    """The open streams of one event."""

    def __init__(self, slug: str, threads: ThreadPoolExecutor) -> None:
        self.queues: dict[Reader, asyncio.Queue[bytes]] = {}
        self._slug = slug
        self._threads = threads
        self._newcomers: set[Reader] = set()
        self._revision: int | None = None
        self._updating: asyncio.Task[None] | None = None
        self._pinged_at = self._rests_until = time.monotonic()

    @property
    def is_updating(self) -> bool:
        return self._updating is not None and not self._updating.done()

    def add(self, reader: Reader) -> asyncio.Queue[bytes]:
        self._newcomers.add(reader)
        return self.queues.setdefault(reader, asyncio.Queue())

    def end(self, reader: Reader) -> None:
        self._newcomers.discard(reader)
        if queue := self.queues.pop(reader, None):
            queue.put_nowait(_END)

    def end_all(self) -> None:
        for reader in list(self.queues):
            self.end(reader)

    def dismiss(self, reader: Reader) -> None:
        """End a stream, and tell its page not to reconnect with the same ticket."""
        self._send(reader, _ENDED)

    def update_if_due(self, revision: int | None) -> None:
        """Start an update if the event has changed, has new streams or is due a ping."""
        now = time.monotonic()
        if now < self._rests_until or self.is_updating:
            return
        if revision != self._revision or self._newcomers or now - self._pinged_at >= PING_SECONDS:
            self._updating = asyncio.create_task(self._update(revision))

    async def update_now(self) -> None:
        """Update every stream, straight after any update that is under way."""
        while self._updating and self.is_updating:
            await asyncio.wait([self._updating])
        self._updating = asyncio.create_task(self._update(None))
        await self._updating

    async def _update(self, revision: int | None) -> None:
        """Send their news to the streams that are not at this revision, and the pings that are due."""
        now, newcomers, self._newcomers = time.monotonic(), self._newcomers, set()
        if ping := now - self._pinged_at >= PING_SECONDS:
            self._pinged_at = now
        due = [r for r in self.queues if r in newcomers or r.position != revision]
        try:
            update = await asyncio.get_running_loop().run_in_executor(
                self._threads, _read_news, self._slug, due, bool(newcomers)
            )
        except Exception:
            # A silent stream would pass for a quiet event. Without one, pages say so and poll.
            logger.exception("Could not read an event that pages are following.")
            self.end_all()
            return
        # A stream's first ping tells its page that it has caught up.
        chunks = dict.fromkeys(self.queues if ping else newcomers, _PING)
        chunks |= {reader: _event("news", news.to_json()) for reader, news in update.news.items()}
        for reader, chunk in (chunks | dict.fromkeys(update.ended, _ENDED)).items():
            self._send(reader, chunk)
        if revision != self._revision:
            self._revision, self._rests_until = revision, time.monotonic() + REST_SECONDS
        await asyncio.sleep(0)  # Lets the streams send.

    def _send(self, reader: Reader, chunk: bytes) -> None:
        if queue := self.queues.get(reader):
            queue.put_nowait(chunk)
            if chunk is _ENDED or queue.qsize() > MAX_BACKLOG:
                self.end(reader)


class Streams:
    """ASGI middleware that serves STREAM_PATH."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._audiences: dict[str, _Audience] = {}
        self._open = 0
        self._watcher: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._news_threads = ThreadPoolExecutor(NEWS_THREADS, "news")
        self._closed = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != STREAM_PATH:
            await self._app(scope, receive, send)
            return
        reader = Reader.from_query(dict(parse_qsl(scope["query_string"].decode("latin-1"))))
        if reader is None or scope["method"] != "GET":
            await _refuse(send, HTTPStatus.FORBIDDEN)
        elif self._closed or self._open >= MAX_STREAMS:
            await _refuse(send, HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            await self._stream(reader, receive, send)

    def close(self) -> None:
        """End every stream and refuse new ones. A server that is stopping waits for its responses to end."""
        self._closed = True
        self._end_all()

    def tell_first(self, slug: str, **signal: object) -> None:
        """Block until the event's streams have their news, so that the publisher's page does not slow it."""
        watcher, audience = self._watcher, self._audiences.get(slug)
        if audience and watcher and not watcher.done():
            telling = asyncio.run_coroutine_threadsafe(audience.update_now(), watcher.get_loop())
            wait([telling], HEAD_START_SECONDS)

    async def _stream(self, reader: Reader, receive: Receive, send: Send) -> None:
        slug = reader.ticket.slug
        if slug not in self._audiences:
            self._audiences[slug] = _Audience(slug, self._news_threads)
        audience = self._audiences[slug]
        queue = audience.add(reader)
        self._open += 1
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        leaving = asyncio.create_task(_end_when_left(audience, reader, receive))
        try:
            await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": _HEADERS})
            while chunk := await queue.get():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            leaving.cancel()
            audience.end(reader)
            self._open -= 1

    def _end_all(self) -> None:
        for audience in self._audiences.values():
            audience.end_all()

    async def _watch(self) -> None:
        loop, checked_at = asyncio.get_running_loop(), time.monotonic()
        while self._audiences:
            slugs = list(self._audiences)
            try:
                if time.monotonic() - checked_at >= RECHECK_SECONDS:
                    checked_at = time.monotonic()
                    await self._dismiss_those_without_authority()
                revisions = await loop.run_in_executor(self._thread, _read_revisions, slugs)
            except Exception:
                logger.exception("Could not read the events that pages are following.")
                self._end_all()
                revisions = {}
            for slug in slugs:
                audience = self._audiences[slug]
                if audience.queues:
                    audience.update_if_due(revisions.get(slug))
                elif not audience.is_updating:  # Or reconnecting would give a blocked event another thread.
                    del self._audiences[slug]
            await asyncio.sleep(LOOK_SECONDS)

    async def _dismiss_those_without_authority(self) -> None:
        readers = [reader for audience in self._audiences.values() for reader in audience.queues]
        for reader in await asyncio.get_running_loop().run_in_executor(self._thread, _read_lapsed, readers):
            self._audiences[reader.ticket.slug].dismiss(reader)


def _read_revisions(slugs: Collection[str]) -> dict[str, int]:
    close_old_connections()
    return revisions_of(slugs)


def _read_lapsed(readers: Collection[Reader]) -> set[Reader]:
    close_old_connections()
    return without_authority(readers)


def _read_news(slug: str, readers: Sequence[Reader], check_all: bool) -> Update:
    close_old_connections()
    return catch_up(slug, readers, check_all=check_all) if readers else Update({}, [])


async def _end_when_left(audience: _Audience, reader: Reader, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    audience.end(reader)


async def _refuse(send: Send, status: HTTPStatus) -> None:
    await send({"type": "http.response.start", "status": status.value, "headers": []})
    await send({"type": "http.response.body", "body": b""})
