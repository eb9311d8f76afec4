from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from rulebook.messages import RuleError
from rulebook.snapshot import Outcome, Status
from scoring import Chance, compute_standings, cut_odds, explain, scoring_for
from tests.events import event, play, uid, with_players
from tests.scoring.builders import order, points, row, with_params

TIMED = {"timed_wins": True}


def five_players():
    """E has a bye and leaves after round 2. D has a bye in round 2."""
    played = play(event("netrunner", "ABCDE"), "AB 60", "CD 33", byes="E")
    played = play(played, "AE 41", "BC 06", byes="D")
    return play(with_players(played, "E", status=Status.DROPPED), "AC 33", "DB 60")


def with_stated(tournament, number, table, stated):
    rounds = list(tournament.rounds)
    pods = (replace(p, points=stated) if p.table == table else p for p in rounds[number - 1].pods)
    rounds[number - 1] = replace(rounds[number - 1], pods=tuple(pods))
    return replace(tournament, rounds=tuple(rounds))


def test_points_are_by_the_game():
    assert points(five_players()) == [13, 0, 12, 15, 7]


def test_strength_of_schedule_divides_by_the_rounds_each_opponent_took_part_in():
    played = five_players()
    sos = {name: row(played, name).tiebreakers["sos"] for name in "ABCDE"}
    assert sos["A"] == (0 + Fraction(7, 2) + 4) / 3
    assert sos["D"] == 2  # The bye is no opponent.
    assert sos["E"] == Fraction(13, 3)
    assert row(played, "A").tiebreakers["esos"] == (sos["B"] + sos["E"] + sos["C"]) / 3


def test_a_timed_win_is_worth_what_the_settings_say():
    played = play(event("netrunner", "AB", game_params=TIMED), "AB 50")
    assert points(played)[0] == 5
    assert points(with_params(played, timed_win_points=1))[0] == 4


def test_a_single_sided_bye_is_one_win_and_a_repeated_opponent_counts_twice():
    played = play(event("netrunner-single", "ABC"), "AB 30", byes="C")
    played = play(play(played, "BA 11"), "CA 30")
    assert points(played) == [4, 1, 6]
    assert row(played, "A").tiebreakers["sos"] == (Fraction(1, 2) * 2 + 3) / 3


def test_a_game_loss_scores_nothing_and_still_counts_as_a_round():
    played = play(play(event("netrunner", "AB"), "AB 60"), "AB 33", losses="A")
    assert points(played) == [6, 3]
    assert row(played, "B").tiebreakers["sos"] == 3


def test_a_stated_score_stands_even_below_zero():
    played = with_stated(play(event("netrunner", "AB"), "AB 60"), 1, 1, (6, -2))
    assert points(played) == [6, -2]
    assert row(played, "A").tiebreakers["sos"] == -2


def test_an_adjustment_counts_and_is_shown():
    played = with_players(play(event("netrunner", "ABCD"), "AB 60", "CD 33"), "D", adjustment=4)
    standings = compute_standings(played)
    assert order(played) == "DACB"
    assert "adjustment: 1" in str(standings.notes[0])
    assert [str(cell) for cell in explain(played, standings, uid("D")).sections[0].lines[-1][1:3]] == [
        "Adjustment",
        "+4",
    ]


def test_the_explanation_adds_up_to_each_figure():
    played = five_players()
    standings = compute_standings(played)
    for name in "ABCDE":
        by_round, *strengths = explain(played, standings, uid(name)).sections
        assert sum(int(line[2]) for line in by_round.lines) == int(by_round.value)
        for section in strengths:
            used = [float(line[-1]) for line in section.lines if isinstance(line[-1], str)]
            assert sum(used) / len(used) == pytest.approx(float(section.value), abs=0.001)


@pytest.mark.parametrize("seed", range(5))
def test_simulation_scores_as_the_standings_do(seed):
    random, played = Random(seed), event("netrunner", "ABCDEFG", game_params=TIMED)
    for _ in range(4):
        *seated, bye = random.sample("ABCDEFG", 7)
        scores = ("60", "06", "33", "41", "50", "23", "22")
        tables = [f"{a}{b} {random.choice(scores)}" for a, b in zip(seated[::2], seated[1::2], strict=True)]
        played = play(played, *tables, byes=bye)
    played = with_players(with_stated(played, 2, 1, (9, -3)), "A", adjustment=-20)
    scoring = scoring_for(played.config)
    swiss, standings = scoring.swiss(played), compute_standings(played)
    simulated = np.array([values[:-1, 0] for values in scoring.simulate(swiss, swiss.sheets)]).T
    exact = [[r.points, *map(float, r.tiebreakers.values())] for r in map(standings.row_of.get, swiss.uids)]
    assert simulated == pytest.approx(np.array(exact))


def test_the_bounds_are_those_of_every_possible_ending():
    before = play(event("netrunner", "AB", game_params=TIMED), "AB 41")
    scoring = scoring_for(before.config)
    bounds = scoring.bounds(scoring.swiss(play(before, "AB")), 2, 0)[uid("A")]
    ends = {outcome: [] for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)}
    for own, other in product(range(7), repeat=2):
        try:
            after = play(before, f"AB {own}{other}")
        except RuleError:  # No games give that score.
            continue
        ends[after.rounds[1].outcomes[uid("A")]].append(points(after)[0])
    assert {outcome: bounds[outcome] for outcome in ends} == {o: (min(p), max(p)) for o, p in ends.items()}


def test_odds_know_who_cannot_be_caught():
    played = play(event("netrunner", "ABCD", n_rounds=3, top_cut=2), "AB 60", "CD 60")
    odds = cut_odds(play(play(played, "AC 60", "BD 33"), "AD", "BC"))
    assert odds.players[uid("A")].lose == Chance(1, "locked")
