import pytest

from tests.tournaments.teams.room import TeamRoom


@pytest.fixture
def giants(owner):
    """An event of Two-Headed Giant that nobody has entered."""
    return TeamRoom.empty(owner, "two-headed-giant")


@pytest.fixture
def pairs(giants):
    """Two teams of two, before round 1."""
    giants.add("Owls", "Ann Lee", "Bo Park")
    giants.add("", "Cy Diaz", "Di Roth")
    return giants


@pytest.fixture
def trios(owner):
    """Two teams of three, in round 1."""
    room = TeamRoom.empty(owner, "mtg-trios")
    room.add("Owls", "Ann Lee", "Bo Park", "Cy Diaz")
    room.add("Bats", "Di Roth", "Ed Voss", "Flo Wu")
    room.start_round()
    return room
