import pytest

from benchmarks.leagues import League, play
from benchmarks.ratings import picks, podium, rivals
from scoring.seasons import STARTING_RATING, rate
from tests.scoring.seasons import played


def values(*tables):
    return {person: rating.value for person, rating in rate([played("1", *tables)])["g"].items()}


def test_a_first_match_moves_two_newcomers_apart():
    # Each mean moves by 120² / 240 / 2 = 30, and each uncertainty falls by 3.7, of which 3/4 is added.
    assert values("AB A") == pytest.approx({"A": 1532.8, "B": 1472.7}, abs=0.1)


def test_a_pods_losers_fall_alike_and_by_less_than_its_winner_rises():
    after = values("ABCD B")
    assert after["A"] == pytest.approx(after["C"]) == pytest.approx(after["D"])
    assert 0 < 3 * (STARTING_RATING - after["A"]) < after["B"] - STARTING_RATING


def test_the_weakest_player_gains_nothing_by_losing_a_pod():
    past = ["AD A", "BD B", "CD C"] * 15
    assert values(*past, "ABCD A")["D"] < values(*past)["D"]


def test_seats_make_no_difference():
    past = ["AB A", "CD C", "AC A"]
    assert values(*past, "ABCD BC") == pytest.approx(values(*past, "DCAB CB"))


def test_a_draw_pulls_its_players_together_and_beats_those_left_out():
    before, after = values(*["AB A"] * 5), values(*["AB A"] * 5, "AB AB")
    assert before["A"] > after["A"] > after["B"] > before["B"]
    partial = values("ABCD AB")
    assert values("ABCD A")["A"] > partial["A"] > STARTING_RATING > partial["C"]


def test_beating_a_strong_player_is_worth_more():
    after = values(*["AB A"] * 5, "AX X", "BY Y")
    assert after["X"] > after["Y"]


def test_games_are_rated_apart_with_a_value_after_each_event_played():
    first = played("1", "AB A", "AB A")
    games = rate([first, played("2", "AB B", game="h"), played("3", "BC B"), played("4", "AC C")])
    a = games["g"]["A"]
    assert a.history == (("1", rate([first])["g"]["A"].value), ("4", a.value))
    assert (a.matches, games["h"]["A"].matches) == (3, 1)


def test_nobody_is_rated_against_themselves():
    assert values("AA A") == {}
    assert values("ABA A") == values("AB A")


def test_the_benchmarks_elo_gives_topdecks_change():
    ratings = rivals(4)["TopDeck's Elo at K 48"]([played("1", "ABCD B")])
    assert ratings == {"A": 1488, "B": 1536, "C": 1488, "D": 1488}


@pytest.mark.parametrize(("seats", "least"), [(2, 0.65), (4, 0.4)])
def test_ratings_find_the_stronger_players_of_a_league(seats, least):
    events = play(
        League("g", seats, people=40, events=16, rounds=4, turnout=1, spread=1.2, draws=0.1), seed=1
    )
    hits = picks(podium, (events[:8], [match for event in events[8:] for match in event.matches]))
    assert sum(hits) / len(hits) > least
