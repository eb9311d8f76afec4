"""Results that are a score or a place for each seat."""

from dataclasses import replace
from random import Random

import pytest

from rulebook.config import SWISS, Config
from rulebook.messages import RuleError
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Game
from rulebook.tallies import numbers_in_words, places_at, places_in

POD = RULESETS["AnyPodRuleset"]


def config_of(report):
    return Config(POD.name, (4, 3), "ScoringDefault", game_params={"table_report": report})


def match_of(report, excused=""):
    return replace(POD.match(config_of(report), 1, SWISS, "ABCD"), excused=frozenset(excused))


def entered(report, text, excused=""):
    match = match_of(report, excused)
    (game,) = POD.parse_report(match, text)
    POD.check_report(match, [game])
    return game


@pytest.mark.parametrize(
    ("report", "text", "winners", "numbers", "places"),
    [
        ("highest_score", "10 8 7 5", "A", [10, 8, 7, 5], [1, 2, 3, 4]),
        ("highest_score", "5-8-8-10", "D", [5, 8, 8, 10], [4, 2, 2, 1]),
        ("highest_score", "-1, -8,0 / −3", "C", [-1, -8, 0, -3], [2, 4, 1, 3]),
        ("highest_score", "3--2-1-0", "A", [3, -2, 1, 0], [1, 4, 2, 3]),
        ("highest_score", "9 9 2 1", "AB", [9, 9, 2, 1], [1, 1, 3, 4]),
        ("highest_score", "9 9* 2 1", "B", [9, 9, 2, 1], [2, 1, 3, 4]),
        ("lowest_score", "10 8 7 5", "D", [10, 8, 7, 5], [4, 3, 2, 1]),
        ("lowest_score", "5 8 7 5*", "D", [5, 8, 7, 5], [2, 4, 3, 1]),
        ("places", "2143", "B", [2, 1, 4, 3], [2, 1, 4, 3]),
        ("places", "1 2 2 3", "A", [1, 2, 2, 4], [1, 2, 2, 4]),
        ("places", "1-1-4-3", "AB", [1, 1, 4, 3], [1, 1, 4, 3]),
        ("places", "w3", "C", [], []),
        ("highest_score", "d", "ABCD", [], []),
    ],
)
def test_typed_numbers_give_the_winner_and_the_places(report, text, winners, numbers, places):
    game = entered(report, text)
    assert "".join(game.winners) == winners
    assert list((game.scores or game.places).values()) == numbers
    assert list(places_in(game).values()) == places


@pytest.mark.parametrize(
    ("report", "text", "code"),
    [
        ("highest_score", "10", "wrong_count"),
        ("highest_score", "10 8 7 5 3", "wrong_count"),
        ("highest_score", "10.5 8 7", "unreadable_result"),
        ("highest_score", "10 8 7 12345678901", "unreadable_result"),
        ("highest_score", "10 8 7 1000001", "bad_score"),
        ("highest_score", "10 8* 7 5", "winner_not_best"),
        ("highest_score", "9* 9* 7 5", "unreadable_result"),
        ("highest_score", "10 x 7 5", "missing_number"),
        ("highest_score", "x x x x", "missing_number"),
        ("highest_score", "", "unreadable_result"),
        ("places", "2", "wrong_count"),
        ("places", "2345", "bad_places"),
        ("places", "1235", "bad_places"),
        ("places", "1*234", "unreadable_result"),
        ("places", "w5", "unreadable_result"),
    ],
)
def test_a_slip_of_the_hand_is_refused(report, text, code):
    with pytest.raises(RuleError) as refusal:
        entered(report, text)
    assert refusal.value.code == code


@pytest.mark.parametrize("text", ["10 x 7 5", "10 7 5", "10-x-7-5"])
def test_a_player_with_a_match_loss_needs_no_score(text):
    assert entered("highest_score", text, excused="B").scores == {"A": 10, "C": 7, "D": 5}


@pytest.mark.parametrize(
    ("report", "numbers", "code"),
    [
        ("winner", {"scores": {"A": 1}}, "no_scores"),
        ("winner", {"places": {"A": 1}}, "no_places"),
        ("places", {"scores": {"A": 1}}, "no_scores"),
        ("highest_score", {"places": {"A": 1}}, "no_places"),
        ("places", {"places": dict(zip("ABCD", (1, 2, 2, 3), strict=True))}, "bad_places"),
        ("places", {"places": dict(zip("ABCD", (2, 1, 3, 4), strict=True))}, "winner_not_best"),
        ("places", {"places": dict(zip("ABCE", (1, 2, 3, 4), strict=True))}, "not_seated"),
    ],
)
def test_numbers_that_do_not_fit_the_event_or_the_winner_are_refused(report, numbers, code):
    with pytest.raises(RuleError) as refusal:
        POD.check_report(match_of(report), [Game(("A",), **numbers)])
    assert refusal.value.code == code


@pytest.mark.parametrize("report", ["places", "highest_score", "lowest_score"])
def test_simulated_games_are_valid_reports(report):
    match, random = match_of(report), Random(1)
    for _ in range(200):
        games = POD.simulate_games(config_of(report), match, random)
        POD.check_report(match, games)
        assert places_in(games[0]).keys() == set("ABCD")


def test_without_places_the_losers_share_second_ahead_of_a_no_show():
    assert places_at("ABCD", "B", [Game(("B",))], forfeits="A") == {"A": 4, "B": 1, "C": 2, "D": 2}


def test_numbers_in_words_run_from_the_best():
    names = dict(zip("ABCD", ("Ann", "Bo", "Cy", "Di"), strict=True))
    assert numbers_in_words(entered("lowest_score", "3 -1 9 4"), names) == "Bo −1, Ann 3, Di 4, Cy 9"
    assert numbers_in_words(entered("places", "2124"), names) == "1. Bo, 2. Ann, 2. Cy, 4. Di"
