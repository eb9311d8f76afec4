import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from interchange import FORMATS
from podium.cli import main
from tests.events import event, play, uid, with_players


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Holds one.json, where A beats B, and two.json, a week later, where B beats A."""
    monkeypatch.chdir(tmp_path)
    save("one.json", duel("2-0"), date="2026-01-02")
    save("two.json", duel("0-2"), date="2026-01-09")


def duel(score, preset="mtg", **names):
    tournament = play(event(preset, "AB"), f"AB {score}")
    for letter, name in names.items():
        tournament = with_players(tournament, letter, name=name)
    return tournament


def save(path, tournament, format_="log", **changes):
    Path(path).write_bytes(FORMATS[format_].export(replace(tournament, **{"uid": uid(path[1]), **changes})))


def season(line):
    return CliRunner().invoke(main, f"season {line}", catch_exceptions=False)


def column(key, line):
    rows = map(json.loads, season(f"{line} --format jsonl").stdout.splitlines())
    return {row["name"]: row[key] for row in rows}


def test_the_three_formats_hold_the_same_table():
    assert season("one.json").output.splitlines() == [
        "rank | name | points | events | rating | events_won",
        "---- | ---- | ------ | ------ | ------ | ----------",
        "1    | A    | 3      | 1      | 1533   | 1         ",
        "2    | B    | 0      | 1      | 1473   | 0         ",
    ]
    assert season("one.json --format csv --set minimum_events=2").output.splitlines()[:2] == [
        "rank,name,points,events,rating,events_won,qualified",
        "1,A,3,1,1533,1,no",
    ]
    assert json.loads(season("one.json --format jsonl").output.splitlines()[0]) == {
        "rank": 1,
        "name": "A",
        "points": 3,
        "events": 1,
        "rating": pytest.approx(1533, abs=0.5),
        "events_won": 1,
        "qualified": True,
    }


def test_settings_change_the_preset():
    line = "one.json --set place_points=10,6,4 --set match_points_factor=0.5"
    assert column("points", line) == {"A": 11.5, "B": 6}
    assert column("points", "one.json --preset pokemon-cup --set attendance_points=1") == {"A": 51, "B": 1}


@pytest.mark.parametrize("setting", ["bset=3", "best=many", "best", "match_points_factor=nan"])
def test_a_bad_setting_is_one_line_that_names_it(setting):
    result = season(f"one.json --set {setting}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert setting.partition("=")[0] in result.stderr


def test_people_are_matched_whatever_the_case_and_spacing_but_accents_count():
    save("one.json", duel("2-0", A="Ada Byron", B="Jose"), date="2026-01-02")
    save("two.json", duel("2-0", A=" ADA  byron", B="José"), date="2026-01-09")
    assert column("events", "two.json one.json") == {"Ada Byron": 2, "Jose": 1, "José": 1}


def test_events_go_by_date_and_then_as_given():
    by_date = column("rating", "two.json one.json")
    assert by_date == column("rating", "one.json two.json")
    assert by_date["B"] > by_date["A"]  # The later win weighs more.
    for date in (None, "2026-01-09"):
        save("one.json", duel("2-0"), date=date)
        assert column("rating", "one.json two.json") == by_date
        assert column("rating", "two.json one.json") == {"A": by_date["B"], "B": by_date["A"]}


def test_namesakes_in_one_event_stay_two_people():
    save("one.json", duel("2-0", A="Alex", B="alex"))
    assert column("points", "one.json") == {"Alex": 3, "alex #2": 0}
    assert "one.json: Another player is also named" in season("one.json").stderr


def test_nameless_entries_are_not_matched_across_files():
    for path in ("one.json", "two.json"):
        save(path, duel("2-0", B=""))
    people = {"A": 2, "Unknown player (one.json)": 1, "Unknown player (two.json)": 1}
    assert column("events", "one.json two.json") == people


def test_an_event_given_twice_counts_once():
    Path("copy.json").write_bytes(Path("one.json").read_bytes())
    assert column("events", "one.json copy.json one.json") == {"A": 1, "B": 1}
    assert "copy.json: Left out, as it is the same event as one.json" in season("one.json copy.json").stderr


def test_different_events_with_one_id_both_count():
    save("two.json", duel("0-2"), uid=uid("n"))
    assert column("points", "one.json two.json") == {"A": 3, "B": 3}
    assert "Both count" in season("one.json two.json").stderr


def test_formats_and_games_mix_and_the_most_played_game_gives_the_rating():
    save("runs.json", play(duel("0-6", "netrunner"), "AB 0-6"), "nrtm")
    assert column("points", "one.json runs.json") == {"B": 12, "A": 3}
    assert column("rating", "runs.json one.json") == column("rating", "runs.json")
    assert "several games" in season("one.json runs.json").stderr


def test_unplayed_and_unfinished_events_are_pointed_out():
    save("empty.json", event("mtg", "AB"))
    save("going.json", play(duel("2-0"), "AB"))
    assert column("events", "empty.json going.json") == {"A": 1, "B": 1}
    assert season("empty.json going.json").stderr.splitlines() == [
        "Warning: empty.json: Left out, as nobody has played in it.",
        "Warning: going.json: It counts as it stands. Number of tables with no result: 1.",
    ]


def test_every_bad_file_is_named_and_no_table_is_printed():
    Path("broken.json").write_text("{")
    result = season("broken.json one.json missing.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["broken.json", "missing.json"]


def test_a_name_is_no_formula_in_csv():
    save("one.json", duel("2-0", A="=1+1"))
    assert "\n1,'=1+1,3," in season("one.json --format csv").stdout


def test_params_lists_the_seasons_settings_and_presets():
    catalog = json.loads(CliRunner().invoke(main, "params").stdout)
    assert {param["name"]: param["default"] for param in catalog["season_params"]}["place_points"] == []
    assert {preset["name"]: preset["rules"]["best"] for preset in catalog["season_presets"]}[
        "pokemon-cup"
    ] == 4


def test_an_unknown_scoring_is_not_answered_with_a_setting_that_a_season_lacks():
    save("odd.json", play(event("mtg", "AB", scoring_logic="ScoringUnknown"), "AB 2-0"))
    result = season("one.json odd.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Error: odd.json: Podium does not know the scoring" in result.stderr
    assert "--set" not in result.stderr
