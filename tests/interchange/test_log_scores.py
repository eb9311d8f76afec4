"""Scores and places in the log."""

import json
from dataclasses import replace

import pytest

from interchange import write_log
from rulebook.messages import RuleError
from tests.events import uid
from tests.interchange.logs import check_schema, foreign_log, read, written

SCORES = {"A": 10, "B": 8, "C": -1, "D": 0}


def pairs(numbers):
    return sorted([uid(name), number] for name, number in numbers.items())


def log_with(scores, version="1.3"):
    log = foreign_log() | {"format_version": version}
    first_game(log)["scores"] = scores
    return log


def first_game(log):
    return log["rounds"][0]["pods"][0]["games"][0]


def game_in(event):
    return event.rounds[0].pods[0].games[0]


def with_places(places):
    event = read(foreign_log()).tournament
    (round_,) = event.rounds
    game = replace(game_in(event), places={uid(name): place for name, place in places.items()})
    pods = (replace(round_.pods[0], games=(game,)), *round_.pods[1:])
    config = replace(event.config, game_params={"table_report": "places"})
    return replace(event, config=config, rounds=(replace(round_, pods=pods),))


@pytest.mark.parametrize("version", ["1.2", "1.3", "1.4"])
def test_scores_are_read_in_any_order_and_written_sorted_as_version_1_3(version):
    event = read(log_with(pairs(SCORES)[::-1], version)).tournament
    assert game_in(event).scores == {uid(name): score for name, score in SCORES.items()}
    assert game_in(event).extra == {}
    log = written(event)
    assert (log["format_version"], first_game(log)["scores"]) == ("1.3", pairs(SCORES))
    assert "decklist" not in log["players"][0]
    assert read(log).tournament.rounds == event.rounds


@pytest.mark.parametrize("scores", [None, []])
def test_a_log_without_scores_is_written_as_version_1_2(scores):
    assert write_log(read(log_with(scores)).tournament) == write_log(read(foreign_log()).tournament)


@pytest.mark.parametrize(
    ("scores", "place", "cause"),
    [
        ({uid("A"): 10}, "scores", "a list"),
        ([[uid("A")]], "scores[0]", "a UID and a whole number"),
        ([[uid("A"), 9.5]], "scores[0][1]", "a whole number"),
        ([[uid("A"), True]], "scores[0][1]", "a whole number"),
        ([[uid("A"), 10**7]], "scores[0][1]", "to 1000000"),
        ([["A", 10]], "scores[0][0]", "a UID"),
        ([[uid("E"), 10]], "scores[0][0]", "not at this table"),
        ([[uid("A"), 10], [uid("A").upper(), 9]], "scores[1][0]", "twice"),
    ],
)
def test_bad_scores_are_refused_by_place_but_stay_an_unknown_key_of_an_older_version(scores, place, cause):
    with pytest.raises(RuleError) as refusal:
        read(log_with(scores))
    assert f"rounds[0].pods[0].games[0].{place}: " in str(refusal.value)
    assert cause in str(refusal.value)
    log = written(read(log_with(scores, "1.2")).tournament)
    assert (log["format_version"], first_game(log)["scores"]) == ("1.2", scores)


def test_an_older_files_own_scores_key_cannot_spoil_a_log_of_version_1_3():
    log = log_with(pairs(SCORES), "1.2")
    log["rounds"][0]["pods"][1]["games"][0]["scores"] = "high"
    assert game_in(read(written(read(log).tournament)).tournament).scores


def test_places_go_under_our_own_key_of_a_version_1_2_log():
    event = with_places({"A": 1, "B": 3, "C": 2, "D": 3})
    log = written(event)
    check_schema(log)
    assert (log["format_version"], log["podium"]["version"]) == ("1.2", 3)
    assert "places" not in json.dumps({**log, "podium": None})
    assert read(log).tournament.rounds == event.rounds
    assert read(log).tournament.config.game_params["table_report"] == "places"


def test_places_lapse_when_another_program_has_changed_the_winner():
    log = written(with_places({"A": 1, "B": 2, "C": 3, "D": 4}))
    first_game(log)["winners"] = log["rounds"][0]["pods"][0]["result"] = [uid("B")]
    assert game_in(read(log).tournament).places == {}


def test_whole_numbers_may_be_written_with_a_point():
    log = log_with([[uid("A"), 10.0]])
    log["config"] |= {"scoring_logic": "ScoringByPlace", "scoring_params": {"place_points": [6.0, 4.0]}}
    event = read(log).tournament
    assert (
        repr([*game_in(event).scores.values(), *event.config.scoring_params["place_points"]]) == "[10, 6, 4]"
    )
