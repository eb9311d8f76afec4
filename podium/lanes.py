"""Shares the web process's threads between kinds of request, events and visitors.

A request waits for its turn on the event loop, and takes a thread only to run. An event that is busy or
blocked can therefore hold no more than its share of one lane.
"""

import asyncio
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from a2wsgi.wsgi_typing import Environ, StartResponse, WSGIApp

from podium.bodies import buffered, peek
from podium.turns import Limit, Turns
from tournaments.accounts.security.networks import network_of


@dataclass(frozen=True, eq=False)
class Lane:
    """A kind of request, and how many of that kind may run at once."""

    pattern: str  # Matches the start of "METHOD /path".
    threads: int
    per_event: int = 1
    per_visitor: int = 1  # Within one event.
    per_network: int | None = None  # Over all events.


_STAFF = r"/(?:events|api/v1/tournaments)/([0-9]{1,18})/"
# A season and a store take their turns as an event does.
_PUBLIC = r"/(?:t|s|seasons|api/v1/public(?:/stores|/seasons)?)/([^/]+)/"
_READ = "(?:GET|HEAD|OPTIONS)"
_TYPED_CODE = r"POST /(code|api/v1/(join|reenter|regular))/"

# Python runs one thread at a time, so a second thread adds little to an event and takes from all the others.
HEALTH = Lane(r"\w+ /healthz", threads=1)
PASSWORDS = Lane(r"POST /(sign-in/|sign-up/|invitation/|password/.|account/(email/)?$)", threads=1)
JOINING = Lane(
    r"\w+ /(j|r|c|code|staff|t/[^/]+/link|api/v1/(counter|join|reenter|regular|join-staff))/", threads=3
)
# These two may sleep until a background job ends.
IMPORTS = Lane(
    r"POST /(events/(import|demo)|api/v1/(imports|demos)|(api/v1/)?stores/\d+/(seasons/)?past-events)/",
    threads=2,
)
JOBS = Lane(
    rf"\w+ {_STAFF}(export|files/(log|table|pairings|export|hand-over|replace|snapshots/\w+))/"
    rf"|\w+ {_STAFF}(former-players|players/[^/]+/anonymise)/"
    r"|\w+ /(api/v1/)?stores/\d+/people/[^/]+/erase/"
    r"|POST /(api/v1/)?cards/(download|upload)/"
    rf"|POST {_STAFF}(player-list|snapshots)/",
    threads=4,
)
WRITES = Lane(rf"(?!{_READ} )", threads=8)
PHONES = Lane(rf"\w+ {_PUBLIC}(me|pulse)/", threads=3)
COSTLY = Lane(
    rf"\w+ ({_PUBLIC}(fairness|log|rounds/\d+/verif\w+)/|/api/v1/openapi|/s/[^/]+/events\.ics)"
    rf"|\w+ {_PUBLIC}(standings/)?metagame/top-finishers/"
    r"|\w+ (/api/v1)?/stores/\d+/seasons/\d+/export/",
    threads=3,
    per_network=2,
)
PUBLIC = Lane(rf"\w+ ({_PUBLIC}|/brand/)", threads=4, per_event=2, per_network=3)
CONSOLES = Lane(rf"\w+ {_STAFF}", threads=5, per_event=2, per_visitor=2)
OTHER = Lane("", threads=2)
LANES = (HEALTH, PASSWORDS, JOINING, IMPORTS, JOBS, WRITES, PHONES, COSTLY, PUBLIC, CONSOLES, OTHER)

THREADS = sum(lane.threads for lane in LANES)  # Each opens a database connection when it is first needed.
PRIORITY_SECONDS = 0.5  # A request that has run for longer may be blocked, so phones stop waiting for it.

# An event's id, slug or join code. A request tells only one, so staff and phones have a queue each.
# A store's counter has a queue too.
_EVENT = re.compile(rf"{_STAFF}|{_PUBLIC}|/[jc]/([^/]+)/")
_CODE_FIELD = re.compile(rb'\bcode(?:=|"\s*:\s*")([^&"]+)')


class Lanes:
    """Serves a WSGI application over ASGI. Django's ASGI handler would start a thread for every request."""

    def __init__(self, app: WSGIApp, find_slug: Callable[[int], str | None] = lambda event_id: None) -> None:
        """`find_slug` tells which phones belong to the event that staff reach by its id. It may block."""
        self._app = app
        self._find_slug = find_slug
        self._slugs: dict[int, str] = {}
        self._threads = WSGIMiddleware(self._respond, workers=THREADS)
        self._turns = Turns()
        self._urgent: dict[asyncio.Future[None], Hashable] = {}  # Each running request's event.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._threads(scope, receive, send)
            return
        request = f"{scope['method']} {scope['path']}"
        lane = next(lane for lane in LANES if re.match(lane.pattern, request))
        event: Hashable = _event_in(scope["path"])
        if re.match(_TYPED_CODE, request):
            start, receive = await peek(receive)
            event = (field := _CODE_FIELD.search(start)) and field[1]
        own, shared = _limits(lane, event, scope)
        # The response is sent after the turn, so that a slow download holds no thread and no place.
        async with buffered(send) as keep, self._turns.take(*own):
            if lane is PHONES:
                await self._wait_for_urgent(event)  # Before it takes a place that other events need.
            async with self._turns.take(*shared):
                with self._as_urgent(event) if lane in (WRITES, CONSOLES) else nullcontext():
                    await self._threads(scope, receive, keep)

    @contextmanager
    def _as_urgent(self, event: Hashable) -> Iterator[None]:
        """Make the event's phones wait for this request, for up to PRIORITY_SECONDS."""
        loop = asyncio.get_running_loop()
        over = loop.create_future()
        self._urgent[over] = self._slugs.get(event) if isinstance(event, int) else event
        timer = loop.call_later(PRIORITY_SECONDS, over.cancel)
        try:
            yield
        finally:
            timer.cancel()
            over.cancel()
            del self._urgent[over]

    async def _wait_for_urgent(self, slug: Hashable) -> None:
        """Wait until the event's results and staff are served, but no longer than PRIORITY_SECONDS."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PRIORITY_SECONDS):
                while running := [o for o, event in self._urgent.items() if event == slug and not o.done()]:
                    await asyncio.wait(running)

    def _respond(self, environ: Environ, start_response: StartResponse) -> Any:
        """Run the application, on a thread, and note the slug of an event that staff have reached."""
        response = self._app(environ, start_response)
        event = _event_in(environ["PATH_INFO"])
        if isinstance(event, int) and event not in self._slugs and (slug := self._find_slug(event)):
            self._slugs[event] = slug
        return response


def _event_in(path: str) -> int | str | None:
    if not (found := _EVENT.match(path)):
        return None
    return int(found[1]) if found[1] else found[2] or found[3]


def _limits(lane: Lane, event: Hashable, scope: HTTPScope) -> tuple[list[Limit], list[Limit]]:
    """Return the queues that a request passes, narrowest first: those of its room, then the shared ones.

    Credentials are not checked here. They only tell apart those who share a network, and whoever makes
    up new ones is still held to the network's share.
    """
    headers, client = dict(scope["headers"]), scope.get("client")
    network = network_of(client[0]) if client else ""
    visitor = (network, headers.get(b"authorization") or headers.get(b"cookie"))
    own: list[Limit] = [((lane, "visitor", event, visitor), lane.per_visitor)]
    shared: list[Limit] = [((lane, "network", network), lane.per_network or lane.threads)]
    if event:
        own.append(((lane, "room", event, network), lane.per_event))
        shared.append(((lane, "event", event), lane.per_event))
    return own, [*shared, (lane, lane.threads)]
