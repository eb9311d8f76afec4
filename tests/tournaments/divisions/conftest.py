import pytest

from tests.tournaments.divisions.divided import divided_room


@pytest.fixture
def room(owner):
    """Paired apart: four Juniors with two rounds and a final, and six Masters with three and a top 4."""
    return divided_room(owner)
