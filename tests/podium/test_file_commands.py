import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from interchange import read_log, write_log
from podium.cli import main
from rulebook.presets import PRESETS
from tests.events import event, letters, play, uid
from tests.interchange.logs import foreign_log
from tests.interchange.netrunner_files import golden


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Holds duel.json, with one round of its two played, and broken.json."""
    monkeypatch.chdir(tmp_path)
    duel = play(event("mtg", "ABCD", n_rounds=2, top_cut=2), "AB 2-0", "CD 2-1")
    Path("duel.json").write_bytes(write_log(duel))
    Path("broken.json").write_text('{"config": {}}')


def podium(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


def rows(line):
    return [json.loads(row) for row in podium(f"standings {line} --format jsonl").stdout.splitlines()]


def saved(path):
    return read_log(Path(path).read_bytes()).tournament


def test_only_convert_says_what_edh_matchmaker_will_rank_differently():
    assert podium("simulate --preset cedh --players 8 --seed 1 -o pods.json").stderr == ""
    assert podium("convert duel.json out.json").stderr == ""
    said = podium("convert pods.json out.json").stderr
    assert said.startswith("Warning: out.json: EDH_matchmaker does not have the TopDeck-style tiebreaker.")


def test_standings_are_a_plain_table_by_default():
    header, _, first, *_ = podium("standings duel.json").stdout.split("\n")
    assert header == "# | name | pts | record | OMW    | GW     | OGW   "
    assert first == "1 | A    | 3   | W      | 0.3300 | 1.0000 | 0.3300"


def test_jsonl_rows_name_their_file_and_keep_full_precision():
    second = rows("duel.json")[1]
    assert (
        second.items() >= {"file": "duel.json", "rank": 2, "uid": uid("C"), "points": 3, "gw": 2 / 3}.items()
    )


def test_standings_as_of_an_earlier_round():
    assert {row["points"] for row in rows("duel.json --round 0")} == {0}


def test_settings_apply_in_any_order():
    first = rows("duel.json --set wager_percent=0.5 --set scoring_logic=ScoringHareruya")[0]
    assert first["points"] == 1500


def test_an_unknown_scoring_says_how_to_choose_another():
    Path("other.json").write_text(json.dumps(foreign_log(scoring_logic="ScoringCarcassonne")))
    assert "--set scoring_logic=NAME" in podium("standings other.json").stderr
    assert rows("other.json --set scoring_logic=ScoringDefault")[0]["points"] == 7


@pytest.mark.parametrize("command", ["standings", "validate"])
def test_one_bad_file_does_not_hide_the_others(command):
    result = podium(f"{command} broken.json duel.json absent.json")
    assert result.exit_code == 1
    assert "duel.json" in result.stdout
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["broken.json", "absent.json"]


def test_warnings_go_to_stderr_and_do_not_fail_the_command():
    Path("new.json").write_text(json.dumps(foreign_log() | {"format_version": "9"}))
    result = podium("validate new.json")
    assert (result.exit_code, result.stdout) == (0, "new.json: valid; players: 8, rounds: 1\n")
    assert result.stderr.startswith("Warning: new.json: format_version: ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("validate broken.json", "broken.json: uid: this required key is missing."),
        ("standings duel.json --round 5", "There is no round 5"),
        ("standings duel.json --set wins=5", "no setting “wins”"),
        ("standings duel.json --set win_points", "--set takes PARAM=VALUE"),
        ("standings duel.json --set 'win_points=1\n2'", "win_points must be a whole number"),
        ("pair broken.json -o duel.json", "broken.json: uid"),
        ("convert duel.json duel.cjson", "only for Netrunner events"),
        ("convert duel.json nowhere/out.json", "nowhere/out.json: No such file or directory."),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(line, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = podium(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("line", ["standings", "simulate --players 8 -o out.json", "pair duel.json --seed x"])
def test_a_mistyped_command_gets_one_line_that_points_to_the_help(line):
    result = podium(line)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"{line.split()[0]} --help" in result.stderr


def test_pair_adds_the_next_round_and_the_seed_repeats_it():
    podium("pair duel.json --seed 7 -o copy.json")
    podium("pair duel.json --seed 7 -o duel.json")
    assert Path("copy.json").read_bytes() == Path("duel.json").read_bytes()
    assert [sorted(letters(pod.players)) for pod in saved("duel.json").rounds[1].pods] == [
        ["A", "C"],
        ["B", "D"],
    ]


def test_pair_goes_on_to_the_playoff():
    Path("duel.json").write_bytes(write_log(play(saved("duel.json"), "AC 2-0", "BD 1-1")))
    assert "Final" in podium("pair duel.json -o duel.json").stdout
    assert letters(saved("duel.json").rounds[2].pods[0].players) == "AC"


def test_pair_waits_for_outstanding_results():
    podium("pair duel.json -o duel.json")
    assert podium("pair duel.json -o next.json").exit_code == 1
    assert not Path("next.json").exists()


@pytest.mark.parametrize("preset", PRESETS)
def test_simulate_writes_the_same_bytes_for_the_same_seed(preset):
    for seed, name in ((1, "a"), (1, "b"), (2, "c")):
        podium(f"simulate --preset {preset} --players 9 --rounds 2 --seed {seed} -o {name}")
    assert Path("a").read_bytes() == Path("b").read_bytes() != Path("c").read_bytes()
    assert len(saved("a").swiss_rounds) == 2


@pytest.mark.parametrize(("swiss", "cut"), [(48, 4), (50, 0)])
def test_simulate_plays_the_suggested_cut_only_where_it_fits(swiss, cut):
    run = podium(f"simulate --preset mtg --players 9 --rounds {swiss} --seed 1 -o out.json")

    assert ("top 4 can follow at most 48 Swiss rounds" in run.stderr) == (not cut)
    played = saved("out.json")
    assert (len(played.rounds), played.config.top_cut) == (50, cut)


def test_simulate_plays_the_suggested_length():
    podium("simulate --preset mtg --players 9 --seed 1 -o out.json")
    assert [round_.stage for round_ in saved("out.json").rounds] == [0, 0, 0, 0, 0, 4, 2]


def test_convert_writes_an_old_log_as_version_1_2():
    Path("old.json").write_text(json.dumps(foreign_log(win_points=5) | {"format_version": "1.0"}))
    podium("convert old.json new.json --to log")
    new = json.loads(Path("new.json").read_bytes())
    assert (new["format_version"], new["config"]["scoring_params"]["win_points"]) == ("1.2", 5)


@pytest.mark.parametrize(
    ("target", "key"),
    [("out.cjson", "meta"), ("out.nrtm.json", "cutToTop"), ("out.json --to nrtm", "cutToTop")],
)
def test_convert_goes_by_the_ending_or_the_option_and_warns_of_losses(target, key):
    Path("run.json").write_bytes(write_log(play(event("netrunner", "ABCD"), "AB 6-0", "CD 4-1")))
    name = target.split()[0]
    assert f"Warning: {name}: Not kept: The settings" in podium(f"convert run.json {target}").stderr
    assert key in json.loads(Path(name).read_bytes())
    rows = map(json.loads, podium(f"standings {name} --format jsonl").stdout.splitlines())
    assert [(row["name"], row["points"]) for row in rows] == [("A", 6), ("C", 4), ("D", 1), ("B", 0)]
    assert "valid" in podium(f"validate {name}").stdout


def test_pair_reads_one_format_and_writes_another():
    Path("run.cjson").write_text(json.dumps(golden({"A": 6, "B": 0, "C": 6}, ["AB 6 0"])))
    podium("pair run.cjson -o next.json")
    assert len(saved("next.json").rounds) == 2


def test_a_list_of_players_becomes_an_event_with_the_preset_and_choices_given():
    Path("list.txt").write_text("Lovelace, Ada\nBabbage, Charles\n")
    assert "--preset NAME" in podium("convert list.txt out.json").stderr
    podium("convert list.txt out.json --preset netrunner --choice commas=last_first")
    assert [player.name for player in saved("out.json").players] == ["Ada Lovelace", "Charles Babbage"]
    assert saved("out.json").config.ruleset == "NetrunnerRuleset"


def test_tiebreakers_can_be_set_to_simulate_to_convert_and_to_rank():
    podium("simulate --preset mtg --players 8 --seed 1 --set tiebreak_order=buchholz,gw -o own.json")
    assert list(rows("own.json")[0])[5:7] == ["buchholz", "gw"]
    assert list(rows("own.json --set tiebreak_order=")[0])[5:8] == ["omw", "gw", "ogw"]
    warned = podium("convert duel.json out.json --set tiebreak_order=owp --set dropped_cap=3/4").stderr
    assert "uses its own tiebreakers" in warned
    assert saved("out.json").config.scoring_params["dropped_cap"] == "3/4"
    assert "below the floor of 0.33" in podium("standings duel.json --set tiebreak_cap=0.1").stderr
    assert "buchholz" in [each["key"] for each in json.loads(podium("params").stdout)["tiebreakers"]]


def test_params_prints_the_catalog():
    catalog = json.loads(podium("params").stdout)
    assert list(catalog)[:5] == ["rulesets", "scorings", "pairings", "presets", "options"]
    (duels,) = (scoring for scoring in catalog["scorings"] if scoring["name"] == "Scoring1v1")
    assert {param["name"]: param["default"] for param in duels["params"]}["tiebreak_floor"] == "0.33"


def test_the_servers_commands_are_registered():
    assert {"serve", "token"} <= main.commands.keys()


def test_file_commands_import_neither_django_nor_celery():
    script = """
import runpy, sys
sys.modules.update(django=None, celery=None)  # Importing either now fails.
for line in sys.argv[1:]:
    sys.argv = ["podium", *line.split()]
    try:
        runpy.run_module("podium", run_name="__main__")
    except SystemExit as end:
        assert not end.code, line
"""
    lines = [
        "standings duel.json",
        "pair duel.json -o paired.json",
        "simulate --preset commander --players 8 -o simulated.json",
        "convert simulated.json converted.json",
        "params",
        "season duel.json",
        "validate paired.json converted.json",
    ]
    result = subprocess.run(
        [sys.executable, "-c", script, *lines], capture_output=True, text=True, check=False
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "converted.json: valid" in result.stdout


@pytest.mark.parametrize(
    ("options", "rounds", "finished", "warning"),
    [
        ("", 5, True, ""),
        ("--rounds 5 --set top_cut=2", 6, True, ""),
        ("--rounds 2", 2, False, "stops after 2"),
        ("--rounds 9", 5, True, "all of them are played"),
        ("--set double=true", 10, True, ""),
    ],
)
def test_a_simulated_round_robin_takes_the_rounds_that_its_field_needs(options, rounds, finished, warning):
    run = podium(f"simulate --preset round-robin --players 5 --seed 1 -o out.json {options}")
    assert (len(saved("out.json").rounds), saved("out.json").finished) == (rounds, finished)
    assert warning in run.stderr if warning else not run.stderr


def test_phases_can_be_simulated_for_a_field_that_would_otherwise_go_straight_to_a_playoff():
    podium("simulate --preset mtg --players 8 --set phases.2.format=draft --seed 1 -o out.json")
    assert len(saved("out.json").swiss_rounds) == 8
