"""The match for third place. The seeds are A, B, C and so on."""

from dataclasses import replace

import pytest

from pairing import bracket, upcoming_stage
from rulebook.snapshot import Status
from scoring import compute_standings, explain, winner
from tests.events import event, letters, play, uid, uids, with_players
from tests.pairing.support import by_hand, paired, seats_of
from tests.pairing.test_elimination import ranking, titles, won_by


@pytest.fixture
def semifinals():
    """A and B have beaten D and C."""
    settings = {"n_rounds": 1, "top_cut": 4, "game_params": {"third_place": True}}
    return won_by(play(event("mtg", "ABCDEF", **settings), byes="ABCDEF"), "")


def reason_below(tournament, name):
    return str(explain(tournament, compute_standings(tournament), uid(name)).below.message)


def test_it_is_played_beside_the_final_and_decides_only_third_and_fourth(semifinals):
    assert seats_of(paired(semifinals)) == ["AB", "CD"]
    over = won_by(semifinals, "BD")
    assert (ranking(over), winner(over), upcoming_stage(over)) == ("BADCEF", uid("B"), None)
    assert ranking(over, as_of=2) == "ABCDEF"
    assert titles(over) == ["Top 4", "Final and third place"]
    assert reason_below(over, "A").endswith("A was knocked out; D won the match for third place.")
    assert reason_below(over, "D").endswith(
        "D won the match for third place; C lost the match for third place."
    )


def test_its_winner_stays_behind_finalists_who_are_still_playing(semifinals):
    assert ranking(play(semifinals, "AB", "CD 02", stage=2)) == "ABDCEF"


def test_its_winner_does_not_win_a_final_that_nobody_played(semifinals):
    over = play(semifinals, "AB", "CD 02", losses="AB", stage=2)
    assert (ranking(over), winner(over)) == ("ABDCEF", None)
    deserted = won_by(with_players(semifinals, "AB", status=Status.DROPPED), "D")
    assert (ranking(deserted), winner(deserted)) == ("ABDCEF", None)


def test_if_one_leaves_the_other_is_third_with_no_bye_and_stays_so_after_going_home(semifinals):
    over = won_by(with_players(semifinals, "C", status=Status.DROPPED), "")
    assert (seats_of(over.rounds[-1]), over.rounds[-1].byes, ranking(over)) == (["AB"], (), "ABDCEF")
    assert reason_below(over, "D").endswith(
        "D had no opponent for third place; C did not play for third place."
    )
    assert ranking(with_players(over, "D", status=Status.DROPPED)) == "ABDCEF"


def test_a_no_show_is_fourth_and_two_go_by_seed(semifinals):
    assert ranking(play(semifinals, "AB 20", "CD", losses="C", stage=2)) == "ABDCEF"
    assert ranking(play(semifinals, "AB 20", "CD", losses="CD", stage=2)) == "ABCDEF"


def test_a_disqualified_finalist_moves_everyone_up(semifinals):
    over = won_by(with_players(semifinals, "A", status=Status.DISQUALIFIED), "D")
    assert (letters(over.rounds[-1].byes), ranking(over), winner(over)) == ("B", "BDCEF", uid("B"))


def test_the_final_is_known_by_its_players_whatever_its_table(semifinals):
    assert ranking(play(semifinals, "CD 02", "AB 02", stage=2)) == "BADCEF"


def test_whom_staff_seat_in_the_final_plays_for_the_title(semifinals):
    assert seats_of(paired(semifinals, 1, by_hand("AC"))) == ["AC", "BD"]
    assert ranking(play(semifinals, "AC 02", "BD 02", stage=2)) == "CADBEF"


def test_the_picture_has_one_decisive_match(semifinals):
    *_, final, third = bracket(won_by(semifinals, "BD"))
    assert [(stage.is_decisive, stage.is_for_third) for stage in (final, third)] == [
        (True, False),
        (False, True),
    ]
    assert tuple(entry.uid for entry in third.slots[0].entries if entry.advanced) == uids("D")


@pytest.mark.parametrize(
    "change", [{"top_cut": 3}, {"game_params": {"third_place": True, "cut_format": "double"}}]
)
def test_there_is_none_where_the_bracket_already_decides_third_place(semifinals, change):
    before = replace(
        semifinals, rounds=semifinals.rounds[:1], seeds=(), config=replace(semifinals.config, **change)
    )
    assert not any(stage.is_for_third for stage in bracket(before))
