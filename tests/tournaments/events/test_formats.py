import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from interchange import FORMATS, read_event
from tests.events import event, play, with_players
from tests.interchange.netrunner_files import PRIVATE_ID, by_name, cobra, golden, read
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments.files import downloads
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

DUEL = play(event("netrunner", "ABC"), "AB 6-0", byes="C")


def upload(data, name="upload.json"):
    return {"file": SimpleUploadedFile(name, data if isinstance(data, bytes) else json.dumps(data).encode())}


def imported(owner, data, name="upload.json", **fields):
    return api_for(owner).post("/api/v1/imports/", upload(data, name) | fields, format="multipart")


@pytest.mark.parametrize("name", FORMATS)
def test_the_one_box_takes_every_format_whatever_the_file_is_called(owner, name):
    response = signed_in(owner).post(reverse("import-event"), upload(FORMATS[name].export(DUEL), "a.txt"))
    assert response.url == reverse("staff:console", args=[Tournament.objects.get().pk])
    assert Tournament.objects.get().rounds.count() == 1


@pytest.mark.parametrize(
    "document",
    [
        golden({"A": 9, "B": 3, "C": 8}, ["AB 9 3"], ["AC"], A={"corpid": "NBN: Making News"}),
        cobra(dict.fromkeys("ABCD", 3), ["AB 3 3", "CD 3 3"], ["A<D", "B>C"], ["D>B", "A?C"], cutToTop=4),
    ],
)
def test_an_import_is_stored_whole(owner, document):
    stored = Room(owner, Tournament.objects.get(pk=imported(owner, document).json()["id"])).event
    assert replace(stored, created_at=None, updated_at=None) == read(document).tournament


def test_goldens_private_id_is_not_stored(owner):
    response = imported(owner, golden({"A": 6, "B": 0}, ["AB 6 0"]))
    assert PRIVATE_ID.encode() not in response.content + hand_over_file(owner, Tournament.objects.get())


@pytest.mark.parametrize(
    "document", [golden({"A": 0, "B": 0}, ["AB"], ["AA"]), cobra({"A": 0, "B": 0}, ["AB"], ["AA"])]
)
def test_a_refused_file_stores_nothing(owner, document):
    page = signed_in(owner).post(reverse("import-event"), upload(document))
    assert (page.status_code, imported(owner, document).status_code) == (400, 400)
    assert "“A” is paired twice" in text_of(page)
    assert not Tournament.objects.exists()


def test_a_list_in_the_box_leads_to_its_preview(owner):
    page = signed_in(owner).post(reverse("import-event"), upload(b"Ada Lovelace\nBo Diddley\n", "friday.txt"))
    assert "Bo Diddley" in text_of(page)
    assert not Tournament.objects.exists()


def test_the_api_takes_text_for_a_list_only_given_a_preset_or_a_lists_ending(owner):
    names = b"Lovelace, Ada\nBabbage, Charles\n"
    assert imported(owner, names, "friday.txt").json()["code"] == "not_an_event"
    assert imported(owner, names, "friday.txt", preset="mtg").json()["code"] == "ambiguous_list"
    assert not Tournament.objects.exists()
    imported(owner, names, "friday.txt", preset="mtg", choice="commas=last_first")
    made = Room(owner, Tournament.objects.get(name="friday")).event
    assert ([p.name for p in made.players], made.config.pod_sizes) == (
        ["Ada Lovelace", "Charles Babbage"],
        (2,),
    )
    assert "set up for Commander" in imported(owner, b"Name\nAda\n", "a.csv").json()["warnings"][0]


def test_the_page_and_the_api_say_beforehand_what_each_format_cannot_hold(owner):
    room = Room.of(owner, replace(DUEL, date="2026-04-01"))
    page = text_of(signed_in(owner).get(reverse("staff:files", args=[room.pk])))
    listed = api_for(owner).get(reverse("api:formats", args=[room.pk])).json()["formats"]
    losses = {each["name"]: each["losses"] for each in listed}
    assert (list(losses), losses["log"]) == (list(FORMATS), [])
    assert "The date." in losses["cjson"]
    assert all(loss in page for each in losses.values() for loss in each)


@pytest.mark.parametrize("name", ["log", "cjson", "nrtm"])
def test_the_page_and_the_api_export_each_format(owner, name):
    room = Room.of(owner, DUEL)
    for response in (
        signed_in(owner).get(reverse("staff:export", args=[room.pk, name])),
        api_for(owner).get(f"/api/v1/tournaments/{room.pk}/export/{name}/"),
    ):
        assert response["Content-Disposition"] == f'attachment; filename="test{FORMATS[name].ending}"'
        assert by_name(read_event(response.getvalue()).tournament, "points") == {"A": 6, "C": 6, "B": 0}


def test_a_format_that_does_not_suit_the_event_is_not_offered(owner):
    room = Room.of(owner, event("commander", "ABCD"))
    assert "Golden" not in text_of(signed_in(owner).get(reverse("staff:files", args=[room.pk])))
    listed = api_for(owner).get(reverse("api:formats", args=[room.pk])).json()["formats"]
    assert [each["name"] for each in listed if each["available"]] == ["log"]
    refusal = api_for(owner).get(reverse("api:export-cjson", args=[room.pk]))
    assert (refusal.status_code, refusal.json()["code"]) == (400, "unsuited_format")


@pytest.mark.parametrize(("shown_to", "shown"), [("staff", False), ("everyone", True)])
def test_the_public_log_has_identities_only_where_the_public_sees_them(owner, shown_to, shown):
    played = with_players(DUEL, "A", details={"corp_identity": "NBN: Making News"})
    config = replace(played.config, options={"commanders_shown_to": shown_to})
    room = Room.of(owner, replace(played, config=config))
    assert (b"Making News" in downloads.public_log(room.tournament).getvalue()) == shown
