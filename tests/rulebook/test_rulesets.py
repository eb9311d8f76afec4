from collections import Counter
from random import Random

import pytest

from rulebook.messages import RuleError
from rulebook.names import display_names, fold
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from rulebook.schedule import next_stage
from rulebook.snapshot import Player
from tests.events import event, letters, uids


def table(preset, names, stage=0):
    config = PRESETS[preset].config
    ruleset = ruleset_for(config)
    return config, ruleset, ruleset.match(config, 1, stage, uids(names))


@pytest.mark.parametrize(("typed", "result"), [("2", "B"), ("D", "ABCD"), ("4, 1", "AD"), ("134", "ACD")])
def test_a_pods_shorthand_names_seats(typed, result):
    _, ruleset, match = table("commander", "ABCD")
    assert letters(ruleset.result(match.players, ruleset.parse_report(match, typed))) == result


@pytest.mark.parametrize(
    ("preset", "names", "typed"),
    [
        ("commander", "ABC", "4"),
        ("commander", "ABC", "11"),
        ("mtg", "AB", "2"),
        ("mtg", "AB", "30"),
        ("mtg", "AB", "00"),
    ],
)
def test_a_result_that_cannot_happen_is_refused(preset, names, typed):
    _, ruleset, match = table(preset, names)
    with pytest.raises(RuleError):
        ruleset.check_report(match, ruleset.parse_report(match, typed))


@pytest.mark.parametrize(("preset", "names"), [("commander", "ABCDEF"), ("mtg", "AB")])
@pytest.mark.parametrize("stage", [0, 4])
def test_every_button_is_a_valid_result_for_the_player_it_names(preset, names, stage):
    _, ruleset, match = table(preset, names, stage)
    for quick in ruleset.quick_reports(match):
        games = ruleset.parse_report(match, quick.shorthand)
        ruleset.check_report(match, games)
        assert ruleset.result(match.players, games) == ((quick.winner,) if quick.winner else match.players)


@pytest.mark.parametrize(
    ("preset", "names", "rates"),
    [("commander", "ABCD", [0.247, 0.1928, 0.1672, 0.1458, 0.2472]), ("mtg", "AB", [0.45, 0.45, 0.1])],
)
def test_simulated_results_follow_the_seat_and_draw_rates(preset, names, rates):
    config, ruleset, match = table(preset, names)
    random = Random(1)
    seen = Counter(
        letters(ruleset.result(match.players, ruleset.simulate_games(config, match, random)))
        for _ in range(5000)
    )
    assert [seen[ending] / 5000 for ending in (*names, names)] == pytest.approx(rates, abs=0.02)


@pytest.mark.parametrize(
    ("preset", "players", "rounds", "cut"),
    [
        ("mtg", 8, 0, 8),
        ("mtg", 9, 5, 4),
        ("mtg", 226, 8, 8),
        ("mtg", 410, 10, 8),
        ("cedh", 16, 3, 4),
        ("cedh", 35, 5, 10),
    ],
)
def test_the_suggested_length_follows_the_field(preset, players, rounds, cut):
    length = ruleset_for(PRESETS[preset].config).suggested_length(players)
    assert (length.rounds, length.cut) == (rounds, cut)


def test_stages_follow_the_swiss_rounds_until_the_final():
    config, played = event("commander", "", n_rounds=2, top_cut=40).config, []
    while (stage := next_stage(config, played)) is not None:
        played.append(stage)
    assert played == [0, 0, 40, 16, 4]


def test_names_are_searched_without_case_or_accents():
    assert fold(" ZOË  Sørensen-Łuk ") == "zoe sorensen-luk"


def test_namesakes_are_told_apart_even_when_their_uids_begin_alike():
    players = [
        Player("aaaa-1", "Al"),
        Player("aaaa-2", "Al"),
        Player("bbbb-1", "Al"),
        Player("c", "Al", label="Jr"),
    ]
    assert list(display_names(players).values()) == ["Al #aaaa-1", "Al #aaaa-2", "Al #bbbb", "Al (Jr)"]
