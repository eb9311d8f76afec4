"""Each game's tiebreakers, on one small event and at their edges."""

from dataclasses import replace
from fractions import Fraction

import pytest

from interchange import read_log, write_log
from pairing.simulation import simulate_event
from rulebook.config import Division
from rulebook.presets import PRESETS, Preset
from rulebook.snapshot import Round, Status
from scoring import compute_standings, cut_odds, explain
from tests.events import event, play, uid, uids, with_players
from tests.scoring.builders import order, row, with_params
from tests.scoring.test_explain import text, why


def example(preset):
    """Five players, a draw, two byes and a drop, in best of three."""
    played = event(preset, "ABCDE", match_defaults={"games_to_win": 2}, game_params={})
    played = play(played, "AB 2-1", "CD 2-1", byes="E")
    played = with_players(play(played, "AE 2-1", "BC 1-1", byes="D"), "D", status=Status.DROPPED)
    return play(played, "AC 2-1", "EB 2-1")


@pytest.mark.parametrize(
    ("preset", "name", "figures"),
    [
        ("pokemon", "C", [4, 0.5, 0.6111, 0]),
        ("pokemon", "D", [3, 0.75, 0.25, 0]),
        ("swu", "C", [4, 0.6111, 0.5, 0.5472]),
        ("flesh-and-blood", "C", [1, 1.3125, 0.3333, 0.5556, 1.6042]),
        ("one-piece", "C", [4, 0.61, 0.5428]),
        ("yugioh", "C", [4, 541, 539, 9]),
    ],
)
def test_the_worked_examples(preset, name, figures):
    own = row(example(preset), name)
    assert [own.points, *map(float, own.tiebreakers.values())] == pytest.approx(figures, abs=5e-5)


@pytest.mark.parametrize("preset", ["lorcana", "riftbound"])
def test_some_games_rank_as_magic_does(preset):
    assert compute_standings(example(preset)).rows == compute_standings(example("mtg")).rows


def test_sonneborn_berger_and_buchholz_in_swiss_rounds():
    played = play(play(event("mtg", "ABCD"), "AB 2-0", "CD 1-1"), "AD 2-0", "BC 2-0")
    played = with_params(play(played, "CA 2-0", "BD 2-0"), tiebreak_order=["buchholz", "sonneborn_berger"])
    assert row(played, "A").tiebreakers == {"buchholz": 11, "sonneborn_berger": 2.5}
    assert row(played, "B").tiebreakers == {"buchholz": 11, "sonneborn_berger": 2}


def unbeaten_leaver():
    played = play(play(event("pokemon", "ABCD"), "AB 2-0", "CD 2-0"), "AC 2-0", "BD 2-0")
    return with_players(played, "A", status=Status.DROPPED)


def test_the_cap_for_one_who_left_begins_with_the_first_round_that_they_miss():
    before = unbeaten_leaver()
    assert row(before, "B").tiebreakers["owp"] == (1 + Fraction(1, 4)) / 2
    after = play(before, "BC", byes="D")
    assert row(after, "B").tiebreakers["owp"] == (Fraction(3, 4) + Fraction(1, 4)) / 2
    assert text(why(after, "B").sections[1])[0][3:] == ["75.00%", "Lowered from 100.00%, because they left"]
    assert compute_standings(after, 2) == compute_standings(before)


def test_the_cap_reaches_back_into_figures_that_are_frozen():
    played = play(play(event("pokemon", "ABCDE"), "AB 2-0", "CD 2-0", byes="E"), "AC 2-0", "DE 2-0")
    assert row(played, "B").tiebreakers["owp"] == 1
    played = play(played, "CE 2-0", byes="D")
    assert row(played, "B").tiebreakers["owp"] == Fraction(3, 4)
    assert row(played, "A").tiebreakers["oowp"] == (Fraction(3, 4) + Fraction(5, 8)) / 2


def test_sitting_out_or_waiting_to_be_seated_is_not_leaving():
    before = with_players(unbeaten_leaver(), "A", status=Status.ACTIVE)
    third = play(before, "BC", byes="D").rounds[-1]
    for round_ in (replace(third, sitting_out=uids("A")), Round("", 3)):
        after = replace(before, rounds=(*before.rounds, round_))
        assert row(after, "B").tiebreakers == row(before, "B").tiebreakers


def test_a_round_that_is_yet_to_be_seated_brings_nobody_back():
    played = play(with_players(example("pokemon"), "D", status=Status.ACTIVE))
    assert compute_standings(played).rows == compute_standings(played, 3).rows


def test_why_gives_the_figures_of_a_frozen_players_last_round():
    owp = why(example("pokemon"), "D").sections[1]
    assert text(owp) == [["1", "C", "1-0-1", "75.00%", ""], ["2", "Bye", "", "", "Not counted"]]
    assert str(owp.summary).endswith("These are the figures after round 2, the player's last.")


@pytest.mark.parametrize(("losses", "record"), [("", "1-0-0, rounds missed: 2"), ("C", "1-2-0")])
def test_a_late_entrant_has_lost_the_rounds_missed_with_or_without_a_match_loss(losses, record):
    played = play(play(event("pokemon", "ABC"), "AB 2-0", losses=losses), "AB 2-0", losses=losses)
    played = play(played, "CB 2-0", byes="A")
    assert text(why(played, "B").sections[1])[2] == ["3", "C", record, "33.33%", ""]


@pytest.mark.parametrize("preset", ["pokemon", "one-piece", "yugioh", "flesh-and-blood", "swu"])
def test_two_match_losses_at_a_table_rank_as_a_double_loss(preset):
    start = play(event(preset, "ABCD", game_params={}), "AB 1-0", "CD 0-1")
    double, forfeited = play(start, "AC dl", "BD 1-0"), play(start, "AC", "BD 1-0", losses="AC")
    assert compute_standings(double).rows == compute_standings(forfeited).rows
    assert row(double, "A").tiebreakers != row(play(start, "BD 1-0", losses="AC"), "A").tiebreakers


def test_a_new_game_for_two_is_one_preset():
    usual = PRESETS["custom"].config
    scoring = {"win_points": 2, "bye_points": 2, "tiebreak_order": ["buchholz", "head_to_head", "owp"]}
    config = replace(usual, scoring_params=scoring, top_cut=4, options={"game_name": "Draughts"})
    played = simulate_event(Preset("draughts", "Draughts", "Two points a win.", config).config, 12, 1)
    played = read_log(write_log(played)).tournament
    standings = compute_standings(played)
    assert [column.key for column in standings.columns] == scoring["tiebreak_order"]
    assert all(own.points == 2 * (own.wins + own.byes) + own.draws for own in standings.rows)
    titles = [str(each.title) for each in explain(played, standings, standings.rows[-1].uid).sections]
    assert titles == ["Points", "Buchholz", "Head-to-head", "Opponents' win percentage"]
    early = replace(played, rounds=played.rounds[: config.n_rounds - 1], seeds=(), finished=False)
    assert sum(odds.overall.probability for odds in cut_odds(early, 200).players.values()) == pytest.approx(4)


def circle(*keys):
    """C beats B, B beats A and A beats C, and each of them beats D."""
    played = play(play(event("mtg", "ABCD"), "CB 2-0", "AD 2-0"), "BA 2-1", "CD 2-0")
    return with_params(play(played, "AC 2-1", "BD 2-1"), tiebreak_order=list(keys))


def head_to_head(played):
    return [[*row(played, name).tiebreakers.values()][-1] for name in "ABC"]


def test_head_to_head_is_among_those_level_on_everything_before_it():
    assert head_to_head(circle("head_to_head")) == [1, 1, 1]
    played = with_params(circle("gw", "head_to_head"), tiebreak_floor="0.65")  # Only C is above it.
    assert (head_to_head(played), order(played)) == ([0, 1, 0], "CBAD")


def test_head_to_head_between_two_needs_exactly_two_ranked_players_of_one_division():
    three = circle("head_to_head_of_two")
    assert head_to_head(three) == [0, 0, 0]
    divided = replace(three, config=replace(three.config, divisions=(Division("Junior"), Division("Open"))))
    for two in (
        with_players(three, "C", status=Status.DISQUALIFIED),
        with_players(three, "C", adjustment=1),
        with_players(divided, "C", division="Junior"),
    ):
        assert [row(two, name).tiebreakers["head_to_head_of_two"] for name in "AB"] == [0, 1]
        assert text(why(two, "B").sections[1]) == [["2", "A", "Win", "1.0"]]
        assert uid("B") == why(two, "A").above.uid
