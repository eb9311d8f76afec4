"""Members of trios report their own matches."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.results.trios import TriosRoom, team_match
from tests.tournaments.room import text_of
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.results.commands import results
from tournaments.results.queries.stray_reports import stray_reports
from tournaments.rounds.queries.locks import locked_tables


def test_the_team_has_no_result_until_the_seats_still_playing_cannot_change_it(trios):
    trios.say("Ann", "21")
    trios.say("Ed", "11")
    assert (trios.seats, trios.result) == (["2-1", "1-1", ""], "")
    assert trios.event.rounds[0].pending_pods
    trios.say("Flo", "02")
    assert trios.result == "Draw 1-1-1"


def test_two_seats_win_the_round_and_the_third_may_still_report(trios):
    trios.say("Ann", "20")
    trios.say("Flo", "21")
    assert trios.result == "Owls won 2-0"
    assert not trios.event.rounds[0].pending_pods
    trios.say("Bo", "12")
    assert (trios.seats, trios.result) == (["2-0", "1-2", "2-1"], "Owls won 2-1")


def test_teammates_may_choose_one_key_and_a_retry_counts_once(trios):
    first = trios.say("Ann", "20", key="1")
    trios.say("Bo", "02", key="1")
    assert trios.say("Ann", "21", key="1") == first
    assert trios.seats == ["2-0", "0-2", ""]


def test_only_the_opponent_in_that_seat_confirms_a_report(trios):
    trios.set({"options.reporting": "two"})
    trios.say("Ann", "20")
    trios.say("Ed", "20")
    assert trios.seats == ["", "", ""]
    trios.say("Di", "20")
    assert trios.seats == ["2-0", "", ""]


def test_staff_confirm_every_reported_seat_at_once(trios):
    trios.set({"options.reporting": "staff"})
    for name in ("Ann", "Di", "Bo"):
        trios.say(name, "21")
    trios.enter(1, trios.table().agreed)
    assert (trios.seats, trios.result, trios.table().agreed) == (["2-1", "2-1", ""], "Owls won 2-0", "")


def test_a_dispute_keeps_the_other_seats_and_holds_up_a_match_that_turns_on_it(trios):
    trios.say("Ann", "20")
    trios.say("Bo", "20")
    trios.say("Ed", "12")
    assert (trios.seats, trios.result, trios.table().pod.disputed) == (["2-0", "?", ""], "", True)
    trios.say("Cy", "21")
    assert (trios.seats, trios.result, trios.table().pod.disputed) == (
        ["2-0", "?", "2-1"],
        "Owls won 2-0",
        False,
    )
    trios.enter(1, "b12")
    assert (trios.seats, trios.result) == (["2-0", "1-2", "2-1"], "Owls won 2-1")


def test_a_member_mends_their_own_slip_but_not_a_ruling(trios):
    trios.enter(1, "a20")
    trios.say("Bo", "20")
    trios.say("Bo", "21")
    trios.say("Di", "02")
    assert trios.seats == ["2-0", "2-1", ""]
    assert [stray.said for stray in stray_reports(trios.tournament)] == ["Seat A: Di won 2-0"]


def test_a_seat_leaves_the_teams_own_result_alone_and_goes_to_staff_if_it_contradicts_it(trios):
    trios.enter(1, "30")
    assert not trios.say("Ann", "21").cause
    assert trios.say("Ed", "12").cause == "result_stands"
    assert trios.result == "Owls won 3-0"


def test_a_member_cannot_report_a_teammates_seat(trios):
    with pytest.raises(RuleError, match="your own"):
        trios.report("Owls", "b20", member=trios.member("Ann"))


def test_a_phone_for_the_whole_team_reports_the_team_until_a_seat_has_reported(trios):
    trios.set({"options.reporting": "two"})
    trios.report("Owls", "21")
    trios.say("Di", "02")
    assert [report.team_seat for report in trios.table().reports] == [1]
    with pytest.raises(RuleError, match="seat by seat"):
        trios.report("Owls", "21")
    trios.report("Owls", "a02")
    assert trios.seats == ["0-2", "", ""]


def test_any_member_answers_an_intentional_draw_for_their_team(trios):
    trios.say("Ann", stance="agree")
    trios.say("Flo", stance="agree")
    assert trios.result == "Intentional draw 0-0-3"


def test_a_seats_result_ends_the_offer_of_a_draw(trios):
    trios.say("Ann", stance="agree")
    trios.say("Bo", "20")
    assert trios.say("Flo", stance="agree").cause == "result_stands"
    assert (trios.seats, trios.table().stances) == (["", "2-0", ""], {})


def test_no_seat_of_a_playoff_match_is_drawn(owner):
    final = TriosRoom.of(owner, team_match(stage=2, n_rounds=0, top_cut=2))
    with pytest.raises(RuleError, match="cannot be drawn"):
        final.say("Ann", "11")
    for typed in ("111", "20 02 11"):
        with pytest.raises(RuleError, match="cannot be drawn"):
            final.enter(1, typed)


def test_undo_takes_back_one_seat(trios):
    trios.say("Ann", "20")
    trios.say("Bo", "20")
    trios.do(undo, trios.tournament.changes.latest("pk").pk)
    assert (trios.seats, trios.result) == (["2-0", "", ""], "")


def test_a_table_with_one_seat_entered_cannot_be_reseated_until_it_is_cleared(trios):
    trios.enter(1, "c21")
    assert locked_tables(trios.table().round) == {1}
    trios.do(results.clear_result, 1, 1)
    assert not locked_tables(trios.table().round)


def test_a_phone_shows_its_own_seat_and_reports_it_with_either_form(trios):
    phone = trios.phone("Ed")
    page = phone.get(trios.public_url("me"))
    assert all(words in text_of(page) for words in ("Seat B", "I won 2-1", "Bo won 2-0"))
    assert "Ann won" not in text_of(page)
    table = trios.table()
    sent = {"pod": table.pod.uid, "seating": table.seating}
    phone.post(trios.public_url("report"), sent | {"key": "1", "result": "B1-2"})
    assert trios.seats == ["", "1-2", ""]
    phone.post(trios.public_url("report"), sent | {"key": "2", "wins_1": 0, "wins_2": 1, "drawn": 1})
    assert trios.seats == ["", "0-1-1", ""]
    assert "Confirmed: Ed won 1-0-1" in text_of(phone.get(trios.public_url("me")))
    assert "Report the result" in text_of(trios.phone("Di").get(trios.public_url("me")))


def test_a_members_key_reports_the_games_of_their_own_match(trios, client):
    headers, url = (
        {"Authorization": f"Player {trios.key('Cy')}"},
        f"/api/v1/public/{trios.tournament.slug}/me/",
    )
    me = client.get(url, headers=headers).json()
    body = {"seen": me["seen"], "key": "1", "games": [{"winners": [me["uid"]]}] * 2}
    assert client.post(f"{url}reports/", body, "application/json", headers=headers).status_code == 200
    seat = client.get(url, headers=headers).json()["table"]["seat_matches"][2]
    assert (seat["names"], seat["summary"]) == (["Cy", "Flo"], "Cy won 2-0")


def test_a_giants_phone_names_the_primary_players_and_reports_for_the_team(owner):
    room = TriosRoom.of(owner, team_match("two-headed-giant", size=2))
    text = text_of(room.phone("Bo").get(room.public_url("me")))
    assert all(words in text for words in ("Secondary player", "Di (Primary player), Ed", "We won 1-0"))
    room.report("Owls", "101", member=room.member("Bo"))
    assert room.result == "Owls won 1-0-1"


@pytest.mark.parametrize("moved", [False, True])
def test_each_seats_state_lasts_through_a_snapshot_and_a_hand_over(trios, moved):
    trios.enter(1, "a20")
    for name, score in (("Bo", "21"), ("Cy", "20"), ("Flo", "02")):
        trios.say(name, score)
    if moved:
        trios = TriosRoom(trios.owner, import_file(trios.owner, trios.do(hand_over_file), "")[0])
    else:
        snapshot = trios.do(take_snapshot_now)
        trios.do(results.clear_result, 1, 1)
        trios.do(restore_snapshot, snapshot.pk)
    assert trios.seats == ["2-0", "2-1", "?"]
    assert [seat.source for seat in trios.table().seat_matches] == ["staff", "players", ""]


def test_anonymising_a_member_reaches_their_seats_results_in_the_history(trios):
    trios.enter(1, "c02")
    trios.say("Cy", "02")
    trios.enter(1, "c20")
    trios.say("Flo", "12")
    trios.do(anonymise_player, trios.member("Flo").uid)
    written = [*map(str, trios.tournament.changes.all()), *(r.said for r in stray_reports(trios.tournament))]
    assert [text for text in written if "Seat C" in text]
    assert not [text for text in written if "Flo" in text]
