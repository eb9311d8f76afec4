import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from interchange import read_log, write_log
from pairing import simulate_event
from pairing.options import pairing_options
from rulebook.config import SWISS
from rulebook.games import game_key, game_name
from rulebook.presets import PRESETS, below_minimum, suggested_length
from rulebook.rulesets.base import Length
from tournaments.events.configuration.changing import changed, with_typed_values
from tournaments.events.configuration.likeness import checked_against

MANUAL = Path(__file__).parents[2] / "docs" / "games.md"


def named(name, preset="custom"):
    return changed(PRESETS[preset].config, {"options.game_name": name})


@pytest.mark.parametrize(
    ("preset", "table"),
    [
        ("pokemon", "4-8:3/0 9-12:4/4 13-20:5/4 21-32:5/8 33-64:6/8 129-226:8/8 227-409:9/8 410-999:10/8"),
        ("swu", "3-4:2/0 5-8:3/0 9-16:4/4 17-32:5/8 33-64:6/8 65-128:7/8"),
        ("lorcana", "2-2:1/0 8-8:3/0 9-16:4/4 17-32:5/8 65-128:7/8 129-226:8/8 227-999:9/8"),
        ("flesh-and-blood", "4-8:3/0 9-16:5/4 17-32:5/8 129-224:8/8 225-384:9/8 385-736:10/8"),
        ("one-piece", "4-8:3/0 9-16:4/0 17-32:5/0 257-512:9/0"),
        ("yugioh", "4-8:3/0 9-16:4/4 17-32:5/4 33-64:6/8 129-256:8/8 257-512:9/8"),
        ("mtg", "9-16:5/4"),
    ],
)
def test_a_game_suggests_its_own_rounds_and_cut(preset, table):
    for row in table.split():
        fewest, most, rounds, cut = map(int, re.split(r"\D", row))
        assert {suggested_length(PRESETS[preset].config, n) for n in (fewest, most)} == {Length(rounds, cut)}


def test_pokemon_says_when_an_event_is_too_small():
    config = PRESETS["pokemon"].config
    assert "at least 4 players and 3 rounds" in str(below_minimum(config, 3))
    assert below_minimum(replace(config, n_rounds=2), 8)
    assert below_minimum(config, 4) is None


@pytest.mark.parametrize("cut", [2, 6, 8])
def test_a_cut_of_any_size_is_best_of_three_after_one_game_swiss(cut):
    config = changed(PRESETS["one-piece"].config, {"n_rounds": 2, "top_cut": cut})
    played = simulate_event(config, 9, seed=1)
    assert {len(pod.games) for round_ in played.swiss_rounds for pod in round_.pods} <= {1, 2}
    for pod in (pod for round_ in played.playoff_rounds for pod in round_.pods):
        assert sum(game.winners == pod.result for game in pod.games) == 2
    log = write_log(played)
    stages = json.loads(log)["config"]["playoff_rounds"].values()
    assert {stage["ruleset_params"]["games_to_win"] for stage in stages} == {2}
    again = read_log(log).tournament.config
    assert (again.match_defaults, again.playoff_rounds) == ({"games_to_win": 1}, {})


def test_one_stage_of_the_cut_keeps_its_own_length_through_a_log():
    values = {"n_rounds": 1, "top_cut": 4, "playoff_rounds.4.ruleset_params.games_to_win": 1}
    played = simulate_event(changed(PRESETS["one-piece"].config, values), 4, seed=1)
    config = read_log(write_log(played)).tournament.config
    assert [config.match_params(0, stage)["games_to_win"] for stage in (4, 2)] == [1, 2]


def test_a_cut_has_its_own_clock_which_one_stage_can_override():
    config = changed(PRESETS["one-piece"].config, {"top_cut": 4, "playoff_rounds.2.minutes": 0})
    config = read_log(write_log(simulate_event(config, 4, seed=1))).tournament.config
    assert [config.round_minutes(1, stage) for stage in (SWISS, 4, 2)] == [30, 60, 0]
    assert with_typed_values(config, {"cut_minutes": ""}).round_minutes(0, 4) == 30


def test_swu_pairs_the_last_round_by_standing_only_before_a_cut():
    config = PRESETS["swu"].config
    chosen = [pairing_options(replace(config, top_cut=cut))["last_round_by_standing"] for cut in (0, 4)]
    assert chosen == [False, True]


def test_games_are_told_apart_by_name_and_released_ones_by_ruleset():
    keys = [game_key(PRESETS[name].config) for name in ("mtg", "draft", "commander", "pokemon", "lorcana")]
    assert keys == ["Mtg1v1Ruleset", "Mtg1v1Ruleset", "CommanderRuleset", "pokemon", "lorcana"]
    assert game_key(named("Sea  SALT")) == game_key(named("sea salt", "custom-pods")) == "custom:sea salt"
    assert [game_key(named(name)) for name in ("disney lorcana", "pokemon")] == ["lorcana", "custom:pokemon"]


def test_a_typed_name_is_never_translated_or_formatted():
    assert game_name(named("100%(x)s")).render(lambda text: text.replace("100", "cien")) == "100%(x)s"
    assert game_name(PRESETS["mtg"].config).render(str.upper) == "MAGIC 1V1"


def test_a_game_of_ones_own_can_be_typed_into_pods():
    config = with_typed_values(named("Root"), {"pod_sizes": "5, 4", "ruleset": "AnyPodRuleset"})
    assert {len(pod.players) for pod in simulate_event(config, 9, seed=1).rounds[0].pods} == {4, 5}


def test_only_a_checked_presets_own_scoring_counts_as_checked():
    checked = {name for name, preset in PRESETS.items() if preset.checked_against}
    assert checked == {"cedh", "mtg", "mtg-melee", "mtg-trios", "netrunner", "pokemon", "swu"}
    assert all(checked_against(preset.config) == preset.checked_against for preset in PRESETS.values())
    swu = PRESETS["swu"].config
    assert checked_against(changed(swu, {"n_rounds": 9, "options.round_minutes": 25}))
    assert checked_against(changed(swu, {"game_params.no_winner": "either"}))
    assert not checked_against(changed(swu, {"scoring_params.win_points": 2}))
    assert not checked_against(named("Star Realms", "swu"))


def test_the_manual_says_of_every_preset_what_it_was_checked_against():
    rows = dict(re.findall(r"^\| `([\w-]+)` \|.*\| (No|Yes: .*) \|$", MANUAL.read_text("utf-8"), re.M))
    for name, preset in PRESETS.items():
        assert rows[name] == (f"Yes: {preset.checked_against}" if preset.checked_against else "No")
