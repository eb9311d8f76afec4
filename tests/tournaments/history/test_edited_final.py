"""A final that staff have changed by hand is still a final."""

from tests.events import event, play, uids
from tournaments.history.queries.consistency import faults
from tournaments.rounds.commands.seating import move_players


def test_byes_for_both_finalists_are_not_taken_for_a_match_for_third_place(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 20", "CD 21"))
    room.start_round()

    room.do(move_players, 2, uids("AC"), "bye")

    assert not faults(room.tournament, unplaced_too=False)
