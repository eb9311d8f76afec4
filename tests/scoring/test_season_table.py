import json
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.messages import RuleError
from scoring.seasons import (
    Achievement,
    Adjustment,
    SeasonRow,
    season_param,
    season_rules,
    season_table,
    shown,
    why_ahead,
)
from tests.scoring.seasons import night, placed, totals

BY_PLACE = {"place_points": [10, 6, 4], "match_points_factor": 0}
FEATS = (Achievement("kill", "Knockout", Decimal(2)), Achievement("rush", "Rush", Decimal(-3)))


def explained(parts):
    return [(str(part.message), part.points) for part in parts]


def test_by_default_the_events_own_points_add_up():
    assert totals({}, night("1", "A 9", "B 6"), night("2", "B 7", "C 3")) == "B 13, A 9, C 3"


def test_a_score_is_its_parts_times_the_weight():
    rules = {"place_points": [10, 6], "match_points_factor": 0.5, "attendance_points": 1}
    a = placed("A", 1, 9, "WWW", achievements={"kill": 2, "rush": 1, "of another season": 5})
    (row,) = season_table(rules, [night("1", a, weight=Decimal("1.5"))], FEATS)
    assert explained(row.scores[0].parts) == [
        ("Place 1", 10),
        ("The event's points: 9 × 0.5", 4.5),
        ("Attending", 1),
        ("Knockout × 2", 4),
        ("Rush × 1", -3),
    ]
    assert row.total == row.scores[0].score == Decimal("24.75")


def test_tenths_add_up_exactly():
    events = [night("1", "C", "A 1"), night("2", "C", "A 2"), night("3", "C", "B 3")]
    table = season_table({"match_points_factor": 0.1}, events)
    assert [row.total for row in table] == [Decimal("0.3"), Decimal("0.3"), 0]


def test_the_best_scores_count_after_weights_and_the_earlier_of_two_equal_ones():
    events = [night("1", "A 5"), night("2", "A 3", weight=Decimal(2)), night("3", "A 5"), night("4", "A 4")]
    (row,) = season_table({"best": 2}, events)
    assert [score.counted for score in row.scores] == [True, True, False, False]
    assert (row.total, row.events, row.events_won) == (11, 4, 4)


def test_scores_are_listed_by_date():
    (row,) = season_table({}, [night("a", "A", date="2026-02-01"), night("b", "A", date="2026-01-15")])
    assert [score.event for score in row.scores] == ["b", "a"]


def test_too_few_events_keep_the_place_but_do_not_qualify():
    table = season_table({"minimum_events": 2}, [night("1", "A 9", "B 3"), night("2", "B 3")])
    assert [(row.person, row.rank, row.qualified) for row in table] == [("A", 1, False), ("B", 2, True)]


def test_adjustments_are_outside_the_best_and_need_no_event():
    adjustments = [Adjustment("A", Decimal(-2), "100% late"), Adjustment("Z", Decimal(1), "Judged")]
    a, z = season_table({"best": 1}, [night("1", "A 9"), night("2", "A 3")], adjustments=adjustments)
    assert (a.total, explained(a.extras)) == (7, [("Adjustment: 100% late", -2)])
    assert (z.total, z.events) == (1, 0)


def test_a_place_that_needs_more_players_says_so():
    second = season_table({**BY_PLACE, "place_attendance": [0, 4]}, [night("1", *"ABC")])[-1]
    assert explained(second.scores[0].parts) == [("Place 2 needs 4 players, and the event had 3", 0)]


def test_level_places_are_shared_only_when_asked():
    level = [placed(person, place, level_places=(2, 4)) for place, person in enumerate("BCD", 2)]
    event = night("1", "A", *level)
    assert totals(BY_PLACE, event) == "A 10, B 6, C 4, D 0"
    assert totals({**BY_PLACE, "share_level_places": True}, event) == "A 10, B 3.33, C 3.33, D 3.33"


def test_a_bye_is_a_win_and_a_match_loss_uses_none_of_the_cap():
    rules = {"match_points_factor": 0, "match_played_points": 1, "match_won_points": 2, "matches_counted": 2}
    (row,) = season_table(rules, [night("1", placed("A", 1, 0, "LBWW", forfeited=(0,)))])
    assert explained(row.scores[0].parts) == [
        ("Matches played: 2", 2),
        ("Matches won: 2", 4),
        ("Matches after the first 2: 1", 0),
    ]


def test_the_disqualified_add_to_the_attendance_and_take_nothing():
    rules = {"place_points": [10], "place_attendance": [2], "attendance_points": 1}
    assert totals(rules, night("1", "A", placed("B", 0, 9, "WWW"))) == "A 11"


def test_first_place_in_an_event_that_nobody_won_scores_but_is_no_win():
    (row,) = season_table(BY_PLACE, [night("1", "A", has_winner=False)])
    assert (row.total, row.events_won) == (10, 0)


@pytest.mark.parametrize("other", [placed("X", 3, 3), placed("X", 0, 12)])
@pytest.mark.parametrize("step", [1, -1])
def test_a_merged_person_counts_once_with_the_better_place(other, step):
    event = night("1", *[placed("A", 2, 6), other][::step]).renamed({"X": "A"})
    (row,) = season_table({}, [event])
    assert (row.total, row.events) == (6, 1)


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([night("1", "B 9", "A 6")], "More points: 9 against 6."),
        ([night("1", "B 6.002", "A 6.001")], "More points: 6.002 against 6.001."),
        ([night("1", "B 5", "A 9"), night("2", "B 4")], "more events won: 2 against 0."),
        ([night("1", "Z", "A 5", "B 6"), night("2", "Z", "A 5", "B 4")], "differs is 6 against 5."),
    ],
)
def test_ties_go_to_events_won_and_then_to_the_best_scores(events, reason):
    first, second, *_ = season_table({}, events)
    assert [(row.person, row.rank, row.level) for row in (first, second)] == [
        ("B", 1, False),
        ("A", 2, False),
    ]
    assert str(why_ahead(first, second)).endswith(reason)


def test_a_score_outside_the_best_still_breaks_a_tie():
    events = [night("1", "Z", "A 6", "B 6"), night("2", "Z", "A 1", "B 2")]
    assert totals({"best": 1}, *events) == "B 6, A 6, Z 0"


def test_level_rows_share_a_rank_and_a_missed_event_is_a_zero():
    table = season_table({}, [night("1", "Z 9", "B 3", "A 3", "C 1"), night("2", "Z 9", "B 0")])
    ranks = [(row.person, row.rank, row.level) for row in table]
    assert ranks == [("Z", 1, False), ("A", 2, True), ("B", 2, True), ("C", 4, False)]
    assert str(why_ahead(table[1], table[2])) == "Level on points, events won and every score."


@st.composite
def seasons(draw):
    events = []
    for key in range(draw(st.integers(1, 5))):
        people = draw(st.lists(st.sampled_from("ABCDE"), min_size=1, max_size=5))
        entries = [f"{person} {draw(st.integers(-2, 2))}" for person in people]
        weight, day = Decimal(draw(st.sampled_from(["1", "0.1", "2"]))), draw(st.integers(1, 2))
        events.append(night(str(key), *entries, weight=weight, date=f"2026-01-0{day}", has_winner=day == 1))
    return {"best": draw(st.integers(0, 2))}, events, draw(st.permutations(events))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(seasons())
def test_the_table_ignores_the_order_of_events(season):
    rules, events, shuffled = season
    assert season_table(rules, events) == season_table(rules, shuffled)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(seasons())
def test_the_reason_given_agrees_with_the_ranks(season):
    table = season_table(*season[:2])
    for upper, lower in pairwise(table):
        figures = why_ahead(upper, lower).params
        assert bool(figures) == (upper.rank != lower.rank)
        assert not figures or Decimal(figures["upper"]) > Decimal(figures["lower"])


def test_a_row_comes_back_from_json():
    events = [night("1", placed("A", 1, "9.123456", achievements={"rush": 1})), night("2", "B", "A")]
    rules = {"place_points": [10], "best": 1, "perfect_attendance_points": 2}
    row = season_table(rules, events, FEATS, [Adjustment("A", Decimal("0.5"), "Judged")])[0]
    assert SeasonRow.from_json(json.loads(json.dumps(row.to_json()))) == row


@pytest.mark.parametrize(
    ("points", "text"), [("1E+2", "100"), ("4.50", "4.5"), ("-0.001", "0"), ("-2.125", "-2.13")]
)
def test_points_are_shown_plainly(points, text):
    assert shown(Decimal(points)) == text


def test_places_are_typed_as_a_list_that_may_be_empty():
    assert season_param("place_points").parse("10, 6,4.5") == [10, 6, 4.5]
    assert season_param("place_points").parse(" ") == season_rules({})["place_points"] == []


@pytest.mark.parametrize("values", [{"bset": 3}, {"best": -1}, {"place_points": 3}, {"place_points": ["x"]}])
def test_a_bad_setting_is_refused_by_name(values):
    with pytest.raises(RuleError, match=next(iter(values))):
        season_rules(values)
