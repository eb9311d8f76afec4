"""What the downloads say and hold, on the page and in the API alike."""

import codecs
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rulebook.snapshot import Status
from tests.events import event, play, with_players
from tests.interchange.netrunner_files import cobra
from tests.tournaments.room import Room, api_for, signed_in, text_of

pytestmark = pytest.mark.django_db


def test_every_csv_download_opens_in_excel_with_its_names_whole(owner):
    room = Room.of(owner, with_players(play(event("mtg", "AB"), "AB 2-0"), "A", name="=Zoë|b"))
    desk, api = signed_in(owner), api_for(owner)
    for answer in (
        desk.get(room.staff_url("download-table"), {"format": "csv"}),
        desk.get(room.staff_url("pairings-csv")),
        api.get(room.api_url("export/standings/csv/")),
        api.get(reverse("api:pairings-csv", args=[room.pk, 1])),
    ):
        data = answer.getvalue()
        assert data.startswith(codecs.BOM_UTF8)
        assert ",'=Zoë|b," in data.decode()


def test_the_page_and_the_api_say_what_edh_matchmaker_will_rank_differently(owner):
    played = play(event("commander", "ABCD"), "ABCD 4")
    room = Room.of(owner, with_players(played, "D", status=Status.DISQUALIFIED))
    page = text_of(signed_in(owner).get(room.staff_url("files")))
    (log, *_) = api_for(owner).get(room.api_url("export/")).json()["formats"]
    assert log["losses"] == [
        "EDH_matchmaker has no disqualification. It ranks these players as dropped: D.",
        "EDH_matchmaker puts “D” first, where Podium has “C”.",
    ]
    assert all(loss in page for loss in log["losses"])


def test_an_import_names_another_winner_before_any_other_warning(owner):
    points = {"B": 0, "A": 6} | dict.fromkeys("CDEFGHIJ", 1)
    upload = SimpleUploadedFile("a.json", json.dumps(cobra(points, ["AB 6 0"])).encode())
    page = signed_in(owner).post(reverse("import-event"), {"file": upload}, follow=True)
    assert "The file puts “B” first, where Podium has “A”." in text_of(page)
