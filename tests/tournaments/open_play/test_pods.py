import pytest

from rulebook.messages import RuleError
from tests.events import uid, uids
from tournaments.display.queries import by_name
from tournaments.judging.commands import calls, penalties, tables
from tournaments.models import JudgeCall
from tournaments.open_play.commands import evening, pods
from tournaments.repair.commands.merging import merge_players
from tournaments.results.commands.results import clear_result


@pytest.fixture
def later(night):
    """Table 1 has had a second pod, without B, C and D. Table 2 is stored a round before it."""
    night.queue("IJK")
    night.wait(1)
    night.do(pods.dissolve_pod, night.table(1).pod.uid, uids("ABCD"))
    night.do(pods.start_pod, uids("ABCD"))
    night.win("A")
    assert set(night.running[1]) > set("IJK")
    assert [night.table(number).round.number for number in (1, 2)] == [2, 1]
    return night


def test_staff_start_a_pod_whose_players_queue_afterwards(night):
    night.do(pods.start_pod, uids("IJK"))
    assert (night.running[3], night.table(3).pod.reason_text) == ("IJK", "Staff chose these players.")
    night.win("I")
    assert night.waiting == "IJK"


@pytest.mark.parametrize(("names", "told"), [("IJ", "seats 3 to 6"), ("AIJ", "Already at a table: A")])
def test_a_pod_that_cannot_be_played_is_refused(night, names, told):
    with pytest.raises(RuleError, match=told):
        night.do(pods.start_pod, uids(names))


def test_a_changed_pod_keeps_its_table_and_who_goes_leaves_the_queue(night):
    night.do(pods.change_pod, night.table(2).pod.uid, uids("EFGI"))
    assert (night.running, night.waiting) == ({1: "ABCD", 2: "EFGI"}, "")


def test_a_pod_takes_in_a_player_who_has_finished_a_game_even_after_closing(night):
    night.win("A")
    night.do(evening.close_queue)
    night.do(pods.change_pod, night.table(2).pod.uid, uids("AFGH"))
    assert (night.running, night.tournament.config.n_rounds) == ({2: "AFGH"}, 2)


def test_a_dissolved_pod_keeps_its_places_and_does_not_start_again(night):
    night.do(pods.dissolve_pod, night.table(1).pod.uid)
    night.wait(30)
    assert night.waiting == "ABCD"
    night.queue("I")
    assert "I" in night.running[1]


def test_a_second_tap_dissolves_no_other_pod(night):
    night.queue("I")
    gone = night.table(1).pod.uid
    night.do(pods.dissolve_pod, gone, [uid("A")])
    with pytest.raises(RuleError, match="ended or changed"):
        night.do(pods.dissolve_pod, gone, [uid("A")])
    assert night.running[1] == "BCDI"


def test_dissolving_the_only_pod_leaves_no_round(opened):
    night = opened("ABCD")
    night.queue("ABCD")
    night.do(pods.dissolve_pod, night.table().pod.uid)
    assert night.event.rounds == ()


def test_a_reported_pod_is_not_dissolved(night):
    night.set({"options.reporting": "staff"})
    night.report("A", "1")
    with pytest.raises(RuleError, match="has a report"):
        night.do(pods.dissolve_pod, night.table().pod.uid)


def test_a_player_turns_down_a_new_pod_but_not_a_game_under_way(night):
    pods.decline_pod(night.player("A"), night.tournament, night.table(1).pod.uid)
    assert night.waiting == "BCD"
    night.wait(4)
    with pytest.raises(RuleError, match="has begun"):
        pods.decline_pod(night.player("E"), night.tournament, night.table(2).pod.uid)


def test_a_player_cannot_turn_down_another_table(night):
    with pytest.raises(RuleError):
        pods.decline_pod(night.player("A"), night.tournament, night.table(2).pod.uid)
    assert len(night.running) == 2


def test_a_slow_table_reports_after_later_pods_began(later):
    assert later.report("E", "1", table=2).state == "open"
    assert later.table(2, round_number=1).pod.is_played


def test_a_slow_table_gets_a_judge(later):
    judge = later.hire("judge")
    calls.call_judge(later.player("E"), later.tournament)
    assert calls.take_call(judge, later.tournament, JudgeCall.objects.get().pk).pod.table == 2
    tables.note_sighting(judge, later.tournament, 1, 2, "playing")

    penalty = penalties.give_penalty(judge, later.tournament, uid("E"), "loss", "Cheating", seen_round=1)
    assert (penalty.table, later.table(2).penalized) == (2, {uid("E")})
    penalties.take_back(judge, later.tournament, [penalty.pk])
    assert not later.table(2).penalized


def test_a_result_stands_once_its_table_has_a_new_game(later):
    with pytest.raises(RuleError, match="have a new game"):
        later.do(clear_result, 1, 1)
    later.enter(1, "d", round_number=1)
    assert later.points("A") == 1


def test_a_dispute_takes_a_table_that_has_not_moved_on_out_of_the_queue(night):
    night.report("A", "1")
    night.report("B", "2")
    assert (night.table().pod.disputed, night.waiting) == (True, "")


def test_a_no_show_is_replaced_and_keeps_the_loss(night):
    night.do(penalties.record_no_show, 1, [uid("A")])
    night.do(pods.change_pod, night.table().pod.uid, uids("BCDI"))
    assert (night.running[1], night.event.rounds[0].game_losses) == ("BCDI", uids("A"))


def test_a_table_that_nobody_came_to_is_free_and_stays_over(night):
    absences = night.do(penalties.record_no_show, 1, uids("ABCD"))
    night.do(pods.start_pod, uids("IJK"))
    assert [each.name for each in by_name(night.table().round) if each.table == 1] == list("IJK")
    with pytest.raises(RuleError, match="have a new game"):
        night.do(penalties.take_back, [absence.pk for absence in absences])


def test_entries_are_merged_unless_one_person_would_be_at_two_tables(later):
    with pytest.raises(RuleError, match="Table 2 is still playing"):
        later.do(merge_players, uid("E"), uid("I"))
    free = later.waiting[0]
    later.do(merge_players, uid("I"), uid(free))
    assert later.player("I").seats.count() == 2
