import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import interchange
from rulebook.snapshot import Pod, Round
from tests.cases import CASES, needs_cases
from tests.events import event, play, uid, uids
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments.files.auto_export import export_folder
from tournaments.models import Player, Tournament
from tournaments.registration.commands import players


def upload(content, name="log.json"):
    return {"file": SimpleUploadedFile(name, content)}


def through_the_page(desk, owner, path):
    desk.post("/events/import/", upload(path.read_bytes(), path.name))
    return Room(owner, Tournament.objects.get())


def exported(room, api):
    return json.loads(api.get(room.api_url("export/log/")).getvalue())


def holds(whole, part):
    """Whether everything in `part` is in `whole`, lists in their order."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list) and part:
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@needs_cases
@pytest.mark.parametrize("name", ["melee-0267p-9r", "topdeck-edh-0245p-7r"])
def test_a_real_event_shows_its_published_records_and_exports_whole(desk, owner, client, api, name):
    path = CASES / "real" / f"{name}.json"
    room = through_the_page(desk, owner, path)
    shown = {entry.player.uid: entry for entry in client.get(room.public_url("standings")).context["ranked"]}
    with path.with_suffix(".expected.csv").open() as file:
        for row in csv.DictReader(file):
            entry = shown[row["uid"]]
            assert entry.points == row.get("points", row.get("points_derived"))
            if "wins" in row:
                assert entry.record == f"{int(row['wins']) + int(row['byes'])}-{row['losses']}-{row['draws']}"
    original, log = json.loads(path.read_bytes()), exported(room, api)
    assert all(holds(log[key], original[key]) for key in ("uid", "config", "players", "rounds"))


@needs_cases
def test_the_real_commander_event_plays_on_when_given_one_more_round(desk, owner):
    room = through_the_page(desk, owner, CASES / "real" / "topdeck-edh-0245p-7r.json")
    assert "Add one more round" in text_of(desk.get(room.staff_url("console")))
    desk.post(room.staff_url("set-length"), {"n_rounds": 8, "top_cut": 0})
    room.start_round()
    room.finish_round()
    assert room.event.rounds[7].outcomes.keys() == {player.uid for player in room.event.active_players}
    assert "Every round is played" in text_of(desk.get(room.staff_url("console")))


@needs_cases
def test_every_valid_example_imports_and_opens_and_every_invalid_one_stores_nothing(desk, api):
    paths = sorted((CASES / "log" / "examples").glob("*.json"))
    assert len(paths) == 6
    for path in [*paths, CASES / "log" / "pre-1.0-sample.json"]:
        before = Tournament.objects.count()
        answer = api.post("/api/v1/imports/", upload(path.read_bytes()), format="multipart")
        if path.name.startswith("invalid-"):
            assert (answer.status_code, Tournament.objects.count()) == (400, before)
            continue
        for page in ("", "standings/", "settings/", "settings/rounds/", "playoff/", "fairness/", "players/"):
            assert desk.get(f"/events/{answer.json()['id']}/{page}").status_code == 200, (path.name, page)


def test_unknown_keys_and_the_order_of_pods_and_drawers_survive_the_database(api):
    log = json.loads(interchange.write_log(play(event("commander", "ABCDEFG"), "ABCD 134", "EFG 2")))
    first = log["rounds"][0]
    first["logic"] = "SomeoneElsesPairing"
    first["pods"].reverse()
    drawn = first["pods"][1]
    drawn["result"] = drawn["games"][0]["winners"] = list(uids("DAC"))
    del first["pods"][0]["games"]
    for holder in (log, log["config"], log["players"][0], first, drawn, drawn["games"][0]):
        holder["vendor"] = {"nested": [1, 2.5, None, "é"]}
    answer = api.post("/api/v1/imports/", upload(json.dumps(log).encode()), format="multipart")
    again = json.loads(api.get(f"/api/v1/tournaments/{answer.json()['id']}/export/log/").getvalue())
    assert all(again[key] == log[key] for key in ("uid", "vendor", "config", "players", "rounds"))


def test_a_bad_file_is_refused_naming_the_place(desk):
    log = json.loads(interchange.write_log(play(event("mtg", "AB"), "AB 2-0")))
    log["rounds"][0]["pods"][0]["result"] = 7
    assert "rounds[0].pods[0].result" in text_of(
        desk.post("/events/import/", upload(json.dumps(log).encode()))
    )
    assert not Tournament.objects.exists()


def test_importing_a_known_uid_makes_a_copy_and_touches_nothing(duels, stranger):
    log = interchange.write_log(play(event("mtg", "AB"), "AB 2-0"))
    answer = api_for(stranger).post("/api/v1/imports/", upload(log), format="multipart").json()
    assert "copy with a new UID" in answer["warnings"][0]
    assert Tournament.objects.get(pk=answer["id"]).uid != duels.tournament.uid
    assert len(duels.event.players) == 4


def test_the_owner_can_replace_an_event_with_its_log_and_phones_keep_working(duels, desk):
    phone = duels.phone("C")
    carried_on = play(play(event("mtg", "ABC"), "AB 2-0", byes="C"), "CA", byes="B")
    desk.post(duels.staff_url("replace"), upload(interchange.write_log(carried_on)))
    assert len(duels.event.players) == 3
    assert "Round 2 Table 1" in text_of(phone.get(duels.public_url("me")))


def test_simulated_results_cannot_get_into_a_real_event(duels, desk):
    made_up = replace(play(event("mtg", "ABCD"), "AB 2-0", "CD 2-0"), simulated=True)
    for route, data in [(["replace"], upload(interchange.write_log(made_up))), (["simulate", 1], {})]:
        page = desk.post(duels.staff_url(*route), data, follow=True)
        assert "Simulated results cannot go into a real event" in text_of(page)
    assert duels.table().result == ()


@pytest.mark.parametrize("preset", ["commander", "modified-hareruya", "mtg"])
def test_a_demo_plays_a_whole_event_and_says_what_it_is(desk, preset):
    page = text_of(desk.post("/events/demo/", {"preset": preset}, follow=True))
    assert "This is a demo" in page
    assert " wins Results can still be corrected" in page


def test_a_round_that_another_program_left_open_is_completed(store, desk):
    begun = Round(uid("r"), 1, logic="PairingRandom", pods=(Pod(uid("p"), 1, 4, uids("AB")),), byes=uids("H"))
    room = store(replace(event("commander", "ABCDEFGH"), rounds=(begun,)))
    assert "Round 1 is ready to pair" in text_of(desk.get(room.staff_url("console")))
    room.start_round()
    (completed,) = room.event.rounds
    assert (completed.uid, completed.byes, len(completed.outcomes)) == (begun.uid, uids("H"), 8)
    assert completed.pod_of[uid("A")] is completed.pod_of[uid("B")]


def test_an_unknown_game_shows_its_tables_and_asks_for_a_scoring(store, desk, client, api):
    known = play(event("commander", "ABCD"), "ABCD 2")
    room = store(
        replace(
            known,
            config=replace(known.config, ruleset="CarcassonneRuleset", scoring_logic="ScoringCarcassonne"),
        )
    )
    assert "Choose how this event is scored" in text_of(desk.get(room.staff_url("console")))
    assert "B Win" in text_of(client.get(room.public_url("pairings"))).replace("BWin", "B Win")
    assert api.get(room.api_url("standings/")).status_code == 400
    assert desk.get(room.staff_url("settings")).status_code == 200
    room.set({"ruleset": "CommanderRuleset", "scoring_logic": "ScoringDefault"})
    assert room.order[0] == "B"
    assert room.pair().number == 2


def test_names_stay_text_in_pages_spreadsheets_and_file_names(duels, desk, client):
    duels.do(players.edit_player, uid("A"), name="=1+1<script>")
    Tournament.objects.update(name='x"\r\nSet-Cookie: a/../b')
    assert b"<script>" not in client.get(duels.public_url("pairings")).content
    download = desk.get(duels.staff_url("download-table"), {"format": "xlsx", "field": [0, 2]})
    assert download["Content-Disposition"] == 'attachment; filename="x-set-cookie-ab-standings-1.xlsx"'
    cell = openpyxl.load_workbook(io.BytesIO(download.getvalue())).active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1<script>", "s")


def test_auto_export_writes_under_the_data_folder_whatever_the_log_names(store, tmp_path):
    first = play(event("mtg", "ABC", auto_export=True), "AB 2-0", byes="C")
    export = replace(first.config.standings_export, format=2, dir=str(tmp_path / "elsewhere.csv"))
    room = store(replace(first, config=replace(first.config, standings_export=export)))
    assert room.order == "ACB"
    folder = export_folder(room.tournament.uid)
    assert (folder / "standings.csv").read_text().splitlines()[1].startswith("1,A,3,W")
    assert "C" in (folder / "pods.txt").read_text().split("Bye")[1]
    assert not (tmp_path / "elsewhere.csv").exists()


def test_a_scorekeeper_downloads_a_log_in_which_a_drop_shows(duels):
    duels.do(players.set_status, uid("D"), Player.Status.DROPPED)
    log = json.loads(signed_in(duels.hire("scorekeeper")).get(duels.staff_url("log")).getvalue())
    assert log["rounds"][-1]["dropped"] == [uid("D")]
