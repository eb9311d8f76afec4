"""An .mtgr record as the report for a table."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.test import APIClient

from interchange.mtgr import write_mtgr
from tests.events import event, play, uid, uids, with_players
from tests.interchange.game_records import file, match, valid_games
from tests.tournaments.room import signed_in, text_of
from tournaments.core.loading import load_snapshot
from tournaments.history.commands.undo import undo
from tournaments.models import GameRecord, Report
from tournaments.registration.commands import joining, players
from tournaments.repair.commands import merging
from tournaments.results.commands import results
from tournaments.results.queries.game_records import MAX_RECORD_BYTES
from tournaments.rounds.commands import seating

A_WON = file(match("A", "B", "121"))
CALLS = "rounds/1/tables/1/records/"


def upload(data):
    return {"file": SimpleUploadedFile("match.mtgr", data)}


def post(api, address, data, **fields):
    return api.post(address, upload(data) | fields, format="multipart")


def hidden_fields(page):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.content.decode())
    return {name: unescape(value) for name, value in fields}


class Uploader:
    """Someone's browser at table 1 of round 1."""

    def __init__(self, client, url):
        self.client = client
        self.url = lambda name, *args: url(name, 1, 1, *args)

    def preview(self, data):
        return self.client.post(self.url("records"), upload(data))

    def confirm(self, preview, **answers):
        return self.client.post(self.url("report-record"), hidden_fields(preview) | answers, follow=True)

    def send(self, data, **answers):
        return self.confirm(self.preview(data), **answers)

    def download(self, record=None):
        answer = self.client.get(self.url("download-record", (record or GameRecord.objects.get()).pk))
        return answer.getvalue() if answer.status_code == 200 else answer.status_code


@pytest.fixture
def staff(duels, desk):
    return Uploader(desk, duels.staff_url)


@pytest.fixture
def phone(duels):
    return lambda name: Uploader(duels.phone(name), duels.public_url)


def test_a_record_is_previewed_then_reported_and_kept_whole(duels, phone, staff):
    saved = A_WON.replace(b"\n", b"\r\n")
    mine, entries = phone("A"), duels.tournament.changes.count()
    assert mine.url("records") in mine.client.get(duels.public_url("me")).content.decode()
    preview = mine.preview(saved)
    assert "Game 1 A won Game 2 B won Game 3 A won A won 2-1" in text_of(preview)
    assert (duels.tournament.changes.count(), GameRecord.objects.count()) == (entries, 0)
    assert "Confirmed: A won 2-1" in text_of(mine.confirm(preview))
    mine.confirm(preview)
    assert (Report.objects.count(), duels.tournament.changes.count()) == (1, entries + 1)
    assert "From A: A won 2-1" in text_of(staff.client.get(duels.staff_url("table", 1, 1)))
    assert staff.download() == mine.download() == saved


def test_names_match_whatever_their_case_spacing_and_order(store, desk):
    room = store(with_players(play(event("mtg", "AB"), "AB"), "A", name="Zoë Núñez"))
    Uploader(desk, room.staff_url).send(file(match("b", "ZOË  núñez", "22")))
    assert room.table().summary == "Zoë Núñez won 2-0"


def test_a_name_with_other_marks_is_asked_about_and_found_at_its_own_table(store, desk):
    played = with_players(play(event("mtg", "ABCD"), "AB", "CD"), "A", name="Hùng")
    room = store(with_players(played, "C", name="Hưng"))
    preview = Uploader(desk, room.staff_url).preview(file(match("Hưng", "B", "11"))).context["preview"]
    assert (preview.likely, preview.is_sure) == (uid("A"), False)
    assert list(map(str, preview.warnings)) == ["“Hưng” is playing at another table. Is it the right file?"]


@pytest.mark.parametrize(("names", "likely"), [(("x9", "y7"), None), (("x9", "a"), uid("B"))])
def test_other_names_are_asked_about_and_the_export_remembers_the_answer(duels, staff, names, likely):
    preview = staff.preview(file(match(*names, "11")))
    assert "Who is who?" in text_of(preview)
    assert preview.context["preview"].likely == likely
    for answer in ({}, {"player1": uid("C")}):
        assert "who" in text_of(staff.confirm(preview, **answer))
        assert not GameRecord.objects.exists()
    staff.confirm(preview, player1=uid("B"))
    assert duels.table().summary == "B won 2-0"
    first = valid_games(write_mtgr(load_snapshot(duels.pk, records=True).event))[0]
    assert [first[tag] for tag in ("Player1", "Result", "Perspective", "Site")] == ["A", "0-1", "B", "MTGO"]


def test_the_opponents_record_confirms_a_report(duels, phone):
    duels.set({"options.reporting": "two"})
    phone("A").send(A_WON)
    assert duels.table().result == ()
    phone("B").send(file(match("B", "A", "212")))
    assert (duels.table().summary, GameRecord.objects.count()) == ("A won 2-1", 2)


def test_records_that_disagree_are_a_dispute_and_staff_keep_both(duels, phone, staff):
    phone("A").send(A_WON)
    phone("B").send(file(match("B", "A", "11")))
    assert duels.table().pod.disputed
    duels.enter(1, "2-1")
    shown = text_of(staff.client.get(duels.staff_url("table", 1, 1)))
    assert "From A: A won 2-1 Download From B: B won 2-0 Differs from the result" in shown


def test_a_players_record_does_not_overturn_staff(duels, phone):
    duels.enter(1, "0-2")
    assert "Sent to staff" in text_of(phone("A").send(A_WON))
    assert (duels.table().summary, GameRecord.objects.count()) == ("B won 2-0", 1)


def test_one_undo_takes_back_the_result_and_the_record(duels, staff):
    staff.send(A_WON)
    undone = duels.do(undo, duels.tournament.changes.latest("pk").pk)
    assert (duels.table().result, GameRecord.objects.count()) == ((), 0)
    duels.do(undo, undone.pk)
    assert (duels.table().summary, staff.download()) == ("A won 2-1", A_WON)


def test_a_record_can_follow_its_result_once(duels, staff):
    duels.enter(1, "2-1")
    for _ in range(2):
        staff.send(A_WON)
    assert (GameRecord.objects.count(), duels.tournament.changes.filter(action="keep_record").count()) == (
        1,
        1,
    )


def test_a_stale_preview_stores_nothing(duels, staff, phone):
    preview, mine = staff.preview(A_WON), phone("A")
    my_preview = mine.preview(A_WON)
    duels.enter(1, "0-2")
    assert "Someone changed table 1" in text_of(staff.confirm(preview))
    duels.do(results.clear_result, 1, 1)
    swap(duels)
    assert "players at this table have changed" in text_of(mine.confirm(my_preview))
    assert not GameRecord.objects.exists()


def swap(room):
    room.do(seating.move_players, 1, uids("BC"), "swap")


def test_an_unfinished_record_is_kept_and_reports_nothing(duels, phone):
    mine = phone("A")
    preview = mine.preview(file(match("A", "B", "1*")))
    assert "Game 2 is unfinished or missing, so the record gives no result." in text_of(preview)
    mine.confirm(preview)
    assert (duels.table().result, Report.objects.count(), GameRecord.objects.count()) == ((), 0, 1)


def test_of_many_matches_only_the_tables_is_kept(staff):
    ours = match("B", "A", "22")
    staff.send(file(match("C", "D", "11"), match("A", "B", "22", Round="3"), ours))
    assert staff.download() == ours.encode()


def test_the_preview_warns_of_a_file_that_seems_to_be_another_matchs(staff):
    shown = text_of(staff.preview(file(match("A", "C", "1", Round="2"))))
    for warning in ("The record is of round 2", "“C” is playing at another table", "no game is left out"):
        assert warning in shown


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (A_WON[:-20], "cut short"),
        (file(match("A", "B", "111")), "3-0 is not possible"),
        (file(match("x", "y", "11"), match("x", "z", "11")), "Upload a file with just that match"),
        (b" " * (MAX_RECORD_BYTES + 1), "limit of 2 MiB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(staff, api, duels, data, cause):
    answer = staff.preview(data)
    assert (answer.status_code, cause in text_of(answer)) == (400, True)
    answer = post(api, duels.api_url(f"{CALLS}report/"), data)
    assert (answer.status_code, cause in answer.content.decode()) == (400, True)
    assert not GameRecord.objects.exists()


def test_a_player_cannot_fill_a_table_with_records(phone):
    mine = phone("A")
    answers = [mine.send(file(match("A", "B", "11", Site=site))) for site in "wxyz"]
    assert "Give any more to staff" in text_of(answers[-1])
    assert GameRecord.objects.count() == 3


def test_only_those_at_the_table_and_staff_upload(duels, phone):
    preview = phone("A").preview(A_WON)
    for outsider in (phone("C"), Uploader(Client(), duels.public_url)):
        assert "You cannot upload" in text_of(outsider.preview(A_WON))
        outsider.confirm(preview)
    duels.finish_round()
    duels.start_round()
    judge = Uploader(signed_in(duels.hire("judge")), duels.staff_url)
    assert "Your role" in text_of(judge.confirm(preview))
    assert not GameRecord.objects.exists()


def test_a_game_that_has_no_records_offers_none(pods, desk, api):
    assert "game record" not in text_of(desk.get(pods.staff_url("table", 1, 1))).lower()
    assert "game record" not in text_of(pods.phone("A").get(pods.public_url("me"))).lower()
    assert post(api, pods.api_url(f"{CALLS}report/"), A_WON).json()["code"] == "no_records"


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({}, "A"),
        ({"options.decklists_shown_to": "top_cut"}, "A"),
        ({"options.decklists_shown_to": "opponents"}, "AB"),
        ({"options.decklists_shown_to": "everyone", "options.standings_shown_to": "staff"}, "AB"),
        ({"options.decklists_shown_to": "everyone"}, "ABC?"),
    ],
)
def test_a_record_goes_to_its_author_and_to_those_who_see_both_decklists(duels, phone, settings, allowed):
    visitors = {name: phone(name) for name in "ABC"} | {"?": Uploader(Client(), duels.public_url)}
    visitors["A"].send(A_WON)
    duels.set(settings)
    for name, visitor in visitors.items():
        assert visitor.download() == (A_WON if name in allowed else 404)
        listed = "Game records" in text_of(visitor.client.get(duels.public_url("player", uid("B"))))
        assert listed == (name in allowed)


def test_the_public_log_has_no_record_and_the_owners_has(duels, staff, api):
    staff.send(A_WON)
    duels.set({"options.decklists_shown_to": "everyone"})
    assert b"Lightning Bolt" not in Client().get(duels.public_url("log")).getvalue()
    assert b"Lightning Bolt" in api.get(duels.api_url("export/log/")).getvalue()


def test_a_record_does_not_pass_to_those_who_take_the_table_over(duels, phone, staff):
    duels.set({"options.decklists_shown_to": "opponents"})
    staff.send(A_WON)
    duels.do(results.clear_result, 1, 1)
    swap(duels)
    assert phone("C").download() == 404


def test_a_record_follows_a_merged_player(duels, phone, staff):
    phone("A").send(A_WON)
    duels.do(players.add_players, ["Ann"])
    duels.do(merging.merge_players, duels.player("Ann").uid, uid("A"))
    assert phone("Ann").download() == A_WON


def test_the_api_previews_reports_lists_and_downloads(duels, api):
    data, address = file(match("x9", "A", "22")), duels.api_url(CALLS)
    preview = post(api, f"{address}preview/", data).json()
    assert (preview["names"], preview["likely"], preview["is_sure"]) == (["x9", "A"], uid("B"), False)
    assert [each["summary"] for each in preview["readings"]] == ["B won 2-0", "A won 2-0"]
    assert post(api, f"{address}report/", data).json()["code"] == "who_is_who"
    assert post(api, f"{address}report/", data, player1=uid("B"), version=0).status_code == 409
    answer = post(api, f"{address}report/", data, player1=uid("B"))
    assert (answer.status_code, [game["winners"] for game in answer.json()["games"]]) == (
        201,
        [[uid("A")]] * 2,
    )
    (kept,) = api.get(address).json()
    assert api.get(f"{address}{kept['id']}/").getvalue() == data


def test_a_players_key_reports_a_record_at_their_table_only(duels):
    def client(name):
        return APIClient(headers={"Authorization": f"Player {duels.do(joining.issue_link, uid(name))}"})

    address = f"/api/v1/public/{duels.tournament.slug}/{CALLS}"
    for call in ("preview/", "report/"):
        assert post(APIClient(), address + call, A_WON).status_code == 401
        assert post(client("C"), address + call, A_WON).status_code == 403
    mine = client("A")
    assert post(mine, f"{address}preview/", A_WON).json()["is_sure"]
    assert post(mine, f"{address}report/", A_WON).status_code == 201
    assert duels.table().summary == "A won 2-1"
    assert (len(mine.get(address).json()), client("B").get(address).json()) == (1, [])
