from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tests.events import event, play
from tests.receiver import receiving
from tests.tournaments.room import Room, api_for, signed_in
from tournaments.models import Account


@pytest.fixture
def owner(db):
    return Account.objects.create(username="owner")


@pytest.fixture
def stranger(db):
    return Account.objects.create(username="stranger")


@pytest.fixture
def desk(owner):
    """The owner's browser."""
    return signed_in(owner)


@pytest.fixture
def api(owner):
    return api_for(owner)


@pytest.fixture
def receiver(settings):
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    with receiving() as running:
        yield running


@pytest.fixture
def waiting_for(monkeypatch):
    """Lets time pass and a periodic task run. A test's transaction never commits, so nothing else sends."""
    now, passed = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=sum(passed)))

    def wait(task, seconds=0):
        passed.append(seconds)
        task()

    return lambda task: partial(wait, task)


@pytest.fixture
def store(owner):
    return partial(Room.of, owner)


@pytest.fixture
def duels(store):
    """Round 1 of three is being played: A against B at table 1, C against D at table 2. A top 2 follows."""
    return store(play(event("mtg", "ABCD", n_rounds=3, top_cut=2), "AB", "CD"))


@pytest.fixture
def pods(store):
    """Round 1 of three is being played: ABCD at table 1, EFGH at table 2. A top 4 follows."""
    return store(play(event("commander", "ABCDEFGH"), "ABCD", "EFGH"))
