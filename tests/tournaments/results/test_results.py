import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid, uids
from tests.tournaments.room import text_of
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.events.commands import events
from tournaments.results.commands import results


@pytest.mark.parametrize(
    ("score", "winners"),
    [("2-0", "A"), ("1-2", "B"), ("1-0", "A"), ("2-0-1", "A"), ("1-1", "AB"), ("1-1-1", "AB"), ("id", "AB")],
)
def test_the_winner_is_derived_from_the_games(duels, score, winners):
    assert duels.enter(1, score).result == uids(winners)


def test_match_length_follows_the_round_and_the_stage(store):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=2), "AB"))
    room.set(
        {"pairing_rounds.1.ruleset_params.games_to_win": 1, "playoff_rounds.2.ruleset_params.games_to_win": 3}
    )
    with pytest.raises(RuleError, match="has won 1"):
        room.enter(1, "2-0")
    room.enter(1, "1-0")
    room.start_round()
    with pytest.raises(RuleError, match="cannot be drawn"):
        room.enter(1, "2-2")
    assert room.enter(1, "3-2").summary == "A won 3-2"


def test_the_later_of_two_stale_forms_gets_a_conflict_and_a_retry_changes_nothing(duels):
    seen = duels.table().pod.version
    duels.enter(1, "2-0", version=seen)
    with pytest.raises(ConflictError):
        duels.enter(1, "0-2", version=seen)
    duels.enter(1, "2-0", version=seen)
    assert duels.tournament.changes.filter(action="enter_result").count() == 1


def test_a_correction_records_who_why_and_the_rows_before_and_after(duels):
    duels.enter(1, "2-0")
    duels.enter(1, "0-2", reason="Slip read backwards")
    change = duels.tournament.changes.latest("pk")
    assert (change.actor, change.reason, change.table) == ("owner", "Slip read backwards", 1)
    assert str(change) == "Corrected the result from “A won 2-0” to “B won 2-0”."
    seats = [(row["before"], row["after"]) for row in change.rows if row["model"] == "seat"]
    assert seats == [({"outcome": "win"}, {"outcome": "loss"}), ({"outcome": "loss"}, {"outcome": "win"})]


def test_an_earlier_round_is_corrected_by_a_scorekeeper_and_not_by_a_judge(duels):
    duels.finish_round()
    duels.start_round()
    pairings = duels.event.rounds[1]
    with pytest.raises(ForbiddenError):
        duels.enter(1, "0-2", round_number=1, by=duels.hire("judge"))
    duels.enter(1, "0-2", round_number=1, by=duels.hire("scorekeeper"))
    assert duels.points("B") == 3
    assert duels.event.rounds[1] == pairings


def test_a_result_can_be_corrected_after_the_event(duels):
    duels.finish_round()
    duels.do(events.finish_event)
    duels.enter(2, "0-2")
    assert duels.points("D") == 3


def test_a_playoff_winner_cannot_change_once_the_next_stage_is_published(store):
    room = store(event("mtg", "ABCD", n_rounds=0, top_cut=4))
    room.start_round()
    room.finish_round()
    room.start_round()
    room.enter(1, "2-1", round_number=1)
    with pytest.raises(ConflictError, match="Take that round back"):
        room.enter(1, "0-2", round_number=1)


def test_a_match_loss_in_a_duel_gives_the_opponent_a_real_win(duels):
    duels.do(results.give_game_loss, 1, uid("A"))
    assert duels.table().summary == "B won 2-0"
    assert duels.event.rounds[0].byes == ()


def test_a_match_loss_in_a_pod_leaves_the_others_playing_and_can_be_lifted(pods):
    pods.do(results.give_game_loss, 1, uid("A"))
    assert pods.table().result == ()
    assert pods.event.rounds[0].game_losses == uids("A")
    pods.do(results.lift_game_loss, 1, uid("A"))
    assert pods.event.rounds[0].game_losses == ()


def test_a_slip_never_overwrites_another_result(duels, desk):
    duels.enter(1, "2-0")
    page = desk.post(duels.staff_url("slip", 1), {"table": 1, "result": "02"}, follow=True)
    assert "Table 1 already has a result: A won 2-0." in text_of(page)


@pytest.mark.parametrize(
    ("table", "result", "told"),
    [("9", "20", "no table 9"), ("x", "20", "Table: Enter a whole number"), ("1", "two", "is not a result")],
)
def test_a_mistyped_slip_says_what_is_wrong(duels, desk, table, result, told):
    assert told in text_of(
        desk.post(duels.staff_url("slip", 1), {"table": table, "result": result}, follow=True)
    )


@pytest.mark.parametrize(("typed", "intentional"), [("ID", True), ("0-0-3", True), ("1-1", False)])
def test_a_slip_can_say_that_a_draw_was_intentional(duels, desk, typed, intentional):
    desk.post(duels.staff_url("slip", 1), {"table": 1, "result": typed})
    assert duels.table().pod.intentional_draw == intentional


def test_a_draw_sent_with_every_box_ticked_does_not_lift_a_match_loss(pods, desk):
    pods.do(results.give_game_loss, 1, uid("B"))
    desk.post(pods.staff_url("result", 1, 1), {f"seat_{seat}": "on" for seat in range(1, 5)})
    assert (pods.table().result, pods.event.rounds[0].game_losses) == (uids("ACD"), uids("B"))


def test_a_result_is_acknowledged_though_its_standings_cannot_be_queued(
    duels, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    monkeypatch.setattr("tournaments.standings.tasks.queue_standings", lambda tournament_id: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        assert duels.enter(1, "2-1").summary == "A won 2-1"
    assert "ZeroDivisionError" in caplog.text
