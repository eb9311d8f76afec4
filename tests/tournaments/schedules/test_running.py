"""Running a round robin from the console, whatever happens in the room."""

import pytest
from django.test import Client

from rulebook.config import SWISS, Advancement, PhaseSettings
from tests.events import event, letters, uid, uids
from tests.round_robins import all_meet, meetings, played, round_robin, tables
from tests.tournaments.room import text_of
from tests.tournaments.schedules.steps import play_out
from tournaments.groups.commands import seating as groups
from tournaments.judging.commands.penalties import record_no_show
from tournaments.models import Player, Reservation
from tournaments.registration.commands.players import add_players, remove_player, set_status
from tournaments.rounds.commands.reservations import reserve
from tournaments.rounds.commands.seating import SWAP, move_players
from tournaments.rounds.commands.unpublishing import take_back_round
from tournaments.standings.commands.ties import preview_tie


def console(desk, room):
    return text_of(desk.get(room.staff_url("console")))


def test_the_length_follows_the_field_before_the_draw(store, desk):
    room = store(event("round-robin", "ABCDE"))
    assert "Round robin, 5 rounds" in console(desk, room)
    room.do(add_players, ["F", "G"])
    assert "Round robin, 7 rounds" in console(desk, room)
    room.set({"phases.1.params.double": True, "phases.1.params.groups": 2})
    assert "Round robin, 6 rounds" in console(desk, room)
    assert b'name="n_rounds"' not in desk.get(room.staff_url("settings")).content
    about = text_of(Client().get(room.public_url("about")))
    assert "Round robin, each round 50 minutes" in about
    assert "Round 3" not in about
    assert "Head-to-head" in about


def test_each_round_of_an_undrawn_schedule_can_be_set(store, desk, api):
    room = store(event("round-robin", "ABCDEFG"))
    url = room.api_url("settings/")
    shown = api.get(url).json()
    assert (shown["n_rounds"], shown["phases.1.rounds"]) == (7, 7)
    assert "Round 7" in text_of(desk.get(room.staff_url("round-settings")))
    assert api.patch(url, shown, format="json").json() == shown
    room.set({"pairing_rounds.7.minutes": 70})
    room.do(groups.seat_groups)
    assert room.tournament.config.round_minutes(7, SWISS) == 70


def test_the_console_does_not_call_scheduled_pairings_a_secret(five, desk):
    five.finish_round()
    assert "Round 2 is ready to pair The pairings follow the schedule" in console(desk, five)


def test_a_field_that_is_too_large_blocks_the_console_with_the_way_out(store, desk):
    room = store(event("round-robin", "AB"))
    room.do(add_players, [f"Player {number}" for number in range(50)])
    assert "Round 1 cannot be paired yet" in console(desk, room)
    assert "Split them into at least 2 groups" in console(desk, room)
    room.set({"phases.1.params.groups": 2})
    assert "Draw the schedule" in console(desk, room)


@pytest.mark.parametrize("rounds_before", [0, 1, 2])
def test_a_late_arrival_is_fitted_in_whenever_they_come(four, api, desk, rounds_before):
    for _ in range(rounds_before):
        four.finish_round()
        four.start_round()
    four.do(add_players, ["E"])
    assert f"runs to round {rounds_before + 5} instead of 3" in console(desk, four)
    (promised,) = api.get(four.api_url("schedule/")).json()["results"]
    assert play_out(api, four) == sorted(all_meet("ABCDE"))
    assert len(promised["rounds"]) == len(four.event.rounds) == four.tournament.config.n_rounds


def test_a_match_that_the_last_round_missed_holds_up_the_cut(store, api):
    room = store(played(round_robin("ABCD", top_cut=2), 2))
    room.do(reserve, uids("A"), Reservation.Kind.SITTING_OUT)
    room.start_round()
    assert play_out(api, room) == sorted(all_meet("ABCD"))
    assert (len(room.event.rounds), api.get(room.api_url("next-step/")).json()["step"]) == (4, "cut")


def test_a_no_show_loses_that_match_and_the_rest_are_byes(four, api):
    four.do(record_no_show, 1, uids("D"))
    assert play_out(api, four) == ["AB", "AC", "AD", "BC"]
    assert sorted(letters(round_.byes) for round_ in four.event.rounds) == ["", "B", "C"]


def test_swapping_opponents_in_a_round_is_made_up_for(four, api):
    four.do(move_players, 1, uids("CD"), SWAP)
    assert play_out(api, four) == sorted(all_meet("ABCD"))
    assert len(four.event.rounds) == 3


def test_a_round_that_is_taken_back_is_paired_the_same_and_reserves_no_rest(five):
    before = tables(five.event.rounds[0])
    five.do(take_back_round, 1)
    assert not Reservation.objects.exists()
    five.start_round()
    assert tables(five.event.rounds[0]) == before


def test_removing_or_dropping_someone_after_the_draw_leaves_no_gap(store, api, desk):
    room = store(round_robin("ABCDEF"))
    room.do(remove_player, uid("B"))
    room.do(set_status, uid("D"), Player.Status.DROPPED)
    assert "Round robin, 3 rounds" in console(desk, room)
    room.start_round()
    assert play_out(api, room) == sorted(all_meet("ACEF"))


def test_a_round_of_nothing_but_a_bye_can_be_played(store, api):
    room = store(played(round_robin("ABC"), 1))
    room.do(set_status, uid("C"), Player.Status.DROPPED)
    assert play_out(api, room) == ["AB", "BC"]
    assert (room.event.rounds[2].pods, letters(room.event.rounds[2].byes)) == ((), "A")


def test_moving_a_player_between_groups_changes_the_length(store):
    room = store(round_robin("ABCD", "EFGH"))
    room.do(groups.move_in_groups, uids("H"), "1")
    assert room.tournament.config.n_rounds == 5
    assert meetings(played(room.event)) == all_meet("ABCDH") | all_meet("EFG")


@pytest.mark.parametrize(
    ("rule", "through"),
    [
        (Advancement(top=4), "ABEF"),
        (Advancement(points=6), "ABE"),
        (Advancement(points=3, top=2), "ABCEF"),
        (Advancement(top=2, keep_ties=True), "ABE"),
    ],
)
def test_who_goes_on_from_unequal_groups(store, rule, through):
    results = {"AB": "1-1"}
    room = store(
        played(round_robin("ABCD", "EFG", advancement=rule, then=[PhaseSettings(rounds=1)]), 3, results)
    )
    room.start_round()
    assert letters(player.uid for player in room.event.active_players) == through


@pytest.mark.parametrize(("rule", "is_tied"), [(Advancement(top=2), True), (Advancement(points=6), False)])
def test_a_tie_in_a_group_matters_only_to_a_rule_by_place(store, rule, is_tied):
    drawn = round_robin("ABC", "DEFG", advancement=rule, then=[PhaseSettings(rounds=1)])
    room = store(played(drawn, 3, {"CA": "2-0"}))
    assert bool(preview_tie(room.tournament)) == is_tied
