import pytest

from tests.events import uid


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
