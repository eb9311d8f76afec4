"""Undoing the return of players whom a cut had benched."""

import pytest

from rulebook.config import Advancement
from tests.events import event, play
from tournaments.history.commands.undo import BlockedError, undo
from tournaments.registration.commands import day_two


@pytest.fixture
def returned(store):
    """The room, and the entry that took back a cut to four after round 1."""
    room = store(play(event("mtg", "ABCDEF", n_rounds=4), "AB 20", "CD 20", "EF 21"))
    room.do(day_two.make_cut, Advancement(top=4))
    room.start_round()
    room.finish_round()
    room.do(day_two.undo_cut)
    return room, room.tournament.changes.latest("pk")


def test_the_cut_stands_again_while_those_who_came_back_have_not_played(returned):
    room, entry = returned

    room.do(undo, entry.pk)

    assert len(room.event.active_players) == 4


def test_the_cut_cannot_stand_again_once_they_have_been_paired(returned):
    room, entry = returned
    room.start_round()

    with pytest.raises(BlockedError, match="has been paired since that cut"):
        room.do(undo, entry.pk)
