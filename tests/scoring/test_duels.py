from dataclasses import replace
from fractions import Fraction

import pytest

from scoring import compute_standings, flat_rows
from tests.events import event, play, uid
from tests.scoring.builders import order, points, row, with_params

FLOOR = Fraction(33, 100)
TWO_ROUNDS = play(play(event("mtg", "ABCD"), "AB 2-0", "CD 2-1"), "AC 2-1", "BD 1-1")


def test_the_reference_event_has_its_known_percentages():
    rows = flat_rows(TWO_ROUNDS, compute_standings(TWO_ROUNDS))
    assert [(r["rank"], r["name"], r["points"], r["omw"], r["gw"], r["ogw"]) for r in rows] == [
        (1, "A", 6, 0.415, 0.8, 0.415),
        (2, "C", 3, 0.665, 0.5, 0.6),
        (3, "B", 1, 0.665, 0.33, 0.6),
        (4, "D", 1, 0.415, 0.4, 0.415),
    ]


def with_record(tournament, name, results):
    for result in results:
        tournament = play(tournament, f"{name}Z {result}")
    return tournament


def opponent_on(name, match_points, rounds):
    """Results against Z that, after a win against A, come to these points and rounds."""
    wins, draws = divmod(match_points - 3, 3)
    return name, ["2-0"] * wins + ["1-1"] * draws + ["0-2"] * (rounds - 1 - wins - draws)


def omw_against(records):
    tournament = event("mtg", "ABCDEFGHIZ")
    for name, record in zip("BCDEFGHI", records, strict=False):
        tournament = with_record(play(tournament, f"{name}A 2-0"), *opponent_on(name, *record))
    return row(tournament, "A").tiebreakers["omw"]


@pytest.mark.parametrize(
    ("record", "rate"), [((16, 8), Fraction(2, 3)), ((3, 4), FLOOR), ((9, 5), Fraction(3, 5)), ((6, 2), 1)]
)
def test_match_win_percentage_is_over_the_players_own_rounds(record, rate):
    assert omw_against([record]) == rate


def test_omw_is_the_mean_over_opponents():
    records = [(12, 8), (21, 8), (4, 5), (10, 7), (18, 8), (16, 8), (13, 8), (19, 8)]
    assert round(omw_against(records), 2) == Fraction("0.62")
    assert round(omw_against(records[1:]), 2) == Fraction("0.63")


@pytest.mark.parametrize(
    ("results", "rate"),
    [
        (["2-0", "2-1", "1-2", "2-0"], Fraction(7, 10)),
        (["1-2", "1-2", "0-2", "1-2"], FLOOR),
        (["0-0-3"], Fraction(1, 3)),
    ],
)
def test_game_win_percentage_scores_games_three_one_and_nothing(results, rate):
    tournament = with_params(with_record(event("mtg", "AZ"), "A", results), win_points=10, draw_points=0)
    assert row(tournament, "A").tiebreakers["gw"] == rate


def test_a_bye_is_two_games_won_and_no_opponent():
    tournament = play(play(event("mtg", "ABC"), "BC 2-0", byes="A"), "AB 0-2", byes="C")
    a = row(tournament, "A")
    assert a.tiebreakers == {"omw": 1, "gw": Fraction(1, 2), "ogw": 1}
    assert (a.points, a.wins, a.losses, a.byes) == (3, 0, 1, 1)


def test_a_rematch_counts_twice():
    tournament = play(play(play(event("mtg", "ABC"), "AB 0-2"), "AB 0-2"), "AC 2-0")
    assert row(tournament, "A").tiebreakers["omw"] == (2 + FLOOR) / 3


def test_a_game_loss_at_a_pending_table_lists_the_opponent_for_the_penalized_player_only():
    tournament = play(play(event("mtg", "ABCD"), "AC 2-0", "BD 2-0"), "AB", losses="A")
    assert row(tournament, "A").tiebreakers["omw"] == (FLOOR + 1) / 2
    assert row(tournament, "B").tiebreakers["omw"] == FLOOR


def test_a_game_loss_after_a_win_keeps_the_games_but_not_the_points():
    a = row(play(event("mtg", "AB"), "AB 2-1", losses="A"), "A")
    assert (a.points, a.losses, a.tiebreakers["gw"]) == (0, 1, Fraction(2, 3))


def test_a_result_without_games_counts_as_one_game():
    tournament = play(play(event("mtg", "AB"), "AB 2-0"), "AB 1-2")
    first, second = tournament.rounds
    bare = replace(first, pods=(replace(first.pods[0], games=()),))
    assert row(replace(tournament, rounds=(bare, second)), "A").tiebreakers["gw"] == Fraction(2, 4)


def test_the_floor_is_exact_and_named():
    standings = compute_standings(with_params(TWO_ROUNDS, tiebreak_floor="1/3"))
    assert standings.row_of[uid("B")].tiebreakers["gw"] == Fraction(1, 3)
    assert "1/3" in str(standings.notes[0])


def test_loss_points_need_a_round_played():
    tournament = play(event("mtg", "ABCDEF"), "AB 2-0", "CD 2-0", losses="DE")
    assert points(with_params(tournament, loss_points=1)) == [3, 1, 3, 0, 0, 0]


def test_wins_worth_nothing_leave_omw_at_the_floor():
    tournament = with_params(TWO_ROUNDS, win_points=0)
    assert row(tournament, "A").tiebreakers["omw"] == FLOOR
    assert order(tournament) == "DBAC"
