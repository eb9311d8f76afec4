import pytest

from tests.round_robins import round_robin


@pytest.fixture
def five(store):
    """Round 1 is being played: B against E, C against D, and A rests."""
    room = store(round_robin("ABCDE"))
    room.start_round()
    return room


@pytest.fixture
def four(store):
    """Round 1 is being played: A against D, B against C."""
    room = store(round_robin("ABCD"))
    room.start_round()
    return room
