import json
from dataclasses import fields, replace

import pytest

from interchange import read_log, write_log
from interchange.log import own_key
from rulebook.config import RoundSettings
from rulebook.snapshot import Game, Player, Pod, Round, Status, Tournament
from tests.events import event, letters, play, uid, uids, with_players
from tests.interchange.logs import at, changed, foreign_log, read, written

SWISS = play(event("commander", "ABCDEFGH"), "ABCD 1", "EFGH 1")


def reread(tournament):
    return read_log(write_log(tournament)).tournament


@pytest.mark.parametrize(
    ("kind", "standard", "own"),
    [
        # Only one division's view has the last two.
        (Tournament, "uid config players rounds created_at updated_at division swiss_length", own_key.EVENT),
        (Player, "uid name decklist status", {**own_key.PLAYER, **own_key.SEED, **own_key.team(set())}),
        # The reader works `unfilled` out from the seats.
        (Round, "uid number stage logic pods byes game_losses dropped disabled seed unfilled", own_key.ROUND),
        (Pod, "uid table cap players games result", own_key.POD),
        # A team match's seats are written together, by `seat_matches`.
        (Game, "winners scores team_seat score", own_key.GAME),
        (RoundSettings, "logic params ruleset_params", own_key.ROUND_SETTINGS),
    ],
)
def test_every_field_of_the_snapshot_has_a_place_in_the_file(kind, standard, own):
    assert {field.name for field in fields(kind)} == {*standard.split(), *own, "extra"}


def test_every_scoring_and_game_parameter_is_explicit():
    config = written(read(foreign_log()).tournament)["config"]
    assert (config["ruleset"], config["scoring_logic"]) == ("CommanderRuleset", "ScoringDefault")
    assert config["scoring_params"].items() >= {"win_points": 7, "bye_points": 7, "draw_points": 1}.items()
    assert config["global_wr_seats"] == [0.247, 0.1928, 0.1672, 0.1458]


def test_text_is_escaped_to_ascii():
    assert rb'"Zo\u00eb"' in write_log(with_players(SWISS, "A", name="Zoë"))


@pytest.mark.parametrize(
    "path",
    [
        (),
        ("generator",),
        ("config",),
        ("config", "scoring_params"),
        ("config", "standings_export"),
        ("config", "pairing_rounds", 0),
        ("config", "pairing_rounds", 0, "params"),
        ("config", "playoff_rounds", "4"),
        ("players", 0),
        ("rounds", 0),
        ("rounds", 0, "pods", 0),
        ("rounds", 0, "pods", 0, "games", 0),
        ("podium",),
        ("podium", "options"),
        ("podium", "players", uid("A")),
    ],
)
@pytest.mark.parametrize("value", [None, {"deep": [1, {"er": {}}]}])
def test_an_unknown_key_survives_where_it_stood(path, value):
    log = foreign_log(scoring_params={}, pairing_rounds=[{"params": {}}], playoff_rounds={"4": {}})
    log["podium"] = {"version": 1, "options": {}, "players": {uid("A"): {"label": "Sr"}}}
    exported = written(read(changed(log, (*path, "unknown"), value)).tournament)
    assert at(exported, path)["unknown"] == value


def test_the_program_that_wrote_the_file_is_remembered():
    generator = {"name": "Elsewhere", "version": "4.1"}
    exported = written(reread(read(foreign_log() | {"generator": generator}).tournament))
    assert (exported["generator"], exported["podium"]["source"]) == ({"name": "Podium"}, generator)


def test_another_games_settings_survive():
    config = written(read(foreign_log(match_draw_rate=0.2)).tournament)["config"]
    assert config["match_draw_rate"] == 0.2


def test_another_programs_podium_key_is_kept_inside_ours():
    exported = written(reread(read(foreign_log() | {"podium": ["A", "B", "C"]}).tournament))
    assert exported["podium"]["displaced"] == ["A", "B", "C"]


def test_a_result_without_games_is_written_without_games():
    log = changed(foreign_log(), ("rounds", 0, "pods", 0, "games"), [])
    assert "games" not in written(read(log).tournament)["rounds"][0]["pods"][0]


def test_the_last_rounds_lists_follow_the_players_status():
    tournament = replace(SWISS, rounds=(replace(SWISS.rounds[0], dropped=uids("H"), disabled=uids("G")),))
    for name, status in zip("ABC", (Status.DROPPED, Status.DISQUALIFIED, Status.BENCHED), strict=True):
        tournament = with_players(tournament, name, status=status)
    last = written(tournament)["rounds"][-1]
    assert (letters(last["dropped"]), letters(last["disabled"])) == ("AB", "C")
    assert (reread(tournament).players, reread(tournament).rounds) == (tournament.players, tournament.rounds)


def test_an_early_cut_writes_the_swiss_rounds_that_were_played():
    tournament = play(SWISS, "AEBF", stage=4)
    assert (written(tournament)["config"]["n_rounds"], reread(tournament).config.n_rounds) == (1, 3)


def test_defaults_are_spelled_out_for_others_and_come_back_as_defaults():
    final = {2: RoundSettings(ruleset_params={"games_to_win": 3})}
    tournament = event(
        "mtg", "AB", n_rounds=2, top_cut=4, match_defaults={"games_to_win": 1}, playoff_rounds=final
    )
    config = written(tournament)["config"]
    rounds = [*config["pairing_rounds"], config["playoff_rounds"]["4"], config["playoff_rounds"]["2"]]
    assert [entry["ruleset_params"]["games_to_win"] for entry in rounds] == [1, 1, 1, 3]
    back = reread(tournament).config
    assert (back.match_defaults, back.pairing_rounds, back.playoff_rounds) == ({"games_to_win": 1}, (), final)


def test_another_games_match_default_is_not_spelled_out():
    tournament = event("commander", "ABCD", match_defaults={"games_to_win": 1})
    assert "games_to_win" not in json.dumps(written(tournament)["config"])
    assert reread(tournament).config.match_defaults == {"games_to_win": 1}


def test_round_parameters_edited_elsewhere_win_over_our_defaults():
    log = written(SWISS)
    log["config"]["pairing_rounds"][1]["params"] = {"small_pod_penalty": 50}
    log["config"]["pairing_rounds"][2]["params"] = {}
    config = read(log).tournament.config
    assert [config.pairing_params(number).get("small_pod_penalty") for number in (1, 2, 3)] == [1, 50, None]


def test_a_status_edited_elsewhere_wins_over_our_key():
    log = written(with_players(SWISS, "A", status=Status.DISQUALIFIED))
    log["rounds"][0]["dropped"] = uids("B")
    assert [player.status for player in read(log).tournament.players[:2]] == [Status.ACTIVE, Status.DROPPED]


def test_a_bye_given_elsewhere_ends_sitting_out():
    tournament = play(event("commander", "ABCDE"), "ABCD")
    log = written(replace(tournament, rounds=(replace(tournament.rounds[0], sitting_out=uids("E")),)))
    assert read(changed(log, ("rounds", 0, "byes"), uids("E"))).tournament.rounds[0].sitting_out == ()


def test_seeds_lapse_when_the_playoff_was_removed_elsewhere():
    log = written(replace(play(SWISS, "AEBF", stage=4), seeds=uids("AEBF")))
    log["rounds"].pop()
    assert read(log).tournament.seeds == ()


def test_a_public_export_leaves_out_what_only_staff_may_see():
    private = {"tags": ("SECRET",), "decklist": "SECRET", "pinned_table": 98765, "extra": {"email": "SECRET"}}
    tournament = with_players(SWISS, "A", label="Sr", **private)
    tournament = replace(tournament, extra={"podium": {"notes": "SECRET"}})
    full, public = write_log(tournament), write_log(tournament, public=True)
    assert (full.count(b"SECRET"), full.count(b"98765")) == (4, 1)
    assert (public.count(b"SECRET"), public.count(b"98765")) == (0, 0)
    assert read_log(public).tournament.players[0] == Player(uid("A"), "A", label="Sr")
