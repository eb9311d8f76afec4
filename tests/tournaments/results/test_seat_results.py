"""Staff enter a trios match by seat, or for the team alone."""

import pytest

import interchange
from rulebook.messages import RuleError
from tests.tournaments.results.trios import TriosRoom
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.repair.queries.corrections import preview_correction
from tournaments.results.commands import results


def test_correcting_one_seat_changes_the_teams_result_and_says_what_it_was(trios):
    trios.enter(1, "21 02 20")
    trios.enter(1, "c12")
    assert (trios.seats, trios.result) == (["2-1", "0-2", "1-2"], "Foxes won 2-1")
    assert str(trios.tournament.changes.latest("pk")) == (
        "Corrected the result from “Seat C: Cy won 2-0” to “Seat C: Flo won 2-1”."
    )


def test_the_teams_result_replaces_the_seats_unless_they_add_up_to_it(trios):
    trios.say("Ann", "20")
    trios.say("Bo", "21")
    trios.enter(1, "20")
    assert (trios.seats, trios.table().source) == (["2-0", "2-1", ""], "staff")
    trios.enter(1, "12")
    assert (trios.seats, trios.result, trios.table().reports) == (["", "", ""], "Foxes won 2-1", [])


def test_staff_can_end_a_match_on_its_first_seat(trios):
    trios.enter(1, "a20")
    trios.enter(1, "10")
    assert trios.result == "Owls won 1-0"


def test_one_seat_does_not_take_the_teams_result_away(trios):
    trios.enter(1, "21")
    with pytest.raises(RuleError, match="Enter the other seats"):
        trios.enter(1, "a20")
    trios.enter(1, "20 02 20")
    assert trios.seats == ["2-0", "0-2", "2-0"]


def test_a_round_that_is_over_keeps_a_result_whichever_seat_is_corrected(trios):
    trios.enter(1, "21 21")
    trios.start_round()
    table = trios.table(1, 1)
    with pytest.raises(RuleError, match="Enter the other seats"):
        trios.enter(1, "b12", round_number=1)
    preview = preview_correction(trios.tournament, 1, 1, table.parse("b12 c02"))
    assert {shift.name: shift.points for shift in preview.shifts} == {"Owls": ("3", "0"), "Foxes": ("0", "3")}


def test_clearing_one_seat_puts_only_that_back_in_play(trios):
    trios.say("Ann", "20")
    trios.say("Bo", "20")
    signed_in(trios.owner).post(trios.staff_url("clear-result", 1, 1), {"team_seat": 2})
    assert (trios.seats, trios.result) == (["2-0", "", ""], "")
    assert [report.team_seat for report in trios.table().reports] == [1]


@pytest.mark.parametrize(
    ("before", "slip", "after"),
    [
        ("a21", "21 02 20", "Owls won 2-1"),
        ("a21", "12", "Foxes won 2-1"),
        ("21 21", "c02", "Owls won 2-1"),
        ("21", "20 02 21", "Owls won 2-1"),
        ("a21", "12 02 20", None),
        ("a21", "03", None),
        ("21", "02 02 21", None),
    ],
)
def test_a_slip_completes_a_match_and_never_corrects_it(trios, before, slip, after):
    trios.enter(1, before)
    games = trios.table().games
    signed_in(trios.owner).post(trios.staff_url("slip", 1), {"table": 1, "result": slip})
    assert trios.result == after if after else trios.table().games == games


def test_a_teams_match_loss_is_a_walkover_that_no_seat_can_change(trios):
    trios.say("Ann", "20")
    trios.do(results.give_game_loss, 1, trios.player("Owls").uid)
    assert trios.result == "Foxes won 2-0"
    with pytest.raises(RuleError, match="match loss"):
        trios.enter(1, "20 20 20")


def test_the_api_takes_one_seats_games_or_every_seats_score(trios):
    api, url = api_for(trios.owner), trios.api_url("rounds/1/tables/1/result/")
    owls, foxes = trios.table().players
    api.put(url, {"team_seat": 2, "games": [{"winners": [foxes]}] * 2}, format="json")
    games = [{"winners": [owls], "team_seat": seat, "score": [2, 1, 0]} for seat in (1, 3)]
    assert api.put(url, {"games": games}, format="json").json()["summary"] == "Owls won 2-1"
    api.delete(url, {"team_seat": 1}, format="json")
    assert trios.seats == ["", "0-2", "2-1"]
    for body in (
        {"team_seat": 4, "games": [{"winners": [owls]}]},
        {"team_seat": 1, "games": [{"winners": [owls]}] * 3},
        {"games": [{"winners": [owls], "team_seat": 1}]},
        {"games": [{"winners": [owls], "team_seat": 1, "score": [1, 2, 0]}]},
        {"games": [{"winners": [owls], "team_seat": 9, "score": [2, 0, 0]}]},
        {"games": [games[0], {"winners": [owls]}]},
    ):
        assert api.put(url, body, format="json").status_code == 400


def test_a_match_in_progress_moves_to_another_server_in_the_log(trios):
    trios.say("Bo", "12")
    moved = TriosRoom.of(trios.owner, interchange.read_log(interchange.write_log(trios.event)).tournament)
    assert (moved.seats, moved.result) == (["", "1-2", ""], "")


def test_the_console_the_table_and_the_slips_name_each_seats_players(trios):
    staff = signed_in(trios.owner)
    for url in (
        trios.staff_url("console"),
        trios.staff_url("table", 1, 1),
        trios.staff_url("sheet", "slips"),
    ):
        assert all(name in text_of(staff.get(url)) for name in ("Ann", "Flo"))


def test_a_tap_on_one_seat_counts_unless_that_seat_or_the_seating_has_changed(trios, owner):
    desk, table = signed_in(owner), trios.table()
    assert f'name="seating" value="{table.seating}"' in desk.get(trios.staff_url("console")).text

    def tap(result, seating=table.seating):
        shown = {"version": table.pod.version, "seating": seating}
        return text_of(desk.post(trios.staff_url("result", 1, 1), {"result": result, **shown}, follow=True))

    trios.say("Ann", "20")
    assert all("Someone changed" in page for page in (tap("a02"), tap("21"), tap("b12", "another")))
    tap("b12")
    assert trios.seats == ["2-0", "1-2", ""]
    trios.say("Cy", "20")
    trios.say("Flo", "02")
    assert "Someone changed" in tap("c20")
