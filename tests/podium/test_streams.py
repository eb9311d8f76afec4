import asyncio
import threading
from urllib.parse import urlencode

import pytest
from django.db import connections

from podium import asgi, streams
from tests.events import event
from tests.podium.stream_threads import close_connections
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import Room
from tournaments.live.news import News, Update
from tournaments.live.readers import STREAM_PATH, Ticket
from tournaments.models import Account
from tournaments.rounds.commands import rounds


@pytest.mark.django_db(transaction=True)
def test_a_phone_has_its_seat_by_the_time_that_publishing_returns(monkeypatch):
    room = Room.of(Account.objects.create(username="owner"), event("mtg", "ABCD", n_rounds=3))
    room.pair()
    query = urlencode(OpenPage(room.phone("A"), room.public_url("me")).query).encode()
    for pause in ("LOOK_SECONDS", "REST_SECONDS"):
        monkeypatch.setattr(streams, pause, 3600)  # So the watcher does not find it by itself.
    monkeypatch.setattr(streams, "HEAD_START_SECONDS", 30)
    sent = []

    def publish():
        room.do(rounds.publish_round, 1)
        told = sent[-1]["body"]
        connections.close_all()
        return told

    async def listen():
        greeted = asyncio.Event()

        async def send(message):
            sent.append(message)
            if "body" in message:
                greeted.set()

        scope = {"type": "http", "method": "GET", "path": STREAM_PATH, "query_string": query}
        stream = asyncio.create_task(asgi.application(scope, asyncio.Event().wait, send))
        await greeted.wait()
        told = await asyncio.to_thread(publish)
        stream.cancel()
        return told

    told = asyncio.run(listen())
    close_connections(asgi.application)
    assert b'"round": "Round 1"' in told


class StandIn:
    """Streams on made-up events. Reading the news of "blocked" waits, and that of "broken" fails."""

    def __init__(self, monkeypatch):
        self.streams = streams.Streams(None)
        self.revisions = {"blocked": 1, "broken": 1, "other": 1}
        self.blocking, self.released, self.tasks = threading.Event(), threading.Event(), []
        monkeypatch.setattr(streams, "_read_revisions", lambda slugs: dict(self.revisions))
        monkeypatch.setattr(streams, "_read_news", self._read_news)
        monkeypatch.setattr(streams, "_read_lapsed", self._read_lapsed)
        self.lapsed, self.checks, self.news_reads = set(), 0, 0

    def _read_lapsed(self, readers):
        self.checks += 1
        return {reader for reader in readers if reader.ticket.slug in self.lapsed}

    def _read_news(self, slug, readers, check_all):
        self.news_reads += 1
        if slug == "broken":
            raise ValueError
        if slug == "blocked":
            self.blocking.set()
            self.released.wait()
        return Update(dict.fromkeys(readers, News(self.revisions[slug], 0)), [])

    def open(self, slug):
        """Return the queue of what the stream sends."""
        sent, query = asyncio.Queue(), urlencode({"ticket": Ticket(slug).signed(), "position": "0.0"})
        scope = {"type": "http", "method": "GET", "path": STREAM_PATH, "query_string": query.encode()}
        self.tasks.append(asyncio.create_task(self.streams(scope, asyncio.Event().wait, sent.put)))
        return sent

    async def change(self, slug, sent):
        """Change the event, and wait until the stream says so."""
        self.revisions[slug] += 1
        while b'"revision": %d' % self.revisions[slug] not in (await sent.get()).get("body", b""):
            pass

    def run(self, scenario):
        async def main():
            try:
                await asyncio.wait_for(scenario, 20)
            finally:
                self.released.set()

        asyncio.run(main())


def test_an_event_whose_news_is_blocked_holds_up_no_other_however_often_its_pages_reconnect(monkeypatch):
    site = StandIn(monkeypatch)
    monkeypatch.setattr(streams, "HEAD_START_SECONDS", 3600)
    monkeypatch.setattr(streams, "REST_SECONDS", 0)

    async def scenario():
        other = site.open("other")
        for _ in range(streams.NEWS_THREADS + 1):
            site.open("blocked")
            await asyncio.to_thread(site.blocking.wait, 20)
            await site.change("other", other)
            site.tasks[-1].cancel()
            await site.change("other", other)
        await asyncio.to_thread(site.streams.tell_first, slug="other")

    site.run(scenario())


def test_an_event_whose_news_cannot_be_read_loses_only_its_own_streams(monkeypatch):
    site = StandIn(monkeypatch)

    async def scenario():
        other = site.open("other")
        site.open("broken")
        await site.tasks[-1]
        await site.change("other", other)

    site.run(scenario())


def test_a_quiet_event_reads_nothing_of_its_own_and_still_loses_streams_whose_authority_ends(monkeypatch):
    site = StandIn(monkeypatch)
    monkeypatch.setattr(streams, "RECHECK_SECONDS", 0)
    monkeypatch.setattr(streams, "REST_SECONDS", 0)

    async def scenario():
        sent = site.open("other")
        while site.checks < 5:
            await asyncio.sleep(0.01)
        site.lapsed.add("other")
        while b"event: ended" not in (await sent.get()).get("body", b""):
            pass
        assert site.news_reads == 1

    site.run(scenario())
