from dataclasses import replace

import pytest

from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import advancing, compute_standings
from tests.events import event, letters, play, uids, with_players
from tests.scoring.builders import order


def seeded(preset, names):
    """One Swiss round of byes for all, which leaves the order of the alphabet."""
    return play(event(preset, names, n_rounds=1), byes=names)


def through(tournament, number=2):
    return letters(advancing(tournament, number))


SEMIFINALS = play(seeded("mtg", "ABCDE"), "AD 0-2", "BC 2-0", stage=4)
FINAL = play(SEMIFINALS, "BD 1-2", stage=2)


def test_each_round_moves_its_winners_ahead():
    assert [order(FINAL, as_of) for as_of in (1, 2, 3)] == ["ABCDE", "BDACE", "DBACE"]
    assert (through(FINAL, 2), through(FINAL, 3)) == ("BD", "D")


def test_everything_but_the_rank_stays_that_of_the_swiss_rounds():
    swiss, final = compute_standings(FINAL, 1), compute_standings(FINAL)
    assert {row.uid: replace(row, rank=row.swiss_rank) for row in final.rows} == swiss.row_of


def test_byes_lead_then_winners_then_the_best_placed_drawer_then_other_drawers():
    tournament = play(seeded("commander", "ABCDEFGHIJK"), "CFGJ 234", "DEHI 4", byes="AB", stage=10)
    assert order(tournament) == "ABIFGJCDEHK"
    assert through(tournament) == "ABIF"


def test_a_drawn_final_goes_to_the_best_placed_drawer():
    tournament = play(seeded("commander", "ABCDEFG"), "DEFG 4", byes="ABC", stage=7)
    assert order(play(tournament, "ABCG 24", stage=4)) == "BACGDEF"


def test_a_winner_who_drops_stays_ahead_of_those_beaten_but_not_of_those_who_play_on():
    tournament = with_players(SEMIFINALS, "B", status=Status.DROPPED)
    assert order(tournament) == "BDACE"
    assert order(play(tournament, byes="D", stage=2)) == "DBACE"
    assert order(tournament, 1) == "ABCDE"


def test_a_beaten_finalist_outranks_a_higher_seed_who_left_before_the_final():
    tournament = play(seeded("commander", "ABCDEFG"), "DEFG 4", byes="ABC", stage=7)
    assert order(play(tournament, "BCG 2", stage=4)) == "CBGADEF"


def test_frozen_seeds_outlast_a_change_in_the_swiss_order():
    tournament = replace(play(seeded("mtg", "ABCDE"), "EB 2-0", "DC 2-0", stage=4), seeds=uids("EDCB"))
    assert (order(tournament), order(tournament, 1)) == ("EDCBA", "ABCDE")


def test_a_seed_who_is_no_longer_a_player_is_passed_over():
    assert order(replace(FINAL, seeds=uids("ZABCD"))) == "DBACE"


def test_single_elimination_follows_its_seeds():
    tournament = play(event("mtg", "ABCD", n_rounds=0, top_cut=4), "CB 0-2", "AD", stage=4)
    assert order(replace(tournament, seeds=uids("CADB"))) == "BCAD"


@pytest.mark.parametrize(
    ("table", "losses", "expected"),
    [
        ("ABCD", "", ""),
        ("ABCD", "A", ""),
        ("ABCD", "ABD", "C"),
        ("ABCD", "ABCD", ""),
        ("ABCD d", "A", "B"),
        ("ABCD 34", "C", "D"),
        ("DCBA 4", "A", "B"),
    ],
)
def test_nobody_advances_with_a_game_loss(table, losses, expected):
    assert through(play(seeded("commander", "ABCD"), table, losses=losses, stage=4)) == expected


def test_standings_at_hand_save_scoring_again():
    unscorable = replace(FINAL, config=replace(FINAL.config, scoring_logic="?"))
    assert advancing(unscorable, 2, compute_standings(FINAL)) == uids("BD")
    assert through(replace(unscorable, seeds=uids("ABCD"))) == "BD"


def test_a_disqualified_champion_leaves_the_rows():
    assert order(with_players(FINAL, "D", status=Status.DISQUALIFIED)) == "BACE"


@pytest.mark.parametrize("number", [1, 4])
def test_only_a_playoff_round_advances_players(number):
    with pytest.raises(RuleError, match="not a playoff round"):
        advancing(FINAL, number)
