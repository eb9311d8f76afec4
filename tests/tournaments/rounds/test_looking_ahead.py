"""What staff see when a small event's round is paired with the later ones in mind."""

import pytest

from tests.events import event, play, uid
from tests.tournaments.room import text_of
from tournaments.rounds.commands.seating import move_players

WARNING = "If everyone plays on, a later round will need a rematch or a repeat bye"


@pytest.fixture
def six(store):
    """The closest third round is AE, BC and DF, and it leaves no fourth without a rematch."""
    first = play(event("mtg", "ABCDEF", n_rounds=5, top_cut=0), "AB 20", "CD 20", "EF 20")
    room = store(play(first, "AD 20", "EC 20", "BF 20"))
    room.pair()
    return room


def test_the_console_explains_a_gap_that_saves_the_later_rounds(six, desk):
    page = text_of(desk.get(six.staff_url("console")))

    assert "Looks ahead Every seating that is better for this round leads to a rematch" in page
    assert "Avoidable" not in page
    assert WARNING not in page


def test_the_console_warns_staff_who_close_that_gap(six, desk):
    tables = (set(six.table(number, 3).players) for number in (1, 2, 3))
    (opponent,) = next(table for table in tables if uid("B") in table) - {uid("B")}

    six.do(move_players, 3, [opponent, uid("C")], "swap")

    assert f"Avoidable {WARNING}" in text_of(desk.get(six.staff_url("console")))
