import pytest

from tests.tournaments.results.trios import TriosRoom, team_match


@pytest.fixture
def trios(owner):
    return TriosRoom.of(owner, team_match())
