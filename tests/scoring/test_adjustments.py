from fractions import Fraction

import pytest

from scoring import Chance, Column, compute_standings, cut_odds, explain, player_stats
from tests.events import event, play, uid, with_players
from tests.scoring.builders import order

PLAYED = {
    "commander": play(event("commander", "ABCD"), "ABCD 1"),
    "cedh": play(event("cedh", "ABCD"), "ABCD 1"),
    "mtg": play(event("mtg", "ABCD"), "AB 20", "CD 21"),
    "netrunner": play(event("netrunner", "ABCD"), "AB 60", "CD 60"),
}


@pytest.mark.parametrize("preset", PLAYED)
def test_it_counts_in_every_fixed_points_scoring_and_is_explained(preset):
    played = with_players(PLAYED[preset], "D", adjustment=9, adjustment_reason="100% costume")
    played = with_players(played, "A", adjustment=-20)
    standings = compute_standings(played)
    assert (order(played)[0], order(played)[-1], standings.rows[0].points) == ("D", "A", 9)
    for name, line in (("D", ["Adjustment: 100% costume", "+9"]), ("A", ["Adjustment", "-20"])):
        points = explain(played, standings, uid(name)).sections[0]
        assert list(map(str, points.lines[-1][1:3])) == line
        assert sum(int(line[2]) for line in points.lines) == int(points.value)


@pytest.mark.parametrize("preset", ["commander", "cedh", "mtg"])
def test_it_changes_no_tiebreaker_and_no_exported_rate(preset):
    plain, adjusted = PLAYED[preset], with_players(PLAYED[preset], "AD", adjustment=2)
    before, after = compute_standings(plain), compute_standings(adjusted)
    assert all(row.tiebreakers == before.row_of[row.uid].tiebreakers for row in after.rows)
    assert player_stats(adjusted, after) == player_stats(plain, before)


def test_the_odds_count_it():
    played = play(play(event("mtg", "ABCD", n_rounds=2, top_cut=2), "AB 20", "CD 20"), "AC", "BD")
    odds = cut_odds(with_players(with_players(played, "D", adjustment=7), "A", adjustment=-9), 200)
    assert odds.players[uid("D")].overall == Chance(1, "locked")
    assert odds.players[uid("A")].overall == Chance(0, "out")


def test_before_round_1_it_is_the_reason_for_the_order():
    early = with_players(event("mtg", "AB"), "B", adjustment=1)
    why = explain(early, compute_standings(early), uid("A"))
    assert str(why.above.message) == "Points: B has 1 and A has 0."


def test_wagers_say_that_they_leave_it_out():
    standings = compute_standings(with_players(event("hareruya", "ABCD"), "A", adjustment=5))
    assert standings.row_of[uid("A")].points == 1000
    assert str(standings.notes[0]) == "Adjustments that this scoring cannot count: 1."


def test_a_tiebreaker_below_zero_is_shown_as_it_is():
    assert Column("sos", "", "", 3).format(Fraction(-1, 4)) == "-0.250"
