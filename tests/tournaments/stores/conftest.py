import datetime

import pytest
from django.utils import timezone

from rulebook.presets import PRESETS
from tournaments.events.commands.events import create_event, describe_event
from tournaments.models import Account, Store, Tournament


@pytest.fixture
def shop(owner):
    return Store.objects.founded_by(owner)


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, in UTC. It starts at noon on Friday, 6 March 2026."""

    def set_to(moment):
        now = datetime.datetime.fromisoformat(moment).replace(tzinfo=datetime.UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_to("2026-03-06 12:00")
    return set_to


@pytest.fixture
def plan(owner):
    """Creates an event with these details. The columns of `state` are set without a command."""

    def create(name="Friday", date="2026-03-06", state=None, **details):
        event = create_event(owner, name, PRESETS["mtg"].config, date and datetime.date.fromisoformat(date))
        describe_event(owner, event, **details)
        Tournament.objects.filter(pk=event.pk).update(**{"created_at": timezone.now()} | (state or {}))
        return Tournament.with_deleted.get(pk=event.pk)

    return create


@pytest.fixture
def hire(shop):
    def add(role, name=None, is_organizer=False):
        account = Account.objects.create(username=name or f"a-{role}", is_organizer=is_organizer)
        return shop.members.create(account=account, name=account.username, role=role)

    return add
