"""A game for teams goes in the log as Magic 1v1, and the rest under our own key."""

import json
from dataclasses import replace

import pytest

from interchange import read_log, write_log
from pairing.simulation import simulate_event
from rulebook.config import RoundSettings
from rulebook.presets import PRESETS
from scoring import compute_standings
from tests.events import event, play


def read(document):
    return read_log(json.dumps(document).encode()).tournament


@pytest.mark.parametrize(("preset", "games_to_win"), [("two-headed-giant", 1), ("mtg-trios", 3)])
def test_other_programs_find_a_1v1_event_with_the_same_standings(preset, games_to_win):
    played = simulate_event(replace(PRESETS[preset].config, top_cut=4), 9, seed=1)
    document = json.loads(write_log(played))
    again = read(document)
    assert (again.config.ruleset, again.players, again.rounds) == (
        played.config.ruleset,
        played.players,
        played.rounds,
    )
    assert (
        len({member.name for team in again.players for member in team.members})
        == 9 * len(again.players[0].members)
        > 9
    )

    del document["podium"]
    plain = read(document)
    assert plain.config.ruleset == "Mtg1v1Ruleset"
    assert {plain.config.match_params(r.number, r.stage)["games_to_win"] for r in plain.rounds} == {
        games_to_win
    }
    assert compute_standings(plain).rows == compute_standings(played).rows


def test_each_rounds_games_at_a_seat_read_back():
    rounds = (RoundSettings(), RoundSettings(ruleset_params={"games_to_win": 1}))
    config = read_log(write_log(event("mtg-trios", "AB", pairing_rounds=rounds))).tournament.config
    assert [config.match_params(number)["games_to_win"] for number in (1, 2, 3)] == [2, 1, 2]


def test_a_match_with_one_seat_in_is_pending_for_other_programs():
    playing = play(event("mtg-trios", "AB"), "AB b21")
    document = json.loads(write_log(playing))
    assert document["rounds"][0]["pods"][0]["games"] == []
    assert read(document).rounds == playing.rounds


@pytest.mark.parametrize("typed", ["b21", "21 21 21"])
def test_a_result_that_another_program_entered_outranks_our_seats(typed):
    document = json.loads(write_log(play(event("mtg-trios", "AB"), f"AB {typed}")))
    pod = document["rounds"][0]["pods"][0]
    pod.update(result=pod["players"][1:], games=[{"winners": pod["players"][1:]}] * 2)
    assert read(document).rounds == play(event("mtg-trios", "AB"), "AB 02").rounds


@pytest.mark.parametrize("damage", [{"seat": 4}, {"lost": 3}, {"winners": []}, {"won": 0, "lost": 0}])
def test_a_seat_that_makes_no_sense_is_left_out(damage):
    document = json.loads(write_log(play(event("mtg-trios", "AB"), "AB b21")))
    next(iter(document["podium"]["pods"].values()))["seat_matches"][0].update(damage)
    assert read(document).rounds[0].pods[0].games == ()
