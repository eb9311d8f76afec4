import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid, uids
from tests.tournaments.phones import report_form, send
from tests.tournaments.room import text_of
from tournaments.core.credentials import new_token
from tournaments.models import Report
from tournaments.results.commands import reports, results


def answer(room, names, stance="agree"):
    for name in names:
        table = room.table()
        report = reports.submit_report(
            room.player(name), room.tournament, table.pod.uid, table.seating, (), new_token(), stance=stance
        )
    return report


def test_a_draw_is_intentional_once_the_whole_table_agrees(pods):
    answer(pods, "ABCC")
    assert (pods.table().result, pods.table().agreed) == ((), "")
    answer(pods, "D")
    assert pods.table().summary == "Intentional draw"
    assert pods.event.rounds[0].pods[0].intentional_draw
    assert [pods.points(name) for name in "ABCD"] == [1, 1, 1, 1]


def test_it_leaves_out_a_seat_that_concedes_and_one_with_a_match_loss(pods):
    pods.do(results.give_game_loss, 1, uid("B"))
    with pytest.raises(RuleError, match="match loss"):
        answer(pods, "B")
    answer(pods, "A")
    answer(pods, "C", "concede")
    answer(pods, "D")
    assert pods.table().summary == "Intentional draw between A, D"
    assert [pods.points(name) for name in "ABCD"] == [1, 0, 0, 1]


def test_a_concession_cannot_leave_one_player_to_draw_alone(pods):
    answer(pods, "AB", "concede")
    with pytest.raises(RuleError, match="at least two"):
        answer(pods, "C", "concede")


def test_two_phones_agree_to_0_0_3_and_staff_see_it_as_intentional(duels, desk):
    first, second = duels.phone("A"), duels.phone("B")
    send(duels, first, report_form(duels, first), stance="agree")
    assert "Received. Waiting for B." in text_of(first.get(duels.public_url("me")))
    assert "A draw is offered." in text_of(second.get(duels.public_url("me")))
    assert "Draw offered" in text_of(desk.get(duels.staff_url("console")))
    send(duels, second, report_form(duels, second), stance="agree")
    assert "Confirmed: Intentional draw 0-0-3" in text_of(first.get(duels.public_url("me")))
    assert "Intentional draw" in text_of(desk.get(duels.staff_url("console")))


def test_a_1v1_playoff_neither_offers_nor_takes_one(store):
    room = store(play(event("mtg", "AB", n_rounds=0, top_cut=2), "AB", stage=2))
    assert "Agree to a draw" not in text_of(room.phone("A").get(room.public_url("me")))
    with pytest.raises(RuleError, match="cannot be drawn"):
        answer(room, "A")
    assert not Report.objects.exists()


def test_an_offer_can_be_taken_back(duels):
    answer(duels, "A")
    answer(duels, "A", "withdraw")
    answer(duels, "B")
    assert duels.table().result == ()


@pytest.mark.parametrize(("policy", "result"), [("one", "B"), ("two", "")])
def test_an_offer_neither_disputes_nor_confirms_the_result_that_was_played(duels, policy, result):
    duels.set({"options.reporting": policy})
    answer(duels, "A")
    duels.report("B", "0-2")
    table = duels.table()
    assert (table.result, table.pod.disputed, table.stances) == (uids(result), False, {})


def test_an_answer_that_comes_after_the_result_goes_to_staff(duels):
    duels.report("B", "0-2")
    assert answer(duels, "A").state == Report.State.STRAY
    assert duels.table().result == uids("B")


def test_taking_back_a_settled_draw_goes_to_staff(duels):
    answer(duels, "AB")
    assert answer(duels, "A").state == Report.State.CLOSED
    assert answer(duels, "A", "withdraw").state == Report.State.STRAY
    assert duels.table().pod.intentional_draw


def test_where_staff_confirm_results_they_confirm_a_draw_too(duels):
    duels.set({"options.reporting": "staff"})
    answer(duels, "AB")
    assert duels.table().result == ()
    answer(duels, "B", "withdraw")
    assert duels.table().agreed == ""
    answer(duels, "B")
    duels.enter(1, duels.table().agreed)
    assert duels.table().score == "0-0-3"
