"""Lanes in front of a stand-in application, which holds any request with `?hold` until it is released."""

import asyncio
import threading
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import wraps

import pytest

from podium import lanes
from podium.bodies import IN_MEMORY_RESPONSE_BYTES
from podium.turns import Turns

PATIENCE_SECONDS = 20
CROWD = 2 * lanes.THREADS
ROOM, ELSEWHERE = "192.0.2.1", "192.0.2.2"


class Site:
    def __init__(self):
        self.started = []  # Query strings, in the order that the application saw them.
        self.tasks = []
        self._loop = asyncio.get_running_loop()
        self._running = defaultdict(asyncio.Event)
        self._releases = {}
        self._lanes = lanes.Lanes(self._application, {1: "a", 2: "b"}.get)

    def _application(self, environ, start_response):
        name = environ["QUERY_STRING"]
        self.started.append(name)
        self._loop.call_soon_threadsafe(lambda: self._running[name].set())
        if name.startswith("hold"):
            self._releases[name].wait()
        start_response("200 OK", [])
        return [environ["wsgi.input"].read()]

    def send(self, request, name="", *, address=ROOM, cookie="", body=b"", reading=None):
        """Start a request, whose task gives the response's body. `reading` is awaited before each part."""
        method, path = request.split()
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        scope |= {"query_string": name.encode(), "client": (address, 1)}
        scope["headers"] = [(b"cookie", cookie.encode())] if cookie else []
        self._releases.setdefault(name, threading.Event())
        parts = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            if reading:
                await reading()
            parts.append(message.get("body", b""))

        async def respond():
            await self._lanes(scope, receive, send)
            return b"".join(parts)

        self.tasks.append(asyncio.create_task(respond()))
        return self.tasks[-1]

    async def hold(self, request, name="hold", **options):
        self.send(request, name, **options)
        await self.until_running(name)

    async def until_running(self, name):
        await self._running[name].wait()

    async def flood(self, request, **options):
        """More held requests than there are threads, each with a cookie of its own."""
        for number in range(CROWD):
            self.send(request, f"hold {request}", **{"cookie": f"n={number}", **options})
        await self._running[f"hold {request}"].wait()

    def release(self, *names):
        for name in names or self._releases:
            self._releases[name].set()

    async def settle(self):
        """Return once a request that was sent last has been through a thread."""
        await self.send("GET /healthz", "settle")
        self.started.remove("settle")


@asynccontextmanager
async def running_site():
    site = Site()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield site
    finally:
        site.release()
        await asyncio.gather(*site.tasks, return_exceptions=True)


def on_a_site(test):
    """Run an asynchronous test, with a running Site as its `site`."""

    @wraps(test)
    def run(site, **arguments):
        async def main():
            async with site() as running:
                await test(running, **arguments)

        asyncio.run(main())

    return run


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(lanes, "PRIORITY_SECONDS", 3600)  # So that no wait ends by itself.
    return running_site


def everyday(event_id, slug):
    return [
        *(f"POST /t/{slug}/me/report/", f"POST /api/v1/public/{slug}/me/reports/"),
        *(f"POST /events/{event_id}/pair/", f"PUT /api/v1/tournaments/{event_id}/rounds/1/tables/1/result/"),
        *(f"GET /t/{slug}/me/", f"GET /api/v1/public/{slug}/me/", f"GET /t/{slug}/pulse/"),
        *(f"GET /t/{slug}/", f"GET /api/v1/public/{slug}/standings/", f"POST /j/{slug}/"),
        *(f"GET /events/{event_id}/", f"GET /api/v1/tournaments/{event_id}/rounds/"),
    ]


def costly(slug):
    return [f"GET /t/{slug}/fairness/", f"GET /t/{slug}/log/", f"GET /api/v1/public/{slug}/log/"]


def sleeping(event_id):
    api = f"/api/v1/tournaments/{event_id}"
    return [
        *(f"POST {api}/snapshots/1/restore/", f"GET {api}/export/log/", f"PUT {api}/export/log/"),
        *(f"POST {api}/players/x/anonymise/", f"POST {api}/player-list/"),
    ]


SITE_WIDE = ["GET /healthz", "GET /", "GET /static/a.css", "GET /sign-in/", "POST /api/v1/join/"]


@on_a_site
async def test_an_event_that_is_blocked_on_every_route_holds_up_no_other(site):
    await site.send("GET /events/1/")
    for request in (*everyday(1, "a"), *costly("a"), *sleeping(1)):
        for number in range(CROWD):
            site.send(request, "hold", cookie=f"n={number}")
    for request in (*everyday(2, "b"), *costly("b"), *sleeping(2), *SITE_WIDE, "POST /sign-in/"):
        await site.send(request)


@on_a_site
async def test_the_writes_of_an_event_run_one_at_a_time_in_order(site):
    await site.hold("POST /t/a/me/report/")
    waiting = [site.send("POST /api/v1/public/a/me/reports/", n, cookie=n, address=n) for n in "123"]
    await site.settle()
    assert site.started == ["hold"]
    site.release()
    await asyncio.gather(*waiting)
    assert site.started == ["hold", "1", "2", "3"]


@pytest.mark.parametrize("slow", ["POST /api/v1/imports/", *sleeping(1), *costly("a")])
@on_a_site
async def test_jobs_and_costly_pages_hold_up_nothing_else_even_in_their_own_event(site, slow):
    await site.send("GET /events/1/")
    await site.flood(slow)
    for request in (*everyday(1, "a"), *costly("b"), *sleeping(2), *SITE_WIDE):
        await site.send(request)


@on_a_site
async def test_a_slow_download_of_cards_holds_up_no_import(site):
    await site.flood("POST /api/v1/cards/download/")
    await site.send("POST /api/v1/imports/")


@pytest.mark.parametrize("path", ["/sign-in/", "/sign-up/", "/account/", "/password/1/set-password/"])
@on_a_site
async def test_passwords_are_hashed_one_at_a_time_and_hold_up_nothing_else(site, path):
    for number in range(CROWD):
        site.send(f"POST {path}", "hold", address=f"192.0.2.{number}")
    await site.hold(f"POST {path}")
    for request in (*everyday(1, "a"), *SITE_WIDE):
        await site.send(request)
    assert site.started.count("hold") == 1


@pytest.mark.parametrize("page", ["GET /t/a/fairness/", "GET /t/a/standings/", "POST /sign-in/"])
@pytest.mark.parametrize(
    ("greedy", "other"),
    [
        (lambda n: {}, {"cookie": "phone"}),
        (lambda n: {"cookie": "one"}, {}),
        (lambda n: {"cookie": f"made-up={n}"}, {"address": ELSEWHERE}),
        (lambda n: {"address": f"2001:db8::{n}", "cookie": f"made-up={n}"}, {}),
    ],
    ids=["no cookie", "one cookie", "new cookies", "new addresses"],
)
@on_a_site
async def test_a_visitor_with_many_connections_takes_turns_with_another(site, page, greedy, other):
    await site.hold(page, **greedy(0))
    for number in range(1, 20):
        site.send(page, "hold", **greedy(number))
    site.send(page, "other", **other)
    await site.settle()
    site.release()
    await asyncio.gather(*site.tasks)
    assert site.started.index("other") <= 3
    assert len(site.started) == 21


@on_a_site
async def test_one_network_cannot_take_every_thread_by_asking_for_many_events(site):
    for number in range(CROWD):
        site.send(f"GET /t/{number}/", "hold")
        site.send(f"GET /t/{number}/log/", "hold")
    await site.send("GET /t/b/", address=ELSEWHERE)
    await site.send("GET /t/b/log/", address=ELSEWHERE)


@pytest.mark.parametrize("body", [b'{"name": "Ann", "code": "%s"}', b"name=Ann&code=%s"])
@on_a_site
async def test_joins_queue_by_the_code_in_their_body(site, body):
    await site.flood("POST /api/v1/join/", body=body % b"AAA")
    assert await site.send("POST /api/v1/join/", body=body % b"BBB") == body % b"BBB"


@pytest.mark.parametrize("urgent", ["POST /t/a/me/report/", "POST /events/1/pair/", "GET /events/1/"])
@on_a_site
async def test_a_phone_waits_for_the_results_and_staff_of_its_own_event_only(site, urgent):
    await site.send("GET /events/1/", "first")
    await site.hold(urgent)
    own = site.send("GET /t/a/me/", "own")
    await site.send("GET /t/b/me/", "other")
    await site.settle()
    assert site.started == ["first", "hold", "other"]
    site.release()
    await own


@on_a_site
async def test_phones_that_wait_for_their_own_events_hold_up_no_other(site):
    for slug in range(lanes.PHONES.threads):
        await site.hold(f"POST /t/{slug}/me/report/", f"hold {slug}")
        site.send(f"GET /t/{slug}/me/")
    await site.send("GET /t/b/me/")


@on_a_site
async def test_a_backlog_of_its_events_reports_goes_before_a_phone(site):
    await site.hold("POST /t/a/me/report/", "hold first", cookie="n=1")
    phone = site.send("GET /t/a/me/", "phone")
    site.send("POST /t/a/me/report/", "hold second", cookie="n=2")
    await site.settle()
    site.release("hold first")
    await site.until_running("hold second")
    await site.settle()
    assert site.started == ["hold first", "hold second"]
    site.release()
    await phone


@on_a_site
async def test_an_endless_run_of_reports_does_not_starve_a_phone(site, monkeypatch):
    monkeypatch.setattr(lanes, "PRIORITY_SECONDS", 0.2)

    async def keep_reporting(cookie):
        while not phone.done():
            await site.send("POST /t/a/me/report/", cookie=cookie)

    await site.hold("POST /t/a/me/report/")
    phone = site.send("GET /t/a/me/")
    reporting = asyncio.gather(*(keep_reporting(f"n={number}") for number in range(4)))
    site.release("hold")
    await reporting
    assert phone.done()


@on_a_site
async def test_a_phone_stops_waiting_for_a_report_that_is_blocked(site, monkeypatch):
    monkeypatch.setattr(lanes, "PRIORITY_SECONDS", 0.01)
    await site.flood("POST /t/a/me/report/")
    await site.send("GET /t/a/me/")


@on_a_site
async def test_a_client_that_stops_reading_holds_no_place_and_still_gets_it_all(site):
    body = bytes(range(256)) * (IN_MEMORY_RESPONSE_BYTES // 100)
    stalled, resumed = asyncio.Event(), asyncio.Event()

    async def stall():
        stalled.set()
        await resumed.wait()

    slow = site.send("GET /t/a/log/", body=body, reading=stall)
    try:
        await stalled.wait()
        await site.send("GET /t/a/log/")
    finally:
        resumed.set()
    assert await slow == body


def test_turns_forget_a_key_after_a_failure_and_a_cancellation():
    turns = Turns()

    async def fail():
        async with turns.take(("visitor", 2), ("all", 1)):
            await asyncio.sleep(0)
            raise ValueError

    async def main():
        tasks = [asyncio.create_task(fail()) for _ in range(3)]
        await asyncio.sleep(0)
        tasks[1].cancel()
        return await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), PATIENCE_SECONDS)

    assert list(map(type, asyncio.run(main()))) == [ValueError, asyncio.CancelledError, ValueError]
    assert not any(vars(turns).values())
