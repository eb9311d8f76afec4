import json

import pytest

from interchange import read_log
from rulebook.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_PLAYERS
from rulebook.messages import RuleError
from tests.events import uid, uids
from tests.interchange.logs import changed, foreign_log, pod, read

POD = ("rounds", 0, "pods", 1)


def refusal(data):
    with pytest.raises(RuleError) as caught:
        read_log(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(caught.value)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("uid",), "7", "uid: expected a UID"),
        (("uid",), uid("A") + "\n", "uid: expected a UID"),
        (("created_at",), "yesterday", "created_at: expected a time"),
        (("updated_at",), "0001-01-01T00:00:00+05:00", "updated_at: expected a time"),
        (("players", 1, "uid"), uid("A"), f"players[1].uid: the UID {uid('A')} is used twice"),
        (("players", 1, "name"), "x" * 201, "players[1].name: this text has 201 characters"),
        (("players", 1, "name"), "a\0", 'players[1].name: the character "\\u0000" cannot be stored'),
        (("players", 1, "note"), ["\ud800"], 'players[1].note[0]: the character "\\ud800" cannot be stored'),
        (("players", 1, "a\0"), 1, "players[1]: the character"),
        (
            ("players",),
            [{}] * (MAX_PLAYERS + 1),
            "players: this list has 10001 entries, and the limit is 10000",
        ),
        (("rounds",), [{}] * 51, "rounds: this list has 51 entries, and the limit is 50"),
        (("odd key",), float("nan"), '["odd key"]: expected a finite number, but found NaN'),
        (
            ("config", "n_rounds"),
            True,
            "config.n_rounds: expected a whole number from 0 to 50, but found true",
        ),
        (("config", "pod_sizes"), [], "config.pod_sizes: expected a list with at least one entry"),
        (("config", "win_points"), -1, "config.win_points: win_points must be at least 0"),
        (("config", "scoring_params"), {"tiebreakers": "x"}, "config.scoring_params.tiebreakers: "),
        (("config", "global_wr_seats"), [2], "config.global_wr_seats: global_wr_seats must be at most 1"),
        (
            ("config", "playoff_rounds"),
            {"final": {}},
            "config.playoff_rounds.final: the key must be the size",
        ),
        (
            ("config", "standings_export", "format"),
            1,
            "config.standings_export.format: expected one of 0, 2, 3",
        ),
        (("rounds", 0, "seed"), 2**63, "rounds[0].seed: expected a whole number"),
        (("rounds", 0, "byes"), uids("HH"), "rounds[0].byes[1]: “H” is in this list twice"),
        ((*POD, "uid"), pod(1, "", "")["uid"].upper(), "rounds[0].pods[1].uid: the UID"),
        ((*POD, "table"), 2**31, "rounds[0].pods[1].table: expected a whole number"),
        ((*POD, "cap"), 0, "rounds[0].pods[1].cap: expected a whole number from 1"),
        ((*POD, "players"), uids("EFA"), "rounds[0].pods[1].players: “A” is already seated"),
        ((*POD, "result"), uids("A"), f"rounds[0].pods[1].result: “A” ({uid('A')}) is not seated"),
        ((*POD, "games"), [{"winners": uids("A")}], "rounds[0].pods[1].games[0].winners: “A”"),
        ((*POD, "games"), [{"winners": []}], "rounds[0].pods[1].games[0].winners: a game needs a winner"),
        (("podium",), {"version": 1, "date": "soon"}, "podium.date: expected a date"),
        (("podium",), {"version": 1, "options": {"reporting": 3}}, "podium.options.reporting: "),
        (
            ("podium",),
            {"version": 1, "players": {uid("A"): {"label": "x" * 41}}},
            f'podium.players["{uid("A")}"].label: this text has 41 characters',
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and value.isprintable() else "",
)
def test_a_refusal_names_the_place_and_the_cause(path, value, message):
    assert refusal(changed(foreign_log(), path, value)).startswith(message)


def test_games_to_win_is_checked_wherever_it_is_set():
    bad = {"games_to_win": 5}
    per_round = foreign_log(ruleset="Mtg1v1Ruleset", pairing_rounds=[{"ruleset_params": bad}])
    per_event = foreign_log(ruleset="Mtg1v1Ruleset") | {"podium": {"version": 1, "match_defaults": bad}}
    assert refusal(per_round).startswith("config.pairing_rounds[0].ruleset_params.games_to_win: ")
    assert refusal(per_event).startswith("podium.match_defaults.games_to_win: ")


def test_rounds_out_of_order_are_refused():
    log = foreign_log()
    log["rounds"].append(log["rounds"][0] | {"uid": uid("Z"), "pods": []})
    assert refusal(log).startswith("rounds[1].seq: rounds must be listed in the order")


def test_placeholders_count_towards_the_limit_on_players():
    strangers = [f"{number:08}-1111-4000-8000-000000000000" for number in range(MAX_PLAYERS)]
    assert "limit of 10000 players" in refusal(changed(foreign_log(), ("rounds", 0, "dropped"), strangers))


def test_nesting_is_accepted_up_to_the_limit():
    nested = json.loads("[" * (MAX_NESTING - 1) + "]" * (MAX_NESTING - 1))
    assert read(foreign_log() | {"x": nested}).tournament.extra["x"] == nested
    assert "nested more than 32 deep" in refusal(foreign_log() | {"x": [nested]})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b" \n", "The file is empty", id="empty"),
        pytest.param(b'{\n  "uid": }', "line 2, column 10: this is not valid JSON", id="syntax"),
        pytest.param(
            b'{"uid": "a', "line 1, column 9: this is not valid JSON (Unterminated string).", id="cut off"
        ),
        pytest.param('{"a": "Zoë"}'.encode("cp1252"), "byte 10: this is not UTF-8", id="encoding"),
        pytest.param(b"[1]", "top level: expected an object", id="list"),
        pytest.param(b'{"a": {"b": 1, "b": 2}}', 'a: the key "b" appears twice', id="repeated key"),
        pytest.param(b'{"a": 1e999}', "a: expected a finite number", id="overflow"),
        pytest.param(b"9" * 5000, "The file holds a number with too many digits", id="digits"),
        pytest.param(b"[" * 100_000, "top level: lists and objects are nested", id="depth"),
    ],
)
def test_a_file_that_is_no_log_says_why(data, message):
    assert refusal(data).startswith(message)


def test_a_flood_of_tiny_values_is_refused_unparsed():
    assert "limit of 5000000 values" in refusal(b"[" + b"[]," * 2_500_000)


def test_an_oversized_file_is_refused_unread():
    assert "limit of 64 MiB" in refusal(bytes(MAX_FILE_BYTES + 1))
