"""Buffers the bodies of requests and responses, so that a slow client holds none of Django's threads."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, ReceiveEvent, Scope, Send, SendEvent
from django.utils.translation import gettext as _

from rulebook.limits import MAX_FILE_BYTES

KIB = 1024
MIB = 1024 * KIB
FORM_BYTES = 64 * KIB  # Room for the fields and boundaries around the largest file.
PLAIN_BYTES = 2 * MIB  # With no file in it, a body is parsed whole, into many times its size.
IN_MEMORY_BYTES = 256 * KIB
IN_MEMORY_RESPONSE_BYTES = MIB  # Above any page, so that pages are still served when the disk is full.
PEEK_BYTES = 4 * KIB
_API_CODES = {
    HTTPStatus.FORBIDDEN: "forbidden",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "too_large",
    HTTPStatus.REQUEST_TIMEOUT: "timeout",
    HTTPStatus.SERVICE_UNAVAILABLE: "unavailable",
}


class _RefusedError(Exception):
    def __init__(self, status: HTTPStatus, text: str) -> None:
        self.status = status
        self.text = text


@dataclass(frozen=True)
class BodyFirst:
    """ASGI middleware that reads a request's whole body before passing the request on.

    The deadline moves with what has arrived, to let a big file through bad Wi-Fi.
    """

    app: ASGIApp
    max_bytes: int = MAX_FILE_BYTES + FORM_BYTES
    grace_seconds: float = 30
    min_bytes_per_second: int = 16 * KIB
    # By path, the size of a bigger file. Its view answers HEAD with 204 to whoever may send one.
    big_files: Mapping[str, int] = field(default_factory=dict)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                limit = await self._limit(scope, headers)
                _check_size(int(headers.get(b"content-length", 0)), limit)
                complete = await self._read(receive, body, limit)
            except _RefusedError as refusal:
                await _refuse(scope, send, refusal)
                return
            if complete:
                size = body.tell()
                await self.app(_with_length(scope, size), _replay(body, size), send)

    async def _limit(self, scope: HTTPScope, headers: Mapping[bytes, bytes]) -> int:
        """Return how big the body may be, before any of it is read."""
        if not headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data"):
            return min(self.max_bytes, PLAIN_BYTES)
        if scope["path"] not in self.big_files:
            return self.max_bytes
        status = await self._status_of_head(scope)
        if status == HTTPStatus.NO_CONTENT:
            return self.big_files[scope["path"]] + FORM_BYTES
        if int(headers.get(b"content-length", 0)) <= self.max_bytes:
            return self.max_bytes
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise _RefusedError(
                HTTPStatus.SERVICE_UNAVAILABLE,
                _("The database was busy, down or full, and nothing was changed. Try again in a moment."),
            )
        raise _RefusedError(
            HTTPStatus.FORBIDDEN, _("Sign in as this server's first organizer, then send the file again.")
        )

    async def _status_of_head(self, scope: HTTPScope) -> int:
        """Ask the application for the same path, with the same credentials and no body."""
        statuses = []

        async def note(event: SendEvent) -> None:
            if event["type"] == "http.response.start":
                statuses.append(event["status"])

        await self.app(_with_length({**scope, "method": "HEAD"}, 0), _replay(BytesIO(), 0), note)
        return statuses[0]

    async def _read(self, receive: Receive, body: IO[bytes], limit: int) -> bool:
        """Copy the body into the file. Return False if the client left first."""
        start = asyncio.get_running_loop().time()
        while True:
            deadline = start + self.grace_seconds + body.tell() / self.min_bytes_per_second
            try:
                async with asyncio.timeout_at(deadline):
                    event = await receive()
            except TimeoutError:
                raise _RefusedError(
                    HTTPStatus.REQUEST_TIMEOUT,
                    _("The request took too long to arrive, and nothing was saved. Send it again."),
                ) from None
            if event["type"] != "http.request":
                return False
            body.write(event.get("body", b""))
            _check_size(body.tell(), limit)
            if not event.get("more_body"):
                return True


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise _RefusedError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            _("What was sent is over %(limit)d MiB, and nothing was saved. Send less at a time.")
            % {"limit": limit // MIB},
        )


def _with_length(scope: HTTPScope, size: int) -> HTTPScope:
    """Set Content-Length, which a chunked request lacks and Django reads no further than."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [(name, value) for name, value in scope["headers"] if name not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}


def _replay(body: IO[bytes], size: int) -> Receive:
    body.seek(0)

    async def receive() -> ReceiveEvent:
        chunk = body.read(IN_MEMORY_BYTES)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


async def _refuse(scope: HTTPScope, send: Send, refusal: _RefusedError) -> None:
    kind, text = b"text/plain; charset=utf-8", refusal.text.encode()
    if scope["path"].startswith("/api/"):
        error = {"code": _API_CODES[refusal.status], "detail": refusal.text}
        kind, text = b"application/json", json.dumps(error).encode()
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(text))]
    # Only a stalled client is cut off. A browser that is still sending would show a reset, not the text.
    if refusal.status is HTTPStatus.REQUEST_TIMEOUT:
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": refusal.status.value, "headers": headers})
    await send({"type": "http.response.body", "body": text})


async def peek(receive: Receive) -> tuple[bytes, Receive]:
    """Return the start of a request's body, and a `receive` that still gives all of it."""
    first = await receive()
    unread = [first]

    async def receive_all() -> ReceiveEvent:
        return unread.pop() if unread else await receive()

    return first.get("body", b"")[:PEEK_BYTES] if first["type"] == "http.request" else b"", receive_all


@asynccontextmanager
async def buffered(send: Send) -> AsyncIterator[Send]:
    """Yield a `send` that never waits for the client, and send the whole response when the block ends."""
    head: list[SendEvent] = []
    with SpooledTemporaryFile(IN_MEMORY_RESPONSE_BYTES) as body:

        async def keep(event: SendEvent) -> None:
            if event["type"] == "http.response.body":
                body.write(event["body"])
            else:
                head.append(event)

        yield keep
        size, more = body.tell(), True
        body.seek(0)
        for event in head:
            await send(event)
        while more:
            chunk = body.read(IN_MEMORY_BYTES)
            more = body.tell() < size
            await send({"type": "http.response.body", "body": chunk, "more_body": more})
