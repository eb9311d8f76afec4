"""Playoffs in which someone does not show. The seeds are A, B, C and so on."""

import json
from dataclasses import replace

import pytest

import interchange
from pairing import bracket, upcoming_stage
from rulebook.snapshot import Penalty, PenaltyKind, Status
from scoring import compute_standings, explain, winner
from tests.events import event, letters, play, uid, uids, with_players
from tests.pairing.test_elimination import to_the_end, won_by
from tests.scoring.builders import order

DUELS = [("mtg", {}), ("netrunner", {"cut_format": "single"})]
each_tree = pytest.mark.parametrize(("preset", "params"), DUELS)


def seeded(preset, params, size, names="ABCDE"):
    start = event(preset, names, n_rounds=1, top_cut=size, game_params=params)
    return replace(play(start, byes=names), seeds=uids(names[:size]))


def without(tournament, absent, winners="", drop=True):
    """The next round, for which these players do not show."""
    *earlier, last = won_by(tournament, winners).rounds
    pods = (
        replace(pod, games=(), result=()) if set(pod.players) & set(uids(absent)) else pod
        for pod in last.pods
    )
    walked = (
        replace(pod, result=rest) if len(rest := tuple(set(pod.players) - set(uids(absent)))) == 1 else pod
        for pod in pods
    )
    played = replace(
        tournament, rounds=(*earlier, replace(last, pods=tuple(walked), game_losses=uids(absent)))
    )
    return with_players(played, absent if drop else "", status=Status.DROPPED)


def crowned(tournament):
    assert compute_standings(tournament).has_winner == (winner(tournament) is not None)
    return letters(filter(None, [winner(tournament)]))


def drawn_as_through(tournament):
    return letters(
        e.uid for stage in bracket(tournament) for s in stage.slots for e in s.entries if e.advanced
    )


@each_tree
def test_a_no_show_ranks_below_those_who_lost_and_above_those_outside_the_cut(preset, params):
    assert order(without(seeded(preset, params, 4), "A")) == "BDCAE"


@each_tree
@pytest.mark.parametrize("drop", [True, False])
def test_a_double_no_show_in_a_semifinal_places_neither_second(preset, params, drop):
    semifinals = without(seeded(preset, params, 4), "AD", drop=drop)
    assert order(semifinals) == order(to_the_end(semifinals)) == "BCADE"
    assert crowned(to_the_end(semifinals)) == "B"
    why = explain(semifinals, compute_standings(semifinals), uid("A"))
    assert str(why.above.message) == "Top 4: C was knocked out; A did not play."


@each_tree
@pytest.mark.parametrize("drop", [True, False])
def test_a_final_that_nobody_played_crowns_nobody(preset, params, drop):
    final = without(won_by(seeded(preset, params, 4), ""), "AB", drop=drop)
    assert (order(final), crowned(final), upcoming_stage(final)) == ("ABCDE", "", None)
    assert drawn_as_through(final) == "AB"  # From the semifinals only.
    assert compute_standings(final, 2).has_winner


@each_tree
def test_neither_do_empty_semifinals_or_finalists_who_left(preset, params):
    empty = without(seeded(preset, params, 4), "ABCD")
    assert (crowned(empty), drawn_as_through(empty)) == ("", "")
    assert crowned(with_players(won_by(seeded(preset, params, 4), ""), "AB", status=Status.DROPPED)) == ""


@each_tree
def test_a_champion_who_leaves_stays_one_and_a_no_show_inherits_no_title(preset, params):
    final = without(won_by(seeded(preset, params, 4), ""), "A")
    assert crowned(with_players(final, "B", status=Status.DROPPED)) == "B"
    assert crowned(with_players(final, "B", status=Status.DISQUALIFIED)) == ""


def test_a_match_loss_for_something_else_is_a_plain_loss():
    semifinals = without(seeded("mtg", {}, 4), "A", drop=False)
    assert (
        order(with_players(semifinals, "A", penalties=(Penalty(PenaltyKind.LOSS, round_number=2),)))
        == "BDACE"
    )


def test_in_pods():
    start = seeded("commander", {}, 4)
    assert order(play(start, "ABCD 3", losses="A", stage=4)) == "CBDAE"
    assert crowned(play(start, "ABCD", losses="ABCD", stage=4)) == ""


def test_on_the_winners_side_two_no_shows_go_out_where_they_failed_to_appear():
    start = won_by(seeded("netrunner", {"cut_format": "double"}, 4), "")
    ended = to_the_end(without(start, "AB"))
    assert (order(ended), crowned(ended), drawn_as_through(ended).count("A")) == ("CDABE", "C", 1)
    assert order(to_the_end(without(start, "B"))) == "ACDBE"


def test_a_double_elimination_final_that_nobody_played_has_no_second_one():
    final = without(won_by(seeded("netrunner", {"cut_format": "double"}, 4), "", "", ""), "AB", drop=False)
    assert (crowned(final), upcoming_stage(final)) == ("", None)


def test_one_who_was_let_play_on_keeps_what_they_then_earned():
    semifinals = without(seeded("netrunner", {"cut_format": "single"}, 4), "AD", drop=False)
    assert order(play(semifinals, "AB 30", stage=2)) == "ABCDE"


@each_tree
def test_the_winner_that_staff_name_is_first_and_survives_the_log(preset, params):
    final = replace(
        without(won_by(seeded(preset, params, 4), ""), "AB"), named_winner=uid("C"), finished=True
    )
    read = interchange.read_log(interchange.write_log(final)).tournament
    assert (order(read), crowned(read)) == ("CABDE", "C")
    assert "staff named C" in str(explain(read, compute_standings(read), uid("A")).above.message)


def test_a_name_counts_for_nothing_once_the_final_has_a_result():
    assert crowned(replace(to_the_end(seeded("mtg", {}, 4)), named_winner=uid("C"))) == "A"


def test_the_name_survives_a_program_that_writes_whole_numbers_with_a_point():
    final = replace(without(seeded("mtg", {}, 2), "AB"), named_winner=uid("B"))
    rewritten = json.dumps(json.loads(interchange.write_log(final), parse_int=float)).encode()
    assert crowned(interchange.read_log(rewritten).tournament) == "B"
