import pytest

from tests.events import event, play
from tournaments.events.commands.events import describe_event, finish_event
from tournaments.prizes.commands.tables import use_starter
from tournaments.stores.commands.settings import describe_store


def charging(room):
    describe_store(room.owner, room.tournament.store, currency="$")
    room.do(describe_event, fee=5)
    return room


@pytest.fixture
def door(store):
    """Four have entered, at $5 each."""
    return charging(store(event("mtg", "ABCD", n_rounds=2, top_cut=0)))


@pytest.fixture
def night(store):
    """It finished A, B, C, D. They share $20 of credit at 40, 30, 15 and 15 per cent."""
    first = play(event("mtg", "ABCD", n_rounds=2, top_cut=0), "AB 2-0", "CD 2-1")
    room = charging(store(play(first, "AC 2-0", "BD 2-0")))
    room.do(use_starter, "top_4")
    room.do(finish_event)
    return room
