from datetime import timedelta

import pytest

from pairing.open_play import Offer
from rulebook.messages import RuleError
from tests.events import event, uid, uids, with_players
from tournaments.models import Player
from tournaments.open_play.commands import evening, queueing
from tournaments.registration.commands import players


def tap(night, command, name, *args, **options):
    return command(night.player(name), night.tournament, *args, **options)


def test_a_pod_starts_when_the_fourth_player_of_a_bracket_is_free(opened):
    night = opened("ABCDE")
    for name, bracket in zip("ABCE", (3, 3, 3, 1), strict=True):
        tap(night, queueing.join_queue, name, bracket)
    assert (night.running, night.waiting) == ({}, "ABCE")

    tap(night, queueing.join_queue, "D", 3)

    assert (night.running, night.waiting, night.table().pod.bracket) == ({1: "ABCD"}, "E", 3)


def test_tapping_twice_keeps_one_s_place_and_records_once(night):
    tap(night, queueing.join_queue, "I")
    since, revision = night.player("I").queue_entry.since, night.tournament.revision
    tap(night, queueing.join_queue, "I")
    assert (night.player("I").queue_entry.since, night.tournament.revision) == (since, revision)


def test_a_report_puts_the_table_back_in_the_queue_but_for_who_says_otherwise(night):
    tap(night, queueing.leave_queue, "B")
    night.report("A", "1", leave_queue=True)
    assert (night.running, night.waiting) == ({2: "EFGH"}, "CD")


def test_a_hold_that_runs_out_starts_its_pod_with_nobody_tapping(night):
    night.win("A")
    night.wait(9)
    assert night.waiting == "ABCD"
    assert night.tournament.queue_due_at == night.table().pod.ended_at + timedelta(minutes=10)

    night.wait(1)

    assert (night.running, night.tournament.queue_due_at) == ({1: "ABCD", 2: "EFGH"}, None)


def test_a_held_pod_mixes_with_the_next_table_to_finish(night):
    night.win("A")
    night.wait(5)
    night.win("E")
    assert sorted(len(set(names) & set("ABCD")) for names in night.running.values()) == [2, 2]


def test_a_short_pod_is_offered_after_the_hold_and_starts_when_all_agree(night):
    night.queue("IJK")
    assert not night.waits["I"].offers
    revision = night.tournament.revision
    night.wait(10)
    assert night.waits["I"].offers == {Offer.SHORT_POD}
    assert night.tournament.revision > revision

    for name in "IJK":
        assert 3 not in night.running
        tap(night, queueing.answer_offer, name, Offer.SHORT_POD)

    assert night.running[3] == "IJK"
    assert night.player("I").queue_entry.accepts == []


def test_an_offer_from_an_old_page_is_refused_at_a_table(night):
    with pytest.raises(RuleError, match="not waiting"):
        tap(night, queueing.answer_offer, "A", Offer.SHORT_POD)


def test_friends_wait_for_each_other_and_share_a_pod(opened):
    night = opened("ABCDEF")
    code = tap(night, queueing.start_party, "A")
    assert tap(night, queueing.start_party, "A") == code
    tap(night, queueing.join_party, "B", code)
    night.queue("ACD")
    night.queue("E")
    assert (night.running, "friend" in str(night.waits["A"].reason)) == ({}, True)

    night.queue("B")

    assert night.running == {1: "ABCD"}


def test_friends_go_on_without_one_who_leaves(opened):
    night = opened("ABCDE")
    night.queue("AB", together=True)
    tap(night, queueing.leave_queue, "B")
    night.queue("CDE")
    assert night.running == {1: "ACDE"}


@pytest.mark.parametrize(
    ("names", "told"), [("ABCDE", "At most 4 friends"), ("AF", "cannot queue together"), ("", "at least one")]
)
def test_a_party_that_no_pod_could_seat_is_refused(opened, names, told):
    night = opened("", start=with_players(event("commander-open", "ABCDEF"), "AF", tags=("family",)))
    with pytest.raises(RuleError, match=told):
        night.queue(names, together=True)
    assert night.waiting == ""


@pytest.mark.parametrize("code", [0, 12, 10**30])
def test_a_wrong_code_joins_nobody(night, code):
    with pytest.raises(RuleError, match="No friends have that code"):
        tap(night, queueing.join_party, "I", code)


def test_a_bracket_that_the_event_lacks_is_refused(night):
    with pytest.raises(RuleError, match="from 0 to 5"):
        night.queue("I", 6)


def test_a_dropped_player_is_in_no_further_pod(night):
    night.queue("IJK")
    night.do(players.set_status, uid("I"), Player.Status.DROPPED)
    night.do(players.set_status, uid("A"), Player.Status.DROPPED)
    night.win("A")
    assert not {"A", "I"} & set(night.waiting + night.running.get(1, ""))
    with pytest.raises(RuleError, match="Not being paired: I"):
        tap(night, queueing.join_queue, "I")


def test_a_latecomer_joins_and_plays(night):
    (late,) = night.do(players.add_players, ["Z"])
    night.do(queueing.queue_players, [late.uid, *uids("IJK")])
    assert (night.running[3], night.tournament.joining_open) == ("IJKZ", True)


def test_a_pod_waits_for_a_free_table(opened):
    night = opened("ABCDEFGH")
    night.set({"options.first_table": 5, "options.last_table": 5})
    night.queue("ABCD")
    night.queue("EFGH")
    assert str(night.waits["E"].reason) == "Every table is in use."
    night.win("A")
    assert night.running == {5: "EFGH"}


def test_a_closed_queue_starts_nothing_and_opens_again_empty(night):
    night.queue("IJK")
    night.do(evening.close_queue)
    night.win("A")
    night.wait(11)
    with pytest.raises(RuleError, match="queue is closed"):
        tap(night, queueing.join_queue, "A")
    night.do(evening.open_queue)
    assert (night.running, night.waiting) == ({2: "EFGH"}, "")


def test_an_event_with_rounds_has_no_queue(pods):
    with pytest.raises(RuleError, match="not in open play"):
        pods.do(evening.open_queue)
