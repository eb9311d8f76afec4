from dataclasses import replace
from fractions import Fraction

import pytest

from rulebook.config import PhaseSettings
from scoring import compute_standings, explain
from scoring.seasons import results_of
from tests.events import event, play, uid


def night(cap=0, **config):
    """A plays three games and E one. Nobody from E's table is in the later rounds."""
    phases = (PhaseSettings("open-play", params={"counted_games": cap}),)
    start = event("commander-open", "ABCDEFGH", phase_settings=phases, **config)
    return play(play(play(start, "ABCD 1", "EFGH 1"), "ABCD 12"), "ABCD 1")


def row(played, name):
    return compute_standings(played).row_of[uid(name)]


def test_opponents_are_rated_on_their_own_games():
    played = night()
    assert row(played, "F").tiebreakers["opponent_point_rate"] == Fraction(1, 3)
    assert row(played, "F").tiebreakers == row(replace(played, rounds=played.rounds[:1]), "F").tiebreakers


@pytest.mark.parametrize(("cap", "points", "games"), [(0, 15, 3), (1, 7, 1), (2, 8, 2), (3, 15, 3)])
def test_only_the_first_games_count_under_a_cap(cap, points, games):
    own = row(night(cap), "A")
    assert (own.points, own.tiebreakers["games"], own.wins + own.draws + own.losses) == (points, games, games)


def test_a_game_past_one_player_s_cap_counts_for_the_others():
    played = play(night(cap=3), "AEF 12")
    assert [(row(played, name).points, row(played, name).draws) for name in "AE"] == [(15, 1), (8, 1)]


def test_the_explanation_counts_games_and_adds_up():
    played = play(night(cap=3), "AEF 2")
    standings = compute_standings(played)
    points, *_ = explain(played, standings, uid("E")).sections
    assert (str(points.headers[0]), [(line[0], line[2]) for line in points.lines]) == (
        "Game no.",
        [("1", "7"), ("2", "7")],
    )
    assert len(explain(played, standings, uid("A")).sections[0].lines) == 3
    assert "their first 3" in " ".join(map(str, standings.notes))


def test_a_season_gets_the_counted_games_and_ratings_get_all():
    results = results_of(night(cap=2))
    own = next(placement for placement in results.placements if placement.person == uid("A"))
    assert (own.points, own.outcomes, len(results.matches)) == (8, "WD", 4)


def test_wagers_say_that_they_have_no_cap():
    played = night(cap=1, scoring_logic="ScoringHareruya", scoring_params={})
    assert "every game counts" in " ".join(map(str, compute_standings(played).notes))
