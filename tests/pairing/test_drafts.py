"""Booster drafts: pairing, explaining and repairing a round within its pods."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from interchange.log.reader import read_log
from interchange.log.writer import write_log
from pairing import Inputs, add_round, begin_phase, gather_inputs, pair, review, simulate_event
from pairing.repair import Way, exchange, pair_again, seat_arrivals, seat_the_rest, situation_of
from rulebook.config import PhaseSettings
from rulebook.phases import groups_from, groups_in, with_phases
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, letters, play, uid, uids, with_groups, with_players
from tests.pairing.support import ALPHABET, by_hand, compromises, everyone_in, paired, pods_of, reseated

DRAFT = PRESETS["draft"].config
ACROSS = (PhaseSettings("draft", params={"across_pods": True}),)


def seated(*pods, late="", **config):
    return with_groups(event("draft", "".join(pods) + late, **config), *pods)


def verdicts(tournament, round_, kind, arrangement=None):
    return [found.verdict for found in compromises(tournament, round_, kind, arrangement)]


@pytest.mark.parametrize("players", [2, 3, 7, 12, 13, 17, 22, 31])
def test_everyone_plays_within_their_pod_and_nobody_has_two_byes(players):
    played = simulate_event(DRAFT, players, seed=players)
    pod_of = {player: pod for pod in groups_in(played, 1) for player in pod}
    for round_ in played.rounds:
        assert everyone_in(round_) == sorted(pod_of)
        assert all(pod_of[table.players[0]] == pod_of[table.players[1]] for table in round_.pods)
    assert len({player for round_ in played.rounds for player in round_.byes}) == 3 * (players % 2)


def test_after_a_drop_the_bye_goes_by_lot_and_the_rest_play_across_the_table():
    draft = with_players(seated("ABCDEFGH"), "C", status=Status.DROPPED)
    rounds = {letters(round_.byes): pods_of(round_) for round_ in (paired(draft, seed) for seed in range(60))}
    assert sorted(rounds) == list("ABDEFGH")
    assert (rounds["G"], rounds["A"]) == ({"AE", "BF", "DH"}, {"BF", "DG", "EH"})


def test_a_bye_given_by_hand_is_the_odd_pods_only_one():
    round_ = paired(seated("ABCDE"), arrangement=by_hand(byes="B"))
    assert (pods_of(round_), letters(round_.byes)) == ({"AD", "CE"}, "B")


def test_a_player_who_is_kept_at_a_table_still_meets_whoever_sits_opposite():
    assert pods_of(paired(seated("ABCDEF"), arrangement=by_hand("A", "D"))) == {"AD", "BE", "CF"}


def test_across_pods_two_odd_pods_need_no_bye_and_later_rounds_follow_the_points():
    assert paired(seated("ABC", "DEF", phase_settings=ACROSS)).byes == ()
    after = play(seated("AB", "CD", phase_settings=ACROSS), "AB 2-0", "CD 2-0")
    assert pods_of(paired(after)) == {"AC", "BD"}


def test_a_pod_with_one_player_left_gives_them_a_bye():
    draft = with_players(play(seated("AB", "CD"), "AB 2-0", "CD 2-0"), "B", status=Status.DROPPED)
    assert (pods_of(paired(draft)), letters(paired(draft).byes)) == ({"CD"}, "A")


def test_a_new_pod_is_paired_as_if_nobody_had_met_and_its_bye_is_nobodys_second():
    config = with_phases(DRAFT, [PhaseSettings(rounds=1), PhaseSettings("draft", 2)])
    swiss = play(replace(event("draft", "ABCDE"), config=config), "AB 2-0", "CD 2-1", byes="E")
    draft = with_groups(swiss, "ACBDE", phase=2)
    assert letters(paired(draft).byes) == letters(compute_standings(draft).swiss_order)[-1]
    four = with_players(draft, "E", status=Status.DROPPED)
    assert (pods_of(paired(four)), compromises(four, paired(four), "repeat")) == ({"AB", "CD"}, [])


def test_a_draft_then_swiss_then_a_second_draft_and_a_top_8_is_one_event():
    phases = [PhaseSettings("draft", 3), PhaseSettings(rounds=5), PhaseSettings("draft", 3)]
    played = simulate_event(with_phases(replace(DRAFT, top_cut=8), phases), 27, seed=1)
    order = compute_standings(replace(played, rounds=played.rounds[:8])).swiss_order
    assert list(map(set, groups_in(played, 3))) == [set(order[:8]), set(order[8:18]), set(order[18:])]
    assert (len(played.rounds), played.finished) == (14, True)
    met = Counter(frozenset(pod.players) for round_ in played.rounds[:8] for pod in round_.pods)
    assert set(met.values()) == {1}


def test_latecomers_even_out_the_pods_that_still_play_or_if_many_form_their_own():
    def pods(draft):
        return list(map(letters, groups_in(begin_phase(draft, seed=1), 1)))

    left = with_players(seated("AB", "CDEF", "GHIJ", late="Z"), "ABG", status=Status.DROPPED)
    assert pods(left) == ["AB", "CDEF", "GHIJZ"]
    assert list(map(sorted, pods(seated("ABCD", late="UVWXYZ")))) == [list("ABCD"), list("UVWXYZ")]


def test_stored_inputs_give_the_same_round():
    inputs = gather_inputs(seated("ABCDE", "FGH"))
    assert pair(Inputs.from_json(json.loads(json.dumps(inputs.to_json()))), 7) == pair(inputs, 7)


def test_each_odd_pods_bye_and_pair_down_is_proven_within_that_pod():
    draft = play(seated("ABC", "DEFGHI"), "AB 2-0", "DG 2-0", "EH 2-0", "FI 2-0", byes="C")
    round_ = paired(draft)
    assert verdicts(draft, round_, "bye") == verdicts(draft, round_, "pair_down") == ["forced"]


def test_what_a_fixture_brings_is_put_down_to_it():
    draft = with_players(seated("ABCD", options={"keep_apart": "swiss"}), "AC", tags=("club",))
    assert verdicts(draft, paired(draft), "tag") == ["fixture"]
    assert review(gather_inputs(draft), paired(draft)).fixtures == (1, 2)


def test_a_table_across_pods_is_flagged_whether_it_was_reserved_or_moved():
    draft, reserved = seated("AB", "CD"), by_hand("AC")
    assert verdicts(draft, paired(draft, arrangement=reserved), "across_groups", reserved) == ["chosen"]
    assert verdicts(draft, reseated(paired(draft), "AC", "BD"), "across_groups") == ["avoidable"] * 2


def test_a_latecomer_meets_the_bye_of_their_own_pod_only():
    draft = with_groups(event("draft", "ABCDEFG"), "ABC", "DEFG")
    (best,) = seat_arrivals(situation_of(play(draft, "AB", "DE", byes="C", losses="F")), uids("G"))
    assert (best.way, letters(best.round.byes)) == (Way.BYE, "CG")
    two = situation_of(play(seated("ABC", "DEF", late="YZ"), "AB", "DE", byes="CF"))
    best, last = seat_arrivals(two, uids("YZ"))
    assert (pods_of(best.round), sorted(letters(last.round.byes))) == ({"AB", "CY", "DE", "FZ"}, list("CFYZ"))


def test_those_left_alone_are_not_paired_across_pods_unless_the_event_is():
    def options(**config):
        situation = situation_of(play(seated("ABCD", "EFGH", **config), "AC", "BD", "EG", "FH"))
        return [pods_of(repair.round) for repair in seat_the_rest(situation, uids("AE"))]

    assert options() == [{"BD", "FH"}]
    assert options(phase_settings=ACROSS)[0] == {"BD", "CG", "FH"}


def test_pairing_tables_again_keeps_to_the_pods():
    draft = play(seated("ABCD", "EFGH"), "AC 2-0", "BD 2-0", "EG 2-0", "FH 2-0")
    situation = situation_of(play(draft, "AD", "BC", "EH", "FG"))
    assert pods_of(pair_again(situation, None, 1).round) == {"AB", "CD", "EF", "GH"}
    assert exchange(situation, uids("DE")) is None


def test_on_a_schedule_a_repair_seats_no_other_pair():
    robin = with_groups(event("round-robin", "ABCD"), "ABCD")
    situation = situation_of(add_round(robin, 1))
    later, byes = (repair.round for repair in seat_the_rest(situation, uids("AB")))
    assert (later.pods, sorted(letters(later.sitting_out)), later.byes) == ((), ["C", "D"], ())
    assert (byes.pods, sorted(letters(byes.byes))) == ((), ["C", "D"])
    assert pair_again(situation, None, 1).round == situation.round
    begun = play(robin, "AD 2-0", "BC 2-0")
    away = add_round(with_players(begun, "A", status=Status.DROPPED), 1)
    (back,) = seat_arrivals(situation_of(replace(away, players=robin.players)), uids("A"))
    assert (pods_of(back.round), back.round.byes) == ({"AB", "CD"}, ())
    assert verdicts(robin, reseated(paired(robin), "AB", "CD"), "off_schedule") == ["avoidable"] * 2


@pytest.mark.parametrize(
    ("seats", "groups"),
    [
        ([("A", 1, 1), ("B", 1, 3)], (("A", "", "B"),)),
        ([("B", 1, 1), ("A", 1, 1), ("C", 1, 2)], (("A", "B", "C"),)),
        ([("A", 7, 10_000), ("B", 7, 2), ("C", 9_999, 1)], (("B", "A"), ("C",))),
        ([("A", 0, 0), ("B", 0, 1)], (("A", "B"),)),
    ],
)
def test_seats_that_are_doubled_or_far_apart_close_up(seats, groups):
    assert groups_from(seats) == groups


def test_a_log_that_gives_everyone_the_same_seat_can_be_played_on():
    log = json.loads(write_log(seated(ALPHABET[:6])))
    for player in log["podium"]["players"].values():
        player["group_seats"] = [{"phase": 1, "group": 9_000, "seat": 9_000}]
    played = add_round(read_log(json.dumps(log).encode()).tournament, 1)
    assert pods_of(played.rounds[0]) == {"AD", "BE", "CF"}
    assert played.players_by_uid[uid("F")].group_seats == ((1, 1, 6),)
