"""An open night from its start to its finish, and the ways back."""

from dataclasses import replace

import pytest

from rulebook.config import PhaseSettings
from rulebook.messages import RuleError
from rulebook.phases import with_phases
from tests.events import event, uids
from tests.tournaments.open_play.night import Night
from tournaments.core import dumps
from tournaments.events.commands.events import finish_event
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.files.commands.importing import import_file
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Tournament
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.rounds.commands import clock, seating, unpublishing


def rows(night):
    data = dumps.dump(night.tournament, dumps.PLAY.keys() - {"tournament"})
    return data, night.tournament.settings, night.tournament.queue_open


@pytest.mark.parametrize(
    "command",
    [
        lambda night: night.pair(),
        lambda night: night.do(unpublishing.take_back_round, 1),
        lambda night: night.do(clock.set_clock, 1, running=True),
        lambda night: night.do(seating.move_players, 1, uids("AE"), seating.SWAP),
    ],
)
def test_what_needs_rounds_is_refused_with_the_way_out(night, command):
    with pytest.raises(RuleError, match=r"Open play has no rounds.*close the queue"):
        command(night)


def test_finishing_waits_for_a_slow_table_and_closes_the_queue(night):
    night.queue("IJK")
    night.win("A")
    night.do(queueing.unqueue_players, uids("ABCDIJK"))
    night.win("I")
    with pytest.raises(RuleError, match="no result: 2"):
        night.do(finish_event)
    night.do(queueing.unqueue_players, uids("EFGH"))
    night.win("E")

    night.do(finish_event)

    assert (night.tournament.queue_open, night.tournament.config.n_rounds) == (False, 2)


def test_a_cut_that_is_added_mid_evening_follows_the_closing(night):
    night.set({"top_cut": 4})
    night.do(evening.close_queue)
    night.win("A")
    with pytest.raises(RuleError, match="no result: 2"):
        night.pair()
    night.win("E")

    night.start_round()

    assert set(night.event.rounds[-1].pods[0].players) > set(uids("AE"))
    with pytest.raises(RuleError, match="not in open play"):
        night.do(evening.open_queue)


def test_open_play_can_stand_between_swiss_rounds(owner):
    start = event("commander", "ABCD", top_cut=0)
    phases = [PhaseSettings(rounds=1), PhaseSettings("open-play", 3), PhaseSettings(rounds=1)]
    night = Night.of(owner, replace(start, config=with_phases(start.config, phases)))
    night.start_round()
    with pytest.raises(RuleError, match="no result"):
        night.do(evening.open_queue)
    night.finish_round()
    night.do(evening.open_queue)
    night.queue("ABCD")
    night.do(evening.close_queue)
    night.win("A")

    night.start_round()

    assert [str(round_) for round_ in night.tournament.rounds.published()] == [
        "Round 1",
        "Open play",
        "Round 3",
    ]


def test_the_format_changes_only_with_the_queue_closed(opened):
    night = opened("ABCD")
    night.set({"phases.1.params.hold_minutes": 5})
    with pytest.raises(RuleError, match="until its queue closes"):
        night.set({"phases.1.format": "swiss"})
    night.do(evening.close_queue)
    night.set({"phases.1.format": "swiss"})
    assert night.pair().number == 1


def test_the_queue_says_when_the_event_can_store_no_more_games(opened, monkeypatch):
    monkeypatch.setattr(evening, "MOST_ROUNDS", 2)
    night = opened("ABCD", n_rounds=1)
    night.queue("ABCD")
    night.win("A")
    night.win("A")
    assert night.running == {}
    with pytest.raises(RuleError, match="no more games"):
        night.do(pods.start_pod, uids("ABCD"))


@pytest.mark.parametrize(
    "command",
    [
        lambda night: night.queue("IJ", 2, together=True),
        lambda night: night.do(queueing.unqueue_players, uids("A")),
        lambda night: night.do(pods.start_pod, uids("IJK")),
        lambda night: night.do(pods.change_pod, night.table().pod.uid, uids("ABCI")),
        lambda night: night.do(pods.dissolve_pod, night.table().pod.uid),
        lambda night: night.do(evening.close_queue),
        lambda night: night.win("A"),
    ],
)
def test_each_command_is_undone_exactly(night, command):
    before = rows(night)
    command(night)
    assert rows(night) != before
    night.do(undo, night.tournament.changes.latest("pk").pk)
    assert rows(night) == before


def test_a_result_is_undone_only_after_the_pod_that_it_led_to(night):
    night.queue("IJK")
    night.win("A")
    with pytest.raises(RuleError, match="has a later game"):
        night.do(undo, night.last("enter_result").pk)

    night.do(undo, night.last("start_pod").pk)
    night.wait(1)
    night.do(undo, night.last("enter_result").pk)

    assert (night.running, night.waiting) == ({1: "ABCD", 2: "EFGH"}, "IJK")


def test_the_first_pod_s_start_is_undone_after_others_began(night):
    first, second = night.tournament.changes.filter(action="start_pod").order_by("pk")
    night.do(undo, first.pk)
    assert night.running == {2: "EFGH"}
    night.do(undo, second.pk)
    assert night.event.rounds == ()

    night.wait(2)

    assert len(night.running) == 2


def test_a_snapshot_brings_the_queue_back(night):
    night.queue("IJ", 2)
    before = rows(night)
    night.do(evening.close_queue)
    night.do(snapshots.restore_snapshot, night.tournament.snapshots.latest("pk").pk)
    assert rows(night) == before


def test_a_hold_runs_out_after_a_hand_over(night, owner):
    night.win("A")
    data = night.do(hand_over_file)
    Tournament.objects.filter(pk=night.pk).update(uid="gone", slug="gone", join_code="GONE")
    night.pk = import_file(owner, data, "Moved")[0].pk
    assert night.waiting == "ABCD"
    night.wait(10)
    assert night.running == {1: "ABCD", 2: "EFGH"}


def test_a_log_from_mid_evening_plays_on(night, owner):
    night.queue("IJK")
    night.win("A")
    copy = Night.of(owner, night.event)
    assert (copy.running, copy.tournament.joining_open) == (night.running, True)

    copy.win("E")
    copy.queue("EF" + night.waiting[:2])

    assert len(copy.running) == 2
