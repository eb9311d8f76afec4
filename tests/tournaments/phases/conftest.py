import pytest

from tests.events import event, play


@pytest.fixture
def fresh(store):
    """Eight players, five rounds of Swiss and a top 8, with nothing played."""
    return store(event("mtg", "ABCDEFGH"))


@pytest.fixture
def played(store):
    """After two rounds of four, A and E have 6 points, D and H none, and the rest 3."""
    first = play(event("mtg", "ABCDEFGH", n_rounds=4, top_cut=2), "AB 2-0", "CD 2-0", "EF 2-0", "GH 2-0")
    return store(play(first, "AC 2-0", "BD 2-0", "EG 2-1", "FH 2-1"))


@pytest.fixture
def planned(played):
    """The same, where those with 3 points were planned to go on to the last two rounds."""
    played.set(
        {
            "phases.1.rounds": 2,
            "phases.1.advancement.points": 3,
            "phases.2.format": "swiss",
            "phases.2.rounds": 2,
        }
    )
    return played
