"""Repairs and merges, which must leave a schedule whole."""

import pytest

from tests.events import letters, uid, uids
from tests.round_robins import all_meet, round_robin
from tests.tournaments.schedules.steps import play_out
from tournaments.history.commands.undo import undo
from tournaments.models import Player, Reservation
from tournaments.registration.commands.players import add_players, set_status
from tournaments.repair.commands.merging import merge_players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.repairs import propose_arrival, propose_no_show, propose_sitting_out
from tournaments.rounds.commands.reservations import reserve
from tournaments.rounds.queries.verification import verify_round


def apply(room, proposals, way=None):
    room.do(apply_repair, next(each for each in proposals if way in (None, each.way)).plan)


@pytest.mark.parametrize("way", ["next_round", "with_losses"])
def test_an_arrival_through_a_repair_meets_everyone(five, api, way):
    apply(five, propose_arrival(five.tournament, names=["F"]), way)
    assert play_out(api, five) == sorted(all_meet("ABCDEF"))
    assert len(five.event.rounds) == 6


def test_a_no_shows_opponent_wins_and_nobody_else_moves(five, api):
    apply(five, propose_no_show(five.tournament, uids("E")))
    assert set(play_out(api, five)) - {"BE"} == all_meet("ABCD").keys()
    assert sum(five.points(name) for name in "ABCD") == 3 * (6 + 4)


def test_every_way_to_let_someone_sit_out_keeps_the_number_of_results(store, api):
    for index in range(2):
        room = store(round_robin("ABCD"))
        room.start_round()
        proposals = propose_sitting_out(room.tournament, uids("D"))
        apply(room, proposals[index % len(proposals) :])
        play_out(api, room)
        assert sum(room.points(name) for name in "ABCD") == 3 * 6


def test_a_drop_by_mistake_is_put_right_in_the_same_round(four, api):
    four.finish_round()
    four.do(set_status, uid("D"), Player.Status.DROPPED)
    four.start_round()
    apply(four, propose_arrival(four.tournament, uids("D")))
    assert play_out(api, four) == sorted(all_meet("ABCD"))
    assert len(four.event.rounds) == 3


def test_merging_a_second_entry_takes_its_catch_up_rounds_away(four, api):
    (twin,) = four.do(add_players, ["a"])
    four.finish_round()
    four.pair()
    assert four.tournament.config.n_rounds == 5
    four.do(merge_players, uid("A"), twin.uid)
    assert play_out(api, four) == sorted(all_meet("ABCD"))
    assert len(four.event.rounds) == 3


def test_undoing_a_late_arrivals_pairing_restores_the_length(four):
    four.finish_round()
    before = four.event
    four.do(add_players, ["E"])
    four.pair()
    for change in list(four.tournament.changes.order_by("-pk")[:3]):
        four.do(undo, change.pk)
    assert (four.event.config, four.event.players) == (before.config, before.players)


def test_a_table_seated_across_groups_leaves_both_schedules_whole(store, api):
    room = store(round_robin("ABCD", "EFGH"))
    room.do(reserve, uids("AE"), Reservation.Kind.SEAT)
    room.start_round()
    assert letters(room.event.rounds[0].sitting_out) == "DH"
    assert play_out(api, room) == sorted([*all_meet("ABCD"), *all_meet("EFGH"), "AE"])
    assert api.get(room.api_url("schedule/")).status_code == 200
    assert not any(verify_round(room.tournament, each).differences for each in room.tournament.rounds.all())
