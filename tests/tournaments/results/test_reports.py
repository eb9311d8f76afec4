from datetime import timedelta

import pytest
from django.db.models import F

from rulebook.messages import RuleError
from tests.events import uid, uids
from tests.tournaments.room import text_of
from tournaments.models import Player, Report
from tournaments.registration.commands import players
from tournaments.results.commands import results


def test_one_report_settles_a_table(duels):
    duels.report("B", "1-2")
    assert duels.table().result == uids("B")
    assert duels.points("B") == 3


def test_a_second_player_must_confirm_where_the_event_says_so(pods):
    pods.set({"options.reporting": "two"})
    pods.report("A", "3")
    pods.report("A", "3")
    assert pods.table().result == ()
    pods.report("D", "3")
    assert pods.table().result == uids("C")


def test_staff_must_confirm_where_the_event_says_so(duels):
    duels.set({"options.reporting": "staff"})
    duels.report("A", "2-0")
    duels.report("B", "2-0")
    assert duels.table().result == ()
    duels.enter(1, duels.table().agreed)
    assert duels.table().summary == "A won 2-0"


@pytest.mark.parametrize("policy", ["one", "two", "staff"])
def test_conflicting_reports_count_for_nothing_until_staff_decide(duels, policy):
    duels.set({"options.reporting": policy})
    duels.report("A", "2-0")
    duels.report("B", "0-2")
    assert duels.table().pod.disputed
    assert (duels.points("A"), duels.points("B")) == (0, 0)
    duels.report("B", "2-0")
    assert duels.table().pod.disputed
    duels.enter(1, "1-2")
    assert not duels.table().pod.disputed
    assert (duels.points("A"), duels.points("B")) == (0, 3)


def test_reports_with_one_winner_and_different_games_conflict(duels):
    duels.report("A", "2-0")
    duels.report("B", "2-1")
    assert duels.table().pod.disputed


def test_a_player_cannot_overwrite_a_staff_result(duels):
    duels.enter(1, "2-0")
    assert duels.report("B", "0-2").state == Report.State.STRAY
    assert duels.table().result == uids("A")
    assert not duels.table().pod.disputed


def test_a_slip_of_the_thumb_can_be_mended_at_once_but_not_later(duels):
    duels.report("A", "0-2")
    duels.report("A", "2-0")
    assert duels.table().result == uids("A")
    Report.objects.update(created_at=F("created_at") - timedelta(minutes=3))
    duels.report("A", "2-1")
    assert duels.table().pod.disputed


def test_a_retry_counts_once_even_after_staff_cleared_the_table(duels):
    first = duels.report("A", "2-0", key="k")
    duels.do(results.clear_result, 1, 1)
    assert duels.report("A", "2-0", key="k") == first
    assert duels.table().result == ()


@pytest.mark.parametrize("score", ["3-0", "2-2", "0-0-0"])
def test_an_impossible_score_is_refused(duels, score):
    with pytest.raises(RuleError):
        duels.report("A", score)
    assert not Report.objects.exists()


def test_a_player_cannot_report_another_table(duels):
    with pytest.raises(RuleError):
        duels.report("C", "2-0", table=1)
    assert duels.table(1).result == duels.table(2).result == ()
    assert not duels.table(1).reports


def test_a_draw_leaves_out_a_seat_with_a_match_loss(pods):
    pods.do(results.give_game_loss, 1, uid("B"))
    pods.report("A", "d")
    assert pods.table().result == uids("ACD")
    with pytest.raises(RuleError, match="match loss"):
        pods.report("B", "2")


def test_a_player_who_drops_with_the_report_keeps_the_result_and_can_be_undropped(duels):
    duels.report("A", "2-1", drop=True)
    duels.finish_round()
    assert duels.points("A") == 3
    assert not duels.pair().seats.filter(player__name="A").exists()
    duels.do(players.set_status, uid("A"), Player.Status.ACTIVE)
    assert duels.pair().seats.filter(player__name="A").exists()


def test_a_phone_reports_a_draw_that_leaves_a_seat_out(pods):
    table = pods.table()
    form = {"key": "k", "pod": table.pod.uid, "seating": table.seating, "seat_1": "on", "seat_4": "on"}
    page = pods.phone("A").post(pods.public_url("report"), form, follow=True)
    assert "Confirmed: Draw between A, D" in text_of(page)
    assert [pods.points(name) for name in "ABCD"] == [1, 0, 0, 1]
