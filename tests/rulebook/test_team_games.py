from dataclasses import replace

import pytest

from pairing.simulation import simulate_event
from rulebook.config import SWISS
from rulebook.messages import RuleError
from rulebook.phases import groups_in
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for


def read(preset, typed, stage=SWISS):
    config = PRESETS[preset].config
    ruleset = ruleset_for(config)
    match = ruleset.match(config, 1, stage, "XY")
    games = ruleset.parse_report(match, typed)
    ruleset.check_report(match, games)
    return games, "".join(ruleset.result("XY", games))


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("21 02 20", "X"),
        ("21 20", "X"),
        ("21 02", ""),
        ("21 11", ""),
        ("21 11 11", "X"),
        ("21 11 02", "XY"),
        ("id id 02", "Y"),
        ("b21", ""),
        ("12", "Y"),
        ("30", "X"),
        ("1-1-1", "XY"),
        ("id", "XY"),
    ],
)
def test_the_trio_with_more_seats_wins_once_the_rest_cannot_change_it(typed, result):
    assert read("mtg-trios", typed)[1] == result


@pytest.mark.parametrize(
    "typed",
    [
        "2-1 0-2 2-0",
        " 2-1, 0-2, 2-0, ",
        "21/02/20",
        "210220",
        "2 1 0 2 2 0",
        "2 - 1; 0 - 2; 2 - 0",
        "2–1 0–2 2–0",
        "A: 2-1, C: 2-0, B: 0-2",
        "a21b02c20",
    ],
)
def test_three_seats_read_the_same_however_they_are_typed(typed):
    assert read("mtg-trios", typed) == read("mtg-trios", "21 02 20")


def test_a_dash_skips_a_seat():
    assert read("mtg-trios", "21 - 20") == read("mtg-trios", "a21 c20")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("21 30 20", "Seat B: 3-0 is not possible"),
        ("a21 a20", "once each"),
        ("22", "three seats"),
        ("a00", "Seat A: A result needs at least one game"),
        *(
            (typed, "is not a result")
            for typed in ("", "2", "a", "d21", "- - -", "21 02 20 20", "2102", "21 b20")
        ),
    ],
)
def test_an_impossible_trios_result_is_refused_with_its_cause(typed, refusal):
    with pytest.raises(RuleError, match=refusal):
        read("mtg-trios", typed)


def test_giants_play_until_one_game_is_won():
    assert read("two-headed-giant", "0-1-2")[1] == "Y"
    assert read("two-headed-giant", "0-0-1")[1] == "XY"
    for typed in ("2-0", "1-1"):
        with pytest.raises(RuleError, match="not possible"):
            read("two-headed-giant", typed)


@pytest.mark.parametrize(
    ("teams", "pods"),
    [(2, [2]), (4, [4]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3]), (14, [4, 4, 3, 3])],
)
def test_giants_draft_in_pods_of_three_or_four_teams_and_play_within_them(teams, pods):
    config = replace(
        PRESETS["two-headed-giant"].config, phase_settings=PRESETS["draft"].config.phase_settings
    )
    played = simulate_event(config, teams, seed=1)
    groups = groups_in(played, 1)
    assert list(map(len, groups)) == pods
    for round_ in played.rounds:
        assert len(round_.byes) == sum(size % 2 for size in pods)
        assert all(any(set(pod.players) <= set(group) for group in groups) for pod in round_.pods)
