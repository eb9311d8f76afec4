from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from tests.events import event
from tests.tournaments.regulars.phones.steps import Phone
from tests.tournaments.room import Room
from tournaments.core.credentials import regular_code
from tournaments.models import Person, Store, Tournament
from tournaments.regulars.commands import ticking


@pytest.fixture
def night(owner):
    return lambda names="YZ", by=owner: Room.of(by, replace(event("mtg", names), uid=str(uuid4())))


@pytest.fixture
def shop(owner):
    return Store.objects.founded_by(owner)


@pytest.fixture
def phone(night):
    """Ana's, which joined an event last week."""
    phone, room = Phone(), night()
    phone.scan(room, name="Ana")
    Tournament.objects.filter(pk=room.pk).update(finished=True, active_at=timezone.now() - timedelta(days=7))
    return phone


@pytest.fixture
def ana(phone):
    return Person.objects.get(name="Ana")


@pytest.fixture
def code(phone, shop):
    return regular_code(phone.token(shop))


@pytest.fixture
def room(phone, night):
    return night()


@pytest.fixture
def ticked(room, ana):
    room.do(ticking.add_regulars, [ana.uid])
    return room
