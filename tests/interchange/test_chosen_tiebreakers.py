"""An event's own choice of tiebreakers, in logs, tables and other programs' files."""

import json
from dataclasses import replace

import pytest

from interchange import FORMATS, read_log, standings_table, write_log
from pairing import simulate_event
from rulebook.params import resolve
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from scoring import compute_standings, scoring_for
from tests.events import event, play
from tests.interchange.test_log_differences import said, scored

# A and B have 3 points and the same opponents. B won the larger share of its games.
DUELS = play(play(event("mtg", "ABCD", n_rounds=2), "AC 1-2", "BD 2-0"), "AD 2-1", "BC 1-2")
PODS = play(event("commander", "ABCD", n_rounds=1), "ABCD 1")
ANY_GAME = ["pokemon", "swu", "lorcana", "riftbound", "flesh-and-blood", "one-piece", "yugioh", "custom"]


def version(tournament):
    return json.loads(write_log(tournament))["podium"]["version"]


def in_full(config):
    scoring = resolve(scoring_for(config).params, config.scoring_params)
    return replace(
        config,
        scoring_params=scoring,
        game_params=resolve(ruleset_for(config).game_params, config.game_params),
    )


@pytest.mark.parametrize("preset", ANY_GAME)
def test_an_event_of_any_game_comes_back_whole_and_opens_elsewhere_as_magic(preset):
    played = simulate_event(replace(PRESETS[preset].config, n_rounds=3, top_cut=4), 9, 1)
    data = write_log(played)
    back = read_log(data)
    assert back.warnings == ()
    assert in_full(back.tournament.config) == in_full(played.config)
    assert compute_standings(back.tournament) == compute_standings(played)
    assert write_log(back.tournament) == data
    assert (json.loads(data)["config"]["ruleset"], version(played)) == ("Mtg1v1Ruleset", 3)
    assert not any("will not open" in line for line in said(played))


@pytest.mark.parametrize(
    ("tournament", "params", "stated", "warning"),
    [
        (DUELS, {"tiebreak_order": ["gw"]}, 3, "uses its own tiebreakers"),
        (DUELS, {"tiebreak_cap": "0.9"}, 3, "no cap"),
        (DUELS, {"dropped_cap": "3/4"}, 3, "no cap"),
        (DUELS, {"freeze_dropped": True}, 3, "does not freeze"),
        (DUELS, {"tiebreak_floor": "1/3"}, 1, "always 0.33"),
        (DUELS, {"tiebreak_order": ["omw", "gw", "ogw"]}, 1, None),
        (PODS, {"tiebreak_order": ["buchholz"]}, 3, "uses its own tiebreakers"),
        (PODS, {"tiebreakers": "opponent_win_rate", "tiebreak_floor": "0.25"}, 3, "TopDeck"),
        (PODS, {"tiebreakers": "opponent_win_rate"}, 1, "TopDeck"),
        (PODS, {"tiebreak_floor": "0.5", "tiebreak_cap": "0.6"}, 1, None),  # Nothing reads them.
    ],
)
def test_a_log_keeps_the_choice_and_says_who_would_rank_otherwise(tournament, params, stated, warning):
    chosen = scored(tournament, **params)
    assert read_log(write_log(chosen)).tournament.config.scoring_params.items() >= params.items()
    assert version(chosen) == stated
    assert warning in said(chosen)[0] if warning else said(chosen) == []


def test_the_warning_names_those_whom_edh_matchmaker_puts_in_another_order():
    assert said(scored(DUELS, tiebreak_order=["pml"]))[1:] == [
        "EDH_matchmaker has 2 players in another order: B, A. Podium has: A, B."
    ]


@pytest.mark.parametrize(
    ("tournament", "order", "headers"),
    [
        (PODS, ["beaten", "buchholz"], ["Beaten", "Buch."]),
        (DUELS, ["head_to_head_of_two", "head_to_head"], ["head_to_head_of_two", "head_to_head"]),
    ],
)
def test_a_table_has_a_column_for_each_chosen_tiebreaker(tournament, order, headers):
    chosen = scored(tournament, tiebreak_order=order)
    first, *_ = json.loads(standings_table(chosen, compute_standings(chosen), "json"))
    assert list(first)[-2:] == headers


@pytest.mark.parametrize("name", ["cjson", "nrtm", "mtgr"])
def test_a_file_with_no_place_for_the_choice_says_so_and_keeps_its_own_figures(name):
    usual = simulate_event(replace(PRESETS["netrunner"].config, n_rounds=3, top_cut=0), 8, 1)
    chosen, format_ = scored(usual, tiebreak_order=["buchholz"]), FORMATS[name]
    new = {str(line) for line in format_.losses(chosen)} - {str(line) for line in format_.losses(usual)}
    assert any(line.startswith("The chosen tiebreakers.") for line in new)
    assert not any("worth" in line for line in new)
    if key := {"cjson": "sos", "nrtm": "strengthOfSchedule"}.get(name):
        files = (json.loads(format_.export(each))["players"] for each in (usual, chosen))
        before, after = ({player["name"]: player[key] for player in players} for players in files)
        assert before == after
