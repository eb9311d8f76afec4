import asyncio
from urllib.parse import urlencode

import pytest
from django.db import connections

from podium import asgi, streams
from tests.events import event
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import Room
from tournaments.commands import rounds
from tournaments.live.readers import STREAM_PATH
from tournaments.models import Account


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
    asgi.application._thread.submit(connections.close_all).result()
    assert b'"round": "Round 1"' in told
