import json

import pytest

from interchange import read_log
from rulebook.config import RoundSettings
from rulebook.snapshot import Game, Status
from tests.events import letters, uid, uids
from tests.interchange.logs import changed, foreign_log, read

POD = ("rounds", 0, "pods", 0)


def first_pod(imported):
    return imported.tournament.rounds[0].pods[0]


def only_warning(imported):
    (warning,) = imported.warnings
    return str(warning)


def with_status(tournament, status):
    return letters(player.uid for player in tournament.players if player.status is status)


@pytest.mark.parametrize("version", [None, "1.0", "1.1", "1.2", "1.3", "1.4"])
def test_known_versions_load_without_a_warning(version):
    assert read(foreign_log() | {"format_version": version}).warnings == ()


def test_an_unknown_version_loads_with_a_warning():
    assert '"2.0"' in only_warning(read(foreign_log() | {"format_version": "2.0"}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(encoding):
    log = changed(foreign_log(), ("players", 0, "name"), "Zoë 山田")
    text = json.dumps(log, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert read_log(text.encode(encoding)) == read(log)


def test_flat_scoring_keys_become_scoring_params():
    config = read(foreign_log(win_points=5, wager_percent=0.1)).tournament.config
    assert (config.scoring_params, config.extra) == ({"win_points": 5, "wager_percent": 0.1}, {})


def test_empty_scoring_params_hide_the_flat_keys():
    config = read(foreign_log(win_points=5, scoring_params={})).tournament.config
    assert (config.scoring_params, config.extra) == ({}, {"win_points": 5})


def test_an_absent_scoring_is_the_default_even_in_1v1():
    assert read(foreign_log(ruleset="Mtg1v1Ruleset")).tournament.config.scoring_logic == "ScoringDefault"


@pytest.mark.parametrize(
    ("config", "logic"),
    [
        ({"snake_pods": True}, None),
        ({"snake_pods": False}, "PairingDefault"),
        ({"snake_pods": False, "pairing_rounds": [{}, {"logic": "PairingRandom"}]}, "PairingRandom"),
        ({"snake_pods": False, "ruleset": "Mtg1v1Ruleset"}, None),
    ],
)
def test_snake_pods_off_replaces_only_the_default_snake(config, logic):
    assert read(foreign_log(**config)).tournament.config.round_settings(2) == RoundSettings(logic)


@pytest.mark.parametrize("allow_bye", [True, False])
def test_a_foreign_log_that_allows_byes_starts_on_byes_first(allow_bye):
    assert read(foreign_log(allow_bye=allow_bye)).tournament.config.option("byes_first") is allow_bye


def test_a_game_may_be_a_bare_list_of_winners():
    assert first_pod(read(changed(foreign_log(), (*POD, "games"), [[uid("A")]]))).games == (Game(uids("A")),)


@pytest.mark.parametrize("games", [None, []])
def test_the_result_stands_without_games(games):
    imported = read(changed(foreign_log(), (*POD, "games"), games))
    assert (first_pod(imported).result, imported.warnings) == (uids("A"), ())


@pytest.mark.parametrize("result", ["B", ""])
def test_games_stand_against_the_result_with_a_warning(result):
    imported = read(changed(foreign_log(), (*POD, "result"), uids(result)))
    assert first_pod(imported).result == uids("A")
    assert only_warning(imported).startswith("rounds[0].pods[0].result: this contradicts")


def test_a_report_is_not_held_to_games_to_win():
    log = changed(foreign_log(ruleset="Mtg1v1Ruleset"), (*POD, "games"), [{"winners": uids("A")}] * 3)
    changed(log, (*POD, "players"), uids("AB"))
    assert len(first_pod(read(log)).games) == 3


def test_an_unknown_game_and_scoring_keep_their_results_and_warn():
    imported = read(foreign_log(ruleset="CarcassonneRuleset", scoring_logic="ScoringCarcassonne"))
    assert first_pod(imported).result == uids("A")
    assert [warning.params["name"] for warning in imported.warnings] == [
        "CarcassonneRuleset",
        "ScoringCarcassonne",
    ]


def test_a_cut_that_the_game_lacks_loads_with_a_warning():
    assert "no top 8" in only_warning(read(foreign_log(top_cut=8)))


def test_a_uid_missing_from_the_players_becomes_one_placeholder():
    log = foreign_log()
    del log["players"][0]
    imported = read(log)
    assert imported.tournament.players_by_uid[uid("A")].name == "Unknown player"
    assert only_warning(imported).startswith("rounds[0].pods[0].players[0]: ")


def test_warnings_of_one_kind_are_counted_after_the_first_ten():
    imported = read(changed(foreign_log(), ("rounds", 0, "dropped"), uids("IJKLMNOPQRSTU")))
    assert len(imported.warnings) == 11
    assert str(imported.warnings[-1]) == "Further warnings like these: 3."


def test_a_uid_matches_in_either_case_and_keeps_the_rosters_spelling():
    log = changed(foreign_log(), ("players", 7, "uid"), uid("J").upper())
    imported = read(changed(log, ("rounds", 0, "byes"), [uid("J")]))
    assert (imported.tournament.rounds[0].byes, imported.warnings) == ((uid("J").upper(),), ())


@pytest.mark.parametrize("tables", [(7, 7), (0, 1), (-1, 5)])
def test_tables_that_repeat_or_are_not_positive_are_renumbered(tables):
    log = foreign_log()
    for pod, table in zip(log["rounds"][0]["pods"], tables, strict=True):
        pod["table"] = table
    imported = read(log)
    assert [pod.table for pod in imported.tournament.rounds[0].pods] == [1, 2]
    assert "renumbered" in only_warning(imported)


@pytest.mark.parametrize(("key", "value"), [("seq", 1), ("tour", uid("Z"))])
def test_a_round_is_placed_by_where_it_stands_in_the_file(key, value):
    imported = read(changed(foreign_log(), ("rounds", 0, key), value))
    assert imported.tournament == read(foreign_log()).tournament
    assert only_warning(imported).startswith(f"rounds[0].{key}: ")


def test_status_comes_from_the_last_round_and_a_dropped_winner_keeps_the_win():
    log = foreign_log()
    log["rounds"][0] |= {"dropped": uids("AB"), "disabled": uids("BC")}
    imported = read(log)
    assert with_status(imported.tournament, Status.DROPPED) == "AB"
    assert with_status(imported.tournament, Status.BENCHED) == "C"
    assert first_pod(imported).result == uids("A")


def test_missing_the_cut_is_not_being_benched():
    log = changed(foreign_log(), ("rounds", 0, "disabled"), uids("C"))
    final = {"uid": uid("Z"), "seq": 1, "stage": 4, "disabled": uids("BCDG"), "byes": [], "pods": []}
    log["rounds"].append(log["rounds"][0] | final)
    assert with_status(read(log).tournament, Status.BENCHED) == "C"


@pytest.mark.parametrize("time", ["2026-08-21T10:00:00Z", "2026-08-21T12:00:00+02:00", "2026-08-21 10:00"])
def test_times_are_read_as_utc(time):
    assert read(foreign_log() | {"created_at": time}).tournament.created_at == "2026-08-21T10:00:00+00:00"


def test_a_whole_number_may_be_written_with_a_point():
    config = read(foreign_log(n_rounds=4.0, scoring_params={"win_points": 5.0})).tournament.config
    assert repr((config.n_rounds, config.scoring_params["win_points"])) == "(4, 5)"
