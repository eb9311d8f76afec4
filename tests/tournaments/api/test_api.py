import json
from unittest.mock import ANY

import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from tests.events import event, uid


def test_a_whole_event_runs_through_the_api(api):
    created = api.post("/api/v1/tournaments/", {"name": "Cup", "preset": "mtg"}).json()
    base = f"/api/v1/tournaments/{created['id']}/"
    assert api.patch(f"{base}settings/", {"n_rounds": 2, "top_cut": 2}).json()["top_cut"] == 2
    entered = {player["uid"] for player in api.post(f"{base}players/", {"names": list("ABCDE")}).json()}
    for number in (1, 2, 3):
        answer = api.post(f"{base}rounds/")
        draft = answer.json()
        assert (answer.status_code, draft["number"]) == (201, number)
        placed = {*draft["byes"], *(player for table in draft["tables"] for player in table["players"])}
        assert placed == entered or number == 3
        assert api.post(f"{base}rounds/{number}/publish/").status_code == 200
        for table in draft["tables"]:
            winner = table["players"][1]
            result = api.put(
                f"{base}rounds/{number}/tables/{table['table']}/result/",
                {"games": [{"winners": [winner]}] * 2},
            )
            assert (result.status_code, result.json()["result"]) == (200, [winner])
    assert api.put(f"{base}finished/").status_code == 200
    standings = api.get(f"{base}standings/").json()
    assert not standings["stale"]
    assert standings["rows"][0]["uid"] == winner
    assert standings["rows"][0].keys() >= {"rank", "uid", "name", "points", "omw", "gw", "ogw"}
    log = api.get(f"{base}export/log/", headers={"Accept": "application/octet-stream"})
    assert log["Content-Disposition"] == 'attachment; filename="cup.json"'


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"games": []},
        {"games": "A"},
        {"games": [None]},
        {"games": [{"winners": []}]},
        {"games": [{"winners": [uid("C")]}]},
        {"games": [{"winners": [uid("A"), uid("A")]}]},
        {"games": [{"winners": [uid("A")]}] * 3},
        {"games": [{"winners": [uid("A")]}, {"winners": [uid("B")]}] * 2},
    ],
)
def test_an_invalid_report_is_a_400_in_the_one_error_shape(duels, api, body):
    answer = api.put(duels.api_url("rounds/1/tables/1/result/"), body)
    assert answer.status_code == 400
    assert answer.json().keys() >= {"code", "detail"}
    assert duels.table().result == ()


@pytest.mark.parametrize("place", ["rounds/9/tables/1", "rounds/1/tables/9", f"rounds/1/tables/{10**30}"])
def test_a_table_that_does_not_exist_is_a_404(duels, api, place):
    assert api.put(duels.api_url(f"{place}/result/"), {"games": [{"winners": [uid("A")]}]}).status_code == 404


def test_a_draft_takes_no_result(duels, api):
    duels.finish_round()
    winner = api.post(duels.api_url("rounds/")).json()["tables"][0]["players"][0]
    assert (
        api.put(duels.api_url("rounds/2/tables/1/result/"), {"games": [{"winners": [winner]}]}).status_code
        == 404
    )


@pytest.mark.parametrize(
    "body", [{"colour": 1}, {"n_rounds": "5"}, {"options.reporting": []}, {"max_byes": None}, [1]]
)
def test_a_bad_setting_is_a_400(duels, api, body):
    assert api.patch(duels.api_url("settings/"), body).status_code == 400


def test_staff_manage_players_and_seats(pods, api):
    assert api.patch(pods.api_url(f"players/{uid('A')}/"), {"label": "Sr"}).json()["display_name"] == "A (Sr)"
    assert (
        api.put(pods.api_url(f"players/{uid('B')}/status/"), {"status": "dropped"}).json()["status"]
        == "dropped"
    )
    assert api.delete(pods.api_url(f"players/{uid('B')}/")).status_code == 409
    api.put(pods.api_url(f"rounds/1/game-losses/{uid('B')}/"))
    moved = api.post(pods.api_url("rounds/1/moves/"), {"players": [uid("H")], "to": "bye"}).json()
    assert (moved["byes"], moved["game_losses"]) == ([uid("H")], [uid("B")])


@pytest.mark.parametrize(
    "body", ['{"n_rounds": "\\ud800"}', "[" * 100_000, '{"n_rounds": NaN}', "{"], ids=len
)
def test_a_body_that_cannot_be_read_or_stored_is_a_400(duels, api, body):
    assert api.patch(duels.api_url("settings/"), body, content_type="application/json").status_code == 400


def test_a_mistyped_address_is_a_404_in_the_one_error_shape(api):
    assert api.get("/api/v1/tournament/").json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("method", "path", "content_type", "body", "status", "code"),
    [
        ("POST", "rounds", "application/json", "", 404, "not_found"),
        ("PUT", "rounds/", "application/json", "{}", 405, "method_not_allowed"),
        ("OPTIONS", "rounds/", "application/json", "", 405, "method_not_allowed"),
        ("POST", "players/", "text/csv", "Ann", 415, "unsupported_media_type"),
        ("POST", "players/", "application/json", "{", 400, "not_json"),
        ("POST", "players/", "multipart/form-data", "x", 400, "parse_error"),
        ("POST", "players/", "application/x-www-form-urlencoded", "a=1&" * 6000, 400, "bad_request"),
        ("GET", "players/?page=9", "application/json", "", 404, "not_found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_the_one_shape(duels, api, method, path, content_type, body, status, code):
    answer = api.generic(method, duels.api_url(path), body, content_type, headers={"Accept": "text/html"})
    assert (answer.status_code, answer.json()) == (status, {"code": code, "detail": ANY})


def test_a_server_error_has_the_one_shape_too(duels, api, monkeypatch):
    monkeypatch.setattr("tournaments.events.api.events.next_step", None)
    api.raise_request_exception = False
    answer = api.get(duels.api_url("next-step/"))
    assert (answer.status_code, answer.json()) == (500, {"code": "server_error", "detail": ANY})


def test_lists_come_in_pages(pods, api):
    first = api.get(pods.api_url("players/?page_size=5")).json()
    second = api.get(first["next"]).json()
    assert "".join(row["name"] for row in first["results"] + second["results"]) == "ABCDEFGH"
    assert (second["count"], second["next"]) == (8, None)


def test_a_token_is_made_listed_without_its_key_and_revoked(api):
    answer = api.post("/api/v1/account/tokens/")
    made = answer.json()
    other = APIClient(headers={"Authorization": f"Token {made['key']}"})
    listed = other.get("/api/v1/account/tokens/")
    assert [token["current"] for token in listed.json()["results"]] == [False, True]
    assert made["key"] not in listed.text
    assert answer["Cache-Control"] == "no-store"
    assert api.delete(f"/api/v1/account/tokens/{made['id']}/").status_code == 204
    assert other.get("/api/v1/account/").status_code == 401


def test_a_staff_link_gives_a_program_a_token_once(duels, api):
    link = api.post(duels.api_url("staff/"), {"name": "Jo", "role": "judge"}).json()["path"]
    body = {"invitation": link.split("/")[-2]}
    key = APIClient().post("/api/v1/join-staff/", body).json()["key"]
    judge = APIClient(headers={"Authorization": f"Token {key}"})
    assert judge.get(duels.api_url("next-step/")).json()["outstanding"] == [1, 2]
    assert not judge.get("/api/v1/account/").json()["may_organize"]
    assert APIClient().post("/api/v1/join-staff/", body).status_code == 404


def test_a_draft_is_reviewed_and_paired_again_around_a_table(pods, api):
    pods.finish_round()
    draft = api.post(pods.api_url("rounds/")).json()
    assert "repeat" in {compromise["kind"] for compromise in draft["compromises"]}
    assert (draft["totals"][0]["title"], draft["outdated"]) == ("Repeats", False)
    kept = draft["tables"][0]["players"]
    again = api.post(pods.api_url("rounds/2/pair-around/"), {"players": kept}).json()
    assert sorted(kept) in [sorted(table["players"]) for table in again["tables"]]


def test_sides_timed_wins_and_identities_go_in_and_come_out(store, api):
    room = store(event("netrunner", "AB", game_params={"timed_wins": True}))
    room.start_round()
    games = [
        {"winners": [uid("A")], "first_side": uid("A"), "timed": False},
        {"winners": [uid("B")], "first_side": uid("B"), "timed": True},
    ]
    api.put(room.api_url("rounds/1/tables/1/result/"), {"games": games})
    assert api.get(room.api_url("rounds/1/tables/1/")).json()["games"] == games
    rulesets = api.get("/api/v1/catalog/").json()["rulesets"]
    (params,) = (ruleset["player_params"] for ruleset in rulesets if ruleset["sides"])
    change = {"details": {next(p["name"] for p in params if p["type"] == "text"): "Kate"}, "adjustment": -3}
    address = room.api_url(f"players/{uid('A')}/")
    assert api.patch(address, change).json().items() >= change.items()
    assert api.patch(address, {"details": {"colour": "red"}}).json()["code"] == "unknown_detail"


def test_the_openapi_file_is_valid_has_no_warning_and_names_every_call(tmp_path, client):
    written = tmp_path / "openapi.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", f"--file={written}")
    served = client.get("/api/v1/openapi.json")
    assert served.json() == json.loads(written.read_bytes())
    assert client.get("/api/v1/openapi.json", headers={"If-None-Match": served["ETag"]}).status_code == 304
    calls = [call for path in served.json()["paths"].values() for call in path.values()]
    assert [call["operationId"] for call in calls if not call.get("summary")] == []


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x"])
@pytest.mark.parametrize("charset", ["hex", "idna", "utf-16"])
def test_a_form_in_an_odd_charset_is_refused(duels, api, kind, charset):
    body = b'--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n\xff\r\n--x--'
    answer = api.generic("POST", duels.api_url("players/"), body, f"{kind}; charset={charset}")
    assert answer.status_code == 415
