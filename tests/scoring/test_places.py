"""Points by place, and the tiebreakers that count places and scores."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from pairing import add_round, simulate_event
from rulebook.presets import PRESETS
from rulebook.snapshot import Outcome
from scoring import SCORINGS, compute_standings, cut_odds, explain
from scoring.odds.future import Future
from tests.events import event, letters, play, uid, with_players
from tests.scoring.builders import order, points, row, with_params

SCORING = SCORINGS["ScoringByPlace"]


def league(names="ABCD", report="places", **params):
    start = event("commander-places", names, ruleset="AnyPodRuleset", game_params={"table_report": report})
    return with_params(start, **params)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("1234", [6, 4, 2, 0]),
        ("1224", [6, 3, 3, 0]),
        ("3132", [1, 6, 1, 4]),
        ("1222", [6, 2, 2, 2]),
        ("1134", [5, 5, 2, 0]),
        ("w3", [2, 2, 6, 2]),
        ("w124", [4, 4, 0, 4]),
        ("d", [3, 3, 3, 3]),
    ],
)
def test_those_who_share_a_place_share_its_points(result, expected):
    assert points(play(league(), f"ABCD {result}")) == expected


def test_scores_give_the_places():
    assert points(play(league(report="lowest_score"), "ABCD 9,3,9,4")) == [1, 6, 1, 4]


def test_a_short_pod_and_a_bye_can_have_points_of_their_own():
    assert points(play(league(), "ABC 123", byes="D")) == [6, 4, 2, 6]
    own = league(short_pod_points=[5, 3], points_for_bye=0)
    assert points(play(own, "ABC 122", byes="D")) == [5, 1.5, 1.5, 0]
    assert points(play(own, "ABCD 1234")) == [6, 4, 2, 0]


def test_a_match_loss_scores_nothing_and_takes_no_share():
    assert points(play(league(place_points=[6, 4, 2, 1]), "ABCD w1", losses="B")) == [6, 0, 3, 3]


def test_thirds_add_up_exactly_in_the_points_and_in_the_tiebreakers():
    played = league("ABCDEFGH", place_points=[5, 1], tiebreak_order=["buchholz", "opponent_point_rate"])
    played = play(played, "ABCD 1222", "EFGH 1234")
    assert row(played, "A").tiebreakers == {"buchholz": 1, "opponent_point_rate": Fraction(1, 15)}
    standings = compute_standings(played)
    assert [standings.points_column.format(row(played, name).points) for name in "AB"] == ["5", "0.33"]
    for _ in range(2):
        played = play(played, "ABCD 1222", "EFGH 1324")
    assert row(played, "B").points == row(played, "F").points == 1


def test_why_lists_each_place_with_its_share_and_the_adjustment():
    played = with_players(play(play(league(), "ABCD 1224"), "ACD 123", byes="B"), "B", adjustment=-1)
    section = explain(played, compute_standings(played), uid("B")).sections[0]
    assert [tuple(map(str, line)) for line in section.lines] == [
        ("1", "Shared places 2 to 3 of 4", "3"),
        ("2", "Bye", "6"),
        ("", "Adjustment", "-1"),
    ]
    assert section.value == "8"


@pytest.mark.parametrize(("key", "expected"), [("total_score", "EAFB"), ("low_total_score", "AEBF")])
def test_the_total_score_breaks_ties_in_either_direction(key, expected):
    played = play(league("ABCDEFGH", "highest_score", tiebreak_order=[key]), "ABCD 9,5,1,0", "EFGH 12,7,1,0")
    assert order(played)[:4] == expected


def test_where_the_lowest_total_is_best_a_round_without_a_score_counts_as_its_highest():
    golf = league("ABCDEF", "lowest_score", tiebreak_order=["low_total_score"])
    played = play(play(golf, "ABCD 3,5,8,9", byes="E"), "ABEF -7,-4,-6,-2")
    totals = [row(played, name).tiebreakers["low_total_score"] for name in "ABCDEF"]
    assert totals == [-4, 1, 6, 7, 3, 7]
    section = explain(played, compute_standings(played), uid("E")).sections[1]
    assert [tuple(map(str, line)) for line in section.lines] == [
        ("1", "Bye", "9"),
        ("2", "Place 2 of 4", "-6"),
    ]


def test_a_shared_place_counts_as_the_better_one():
    played = play(league(tiebreak_order=["first_places", "second_places", "third_places"]), "ABCD 1224")
    counts = [list(row(played, name).tiebreakers.values()) for name in "ABCD"]
    assert counts == [[1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 0]]


def test_every_tiebreaker_on_offer_is_simulated_as_it_is_scored_and_explained():
    (offered,) = (list(param.choices) for param in SCORING.params if param.name == "tiebreak_order")
    config = league(place_points=[7, 3, 1], tiebreak_order=offered).config
    played = simulate_event(replace(config, n_rounds=4), 11, seed=3)
    standings, swiss = compute_standings(played), SCORING.swiss(played)
    columns = (standings.points_column, *standings.columns)
    for column, values in zip(columns, SCORING.simulate(swiss, swiss.sheets), strict=True):
        exact = [float(standings.row_of[each].value(column)) for each in swiss.uids]
        assert swiss.listed(values) == pytest.approx(exact), column.key
    assert len(explain(played, standings, swiss.uids[0]).sections) == len(columns)


def test_players_are_paired_by_the_points_of_their_places():
    played = league("ABCDEFGHIJKLMNOP")
    played = replace(played, config=replace(played.config, n_rounds=4))
    for _ in range(2):
        played = play(played, "ABCD 1234", "EFGH 1234", "IJKL 1234", "MNOP 1234")
    tables = {"".join(sorted(letters(pod.players))) for pod in add_round(played, seed=1).rounds[-1].pods}
    assert tables == {"AEIM", "BFJN", "CGKO", "DHLP"}


@pytest.mark.parametrize("report", ["winner", "places", "highest_score"])
def test_simulated_tables_hand_out_all_their_points_within_the_bounds_and_favour_no_seat(report):
    start = league("ABCDEFG", report)
    rates = {"table_report": report, "global_wr_seats": [0.2] * 4}
    played = play(replace(start, config=replace(start.config, game_params=rates)), "ABCD", "EFG")
    swiss = SCORING.swiss(played)
    earned = next(SCORING.simulate(swiss, Future(SCORING, swiss, swiss.uids, 0, seed=1).play(20_000)))
    assert np.allclose(earned.sum(axis=0), 24)
    assert earned[:7].mean(axis=1) == pytest.approx([3] * 4 + [4] * 3, abs=0.06)
    assert SCORING.bounds(swiss, 1, 0)[uid("A")] == {
        Outcome.PENDING: (0, 6),
        Outcome.WIN: (6, 6),
        Outcome.DRAW: (3, 5),
        Outcome.LOSS: (0, 4),
    }


def test_the_odds_of_a_top_4_add_up_to_four():
    config = replace(PRESETS["commander-places"].config, n_rounds=4, top_cut=4)
    odds = cut_odds(add_round(simulate_event(config, 14, seed=2, rounds=2), seed=1), simulations=500)
    assert sum(each.overall.probability for each in odds.players.values()) == pytest.approx(4)


def test_a_final_is_ranked_by_place_at_the_table():
    played = play(play(league(), "ABCD 1234"), "ABCD 4213", stage=4)
    assert order(played) == "CBDA"
