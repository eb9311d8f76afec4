import pytest

from tests.tournaments.achievements.night import Night


@pytest.fixture
def night(pods):
    """Round 1 of three is being played: ABCD at table 1, EFGH at table 2."""
    return Night(pods)
