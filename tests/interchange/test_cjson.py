import json
import re
from dataclasses import replace
from uuid import UUID

import pytest

from interchange import FORMATS, read_event, read_log, write_log
from pairing import add_round
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, play, uid, with_players
from tests.interchange.netrunner_files import PRIVATE_ID, by_name, golden, names, read

CJSON = FORMATS["cjson"]


def byes(tournament):
    return [names(tournament, round_.byes) for round_ in tournament.rounds]


def test_the_events_details_are_kept():
    found = read(golden({"A": 0})).tournament
    assert (found.name, found.host, found.location, found.level) == ("Spring", "The Shop", "Tartu", "store")


def test_a_bye_is_found_from_the_points_and_counts_as_a_round_in_sos():
    imported = read(golden({"A": 9, "B": 6, "C": 9}, ["AB 6 0"], ["AC 3 3"]))
    assert byes(imported.tournament) == ["C", "B"]
    assert by_name(imported.tournament, "sos") == {"A": 3.75, "B": 4.5, "C": 4.5}


def test_a_missed_round_with_no_points_is_no_bye():
    assert byes(read(golden({"A": 9, "B": 0, "C": 3}, ["AB 6 0"], ["AC 3 3"])).tournament) == ["", ""]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [({}, ["", "", "C"]), ({"dropped": True}, ["C", "", ""]), ({"drop": True}, ["C", "", ""])],
)
def test_of_several_missed_rounds_the_likeliest_gets_the_bye(flags, expected):
    imported = read(golden({"A": 18, "B": 0, "C": 6}, *[["AB 6 0"]] * 3, C=flags))
    assert byes(imported.tournament) == expected
    assert "does not say which held a bye" in str(imported.warnings[0])


@pytest.mark.parametrize(
    ("points", "flags", "bye", "adjustment"),
    [(8, {}, "C", 2), (12, {}, "C", 6), (5, {}, "", 5), (5, {"bye": True}, "C", -1), (-2, {}, "", -2)],
)
def test_unexplained_points_are_kept_as_an_adjustment(points, flags, bye, adjustment):
    imported = read(golden({"A": 6, "B": 0, "C": points}, ["AB 6 0"], C=flags))
    found = imported.tournament
    assert (byes(found), found.players[2].adjustment) == ([bye], adjustment)
    assert by_name(found, "points")["C"] == points
    assert f"“C” differ by {adjustment:+}" in str(imported.warnings[0])


def test_an_unscored_match_is_pending_and_a_scored_nil_is_not():
    pods = read(golden(dict.fromkeys("ABCD", 0), ["AB", "CD 0 0"])).tournament.rounds[0].pods
    assert [(len(pod.result), pod.points) for pod in pods] == [(0, ()), (2, (0, 0))]


def test_a_two_point_win_is_a_timed_win():
    found = read(golden({"A": 5, "B": 0}, ["AB 5 0"])).tournament
    assert [game.timed for game in found.rounds[0].pods[0].games] == [False, True]
    assert found.config.game_params["timed_wins"]


def test_blank_numbers_are_zero():
    document = golden({"A": 6, "B": None}, ["AB 6 0"])
    document["rounds"][0]["matches"][0]["score2"] = None
    assert by_name(read(document).tournament, "points") == {"A": 6, "B": 0}


def test_a_deleted_player_still_counts_for_their_opponent():
    imported = read(golden({"A": 3}, ["AB 3 3"]))
    assert by_name(imported.tournament, "sos")["A"] == 3
    assert imported.tournament.players[1].status is Status.DROPPED
    assert "rounds[0].matches[0].player2" in str(imported.warnings[-1])


def test_a_superbye_that_is_still_owed_is_given_at_the_next_pairing():
    points = {"A": 6, "B": 0, "C": 3, "D": 3, "E": 6}
    found = read(golden(points, ["AB 6 0", "CD 3 3"], A={"superbye": True})).tournament
    assert byes(add_round(found, seed=1)) == ["E", "A"]


def test_goldens_stand_in_identities_mean_none_was_entered():
    decks = {
        "corpid": "The Shadow: Pulling the Strings",
        "corpfaction": "Neutral",
        "runnerid": "Sunny Lebeau: Security Specialist",
        "runnerfaction": "Sunny",
    }
    found = read(golden({"A": 0}, A=decks)).tournament
    assert found.players[0].details == {
        "runner_identity": decks["runnerid"],
        "runner_faction": "Sunny Lebeau",
    }
    assert json.loads(CJSON.export(found))["players"][0].items() >= decks.items()


def test_the_private_id_plays_no_part():
    document = golden({"A": 6, "B": 0}, ["AB 6 0"])
    found = read(document).tournament
    for private in (None, 7, {"odd": []}, "another"):
        assert read(document | {"meta": document["meta"] | {"id": private}}).tournament == found
    assert not any(PRIVATE_ID.encode() in each.export(found) for each in FORMATS.values())


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (golden({"A": 0, "B": 0, "C": 0}, ["AB", "CA"]), "rounds[0].matches[1]: “A” is paired twice"),
        (golden({"A": 0}, ["AA"]), "rounds[0].matches[0]: “A” is paired twice"),
        (golden({"A": 0, "B": 0}, B={"id": "id-A"}), "players[1].id: two players have this id"),
        (golden({"A": 1.5}), "players[0].points: expected a whole number"),
        (golden({"A": 0}, *[[]] * 51), "rounds: this list has 51 entries, and the limit is 50"),
        (golden(dict.fromkeys(map(str, range(10_001)), 0)), "the limit is 10000"),
        (golden({}) | {"players": {"A": {}}}, "Golden's test versions"),
        (golden({}) | {"players": [{"name": "A", "__hydrate_id": 1}]}, "Golden's test versions"),
        ([golden({})], "Golden's .cjson from April 2017 on"),
    ],
)
def test_a_refusal_names_the_cause(document, cause):
    with pytest.raises(RuleError, match=re.escape(cause)):
        read(document)


def test_an_export_has_what_golden_needs_and_no_row_for_a_bye():
    played = play(play(event("netrunner", "ABC"), "AB 6-0", byes="C"), "AC", byes="B")
    played = with_players(replace(played, level="Store Championship"), "B", status=Status.DISQUALIFIED)
    document = json.loads(CJSON.export(played))
    meta = document["meta"]
    assert (UUID(meta["id"]).version, len(meta["shortid"]), meta["monolith"]) == (4, 9, False)
    assert meta["id"] not in (played.uid, json.loads(CJSON.export(played))["meta"]["id"])
    assert meta["rank"] == "store"
    assert {
        p["name"]: (p["points"], p["opponents"], p["bye"], p["dropped"]) for p in document["players"]
    } == {
        "A": (6, [uid("B")], False, False),
        "B": (6, [uid("A")], True, True),
        "C": (6, [], True, False),
    }
    assert [[tuple(match.values()) for match in round_["matches"]] for round_ in document["rounds"]] == [
        [(uid("A"), uid("B"), 1, 6, 0, True)],
        [(uid("A"), uid("C"), 1, 0, 0, False)],
    ]


def test_only_what_the_event_has_is_listed_as_lost():
    swiss = play(event("netrunner", "AB", n_rounds=1, top_cut=2), "AB 6-0")
    with_cut = play(swiss, "AB 3-0c", stage=2)
    added = set(map(str, CJSON.losses(with_cut))) - set(map(str, CJSON.losses(swiss)))
    assert added == {"The cut. Only the Swiss rounds are written."}


@needs_cases
@pytest.mark.parametrize("path", sorted(CASES.glob("cjson/*.cjson")), ids=lambda path: path.stem)
def test_goldens_own_files_keep_their_points_through_the_log_and_back(path):
    expected = json.loads(path.read_bytes())["players"]
    imported = read_event(path.read_bytes())
    found = read_log(write_log(imported.tournament)).tournament
    rows = compute_standings(found).row_of
    assert [rows[player.uid].points for player in found.players] == [player["points"] for player in expected]
    assert bool(imported.warnings) == (path.stem in ("sample-no-meta-id", "test-pairings-r2"))  # Stale SoS.
    assert by_name(read_event(CJSON.export(found)).tournament, "esos") == by_name(found, "esos")
