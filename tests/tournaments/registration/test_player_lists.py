"""Adding a list by way of its preview, on the pages and in the API."""

from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.events import event, play, with_players
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments.history.commands import undo
from tournaments.registration.commands import players
from tournaments.registration.forms import player_lists as forms


class Fields(HTMLParser):
    """What a browser would send for the preview's form, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values, self._select = {}, None
        self.feed(page.content.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self.values[self._select] = attributes["value"]
        elif tag == "input" and (attributes["type"] not in ("file", "checkbox") or "checked" in attributes):
            self.values[attributes["name"]] = attributes.get("value", "")


def upload(data):
    return SimpleUploadedFile("friday.csv", data)


@pytest.fixture
def room(owner):
    return Room.of(owner, event("commander", "AB"))


@pytest.fixture
def start(room, desk):
    return lambda **data: desk.post(room.staff_url("players"), data, follow=True)


@pytest.fixture
def send(room, desk):
    return lambda page, **more: desk.post(
        room.staff_url("player-list"), Fields(page).values | more, follow=True
    )


def added(room):
    return list(room.tournament.players.order_by("pk").values_list("name", flat=True))[2:]


def test_a_file_is_stored_only_when_confirmed_and_as_one_change(room, start, send):
    revision = room.tournament.revision
    page = start(
        file=upload("Nombre;Apellidos;Correo;Byes\nJosé;Muñoz;jm@example.com;1\nAnn;Lee;;".encode("cp1252"))
    )
    assert "José Muñoz" in text_of(page)
    assert "jm@example.com" in text_of(page)
    assert room.tournament.revision == revision
    assert "Added 2 players." in text_of(send(page, add=""))
    assert room.tournament.players.get(name="José Muñoz").awarded_byes == 1
    assert room.tournament.revision == revision + 1
    room.do(undo.undo, room.tournament.changes.latest("pk").pk)
    assert added(room) == []


@pytest.mark.parametrize(
    ("ticks", "expected"),
    [({}, ["Zoë"]), ({"keep": ["3"]}, ["Zoë", "ZOË"]), ({"keep_all": "on"}, ["a", "Zoë", "ZOË"])],
)
def test_each_duplicate_is_skipped_unless_it_is_kept(room, start, send, ticks, expected):
    page = start(names="a\nZoë\nZOË")
    assert "a A Already in the event 3 ZOË Zoë Row 2" in text_of(page)
    send(page, add="", **ticks)
    assert added(room) == expected


def test_a_pasted_block_asks_and_a_changed_answer_is_shown_before_it_is_added(room, start, send):
    page = start(names="Lee\tAnn\r\nEk\tBo")
    assert "Which columns hold the names" in text_of(page)
    page = send(page, add="", column_A="last_name", column_B="first_name")
    assert "Nobody was added" in text_of(page)
    assert added(room) == []
    send(page, add="")
    assert added(room) == ["Ann Lee", "Bo Ek"]


def test_a_comma_can_turn_out_to_be_a_separator(room, start, send):
    page = start(names="Ann Lee, Krenko\nBo Ek, Atraxa")
    assert "What does the comma mean" in text_of(page)
    page = send(page, commas="separator")
    assert "Which columns hold the names" in text_of(page)
    send(send(page, column_B="commander"), add="")
    assert room.tournament.players.get(name="Bo Ek").commander == "Atraxa"


def test_another_encoding_can_be_chosen(room, start, send):
    send(send(start(file=upload("Иван\nАнна".encode("cp1251"))), encoding="cp1251"), add="")
    assert added(room) == ["Иван", "Анна"]


def test_a_problem_holds_the_list_back_until_its_column_is_ignored(room, start, send):
    page = send(start(names="Name\tByes\nAnn\tmaybe"), add="")
    assert "not a number of byes" in text_of(page)
    assert added(room) == []
    send(send(page, column_B="ignored"), add="")
    assert added(room) == ["Ann"]


def test_a_list_confirmed_twice_counts_once(room, start, send):
    page = start(file=upload(b"Ann\nBo"))
    send(page, add="")
    assert "Nobody was added" in text_of(send(page, add="", keep_all="on"))
    assert added(room) == ["Ann", "Bo"]


def test_the_preview_says_who_would_wait(room, start, send):
    room.set({"options.player_cap": 3})
    page = start(file=upload(b"Ann\nBo\nCy"))
    assert "2 players are over the cap" in text_of(page)
    assert "on the waitlist: Bo, Cy" in text_of(send(page, add=""))


def test_more_duplicates_than_a_form_has_fields_can_be_confirmed(room, start, send):
    send(start(file=upload(b"Name\n" + b"Ann\n" * 5100)), add="", keep="5100")
    assert added(room) == ["Ann", "Ann"]


def test_a_file_too_large_to_carry_is_chosen_again(room, start, send, monkeypatch):
    monkeypatch.setattr(forms, "_MOST_CARRIED", 1)
    page = start(file=upload(b"Ann\nBo"))
    assert "choose it again" in text_of(page)
    assert "did not arrive" in text_of(send(page, add=""))
    send(page, add="", file=upload(b"Ann\nBo"))
    assert added(room) == ["Ann", "Bo"]


def test_a_wrong_file_is_refused_beside_the_form(start):
    page = start(file=upload(b"\xd0\xcf\x11\xe0" + bytes(100)))
    assert page.status_code == 400
    assert "Save it as XLSX or CSV" in text_of(page)


def test_a_judge_can_neither_preview_nor_add(room):
    judge = room.hire("judge")
    page = signed_in(judge).post(room.staff_url("players"), {"names": "Name\nAnn"})
    assert page.status_code == 400
    assert signed_in(judge).post(room.staff_url("player-list")).status_code == 403
    assert api_for(judge).post(reverse("api:player-list", args=[room.pk]), {"text": "Ann"}).status_code == 403


def test_the_api_previews_asks_and_adds(room, owner):
    api, address = api_for(owner), reverse("api:player-list", args=[room.pk])
    body = {"text": "Lee\tAnn\nEk\tBo\nek\tbo\nLEE\tANN"}
    preview = api.post(f"{address}preview/", body, format="json").json()
    assert [question["choice"] for question in preview["questions"]] == ["columns"]
    assert preview["players"][2]["duplicate_of"] == {"name": "Ek Bo", "row": 2}
    assert api.post(address, body, format="json").json()["code"] == "ambiguous_list"
    assert added(room) == []
    data = {"file": upload(body["text"].encode()), "columns": "A=last_name,B=first_name", "keep": [3]}
    assert api.post(address, data, format="multipart").json()["skipped"] == 1
    assert added(room) == ["Ann Lee", "Bo Ek", "bo ek"]


def test_names_that_differ_by_a_mark_are_all_added_with_a_hint(room, start):
    assert "Á / A, Dung / Dũng" in text_of(start(names="Á\nDũng\nDung"))
    assert added(room) == ["Á", "Dũng", "Dung"]
    assert "Dúng Looks like Dũng" in text_of(start(file=upload("Dúng".encode())))


STATUSES = "Name,Status\nAnn,Paid\nBo,Refunded\nCy,On hold"
SENT_TWICE = "Name,Commander\nAnn,Kinnan\nAnn,Tivit"


def test_the_page_asks_about_a_status_and_takes_the_answer(room, start, send):
    page = start(names=STATUSES)
    assert "Column B (Status) marks some rows as “On hold”" in text_of(page)
    assert "Left out as “Refunded”: Bo." in text_of(page)
    send(send(page, **{"status_On%20hold": "leave_out", "status_Refunded": "add"}), add="")
    assert added(room) == ["Ann", "Bo"]


def test_the_page_offers_the_later_deck_of_a_form_sent_twice(room, start, send):
    page = start(names=SENT_TWICE)
    assert "row 3 is the latest" in text_of(page)
    send(page, add="")
    assert room.tournament.players.get(name="Ann").commander == "Tivit"


@pytest.mark.parametrize(
    ("body", "question", "expected"),
    [
        ({"text": STATUSES, "leave_out": "refunded, on hold"}, "leave_out", ["Ann"]),
        ({"text": STATUSES, "leave_out": ""}, "leave_out", ["Ann", "Bo", "Cy"]),
        ({"text": SENT_TWICE, "repeats": "latest"}, "repeats", ["Ann"]),
        ({"text": SENT_TWICE, "keep": [2]}, "repeats", ["Ann", "Ann"]),
        ({"text": "Ann\nBo\ncy@example.org", "contacts": "remove"}, "contacts", ["Ann", "Bo"]),
    ],
)
def test_the_api_asks_what_the_page_asks(room, owner, body, question, expected):
    api, address = api_for(owner), reverse("api:player-list", args=[room.pk])
    preview = api.post(f"{address}preview/", {"text": body["text"]}).json()
    assert [each["choice"] for each in preview["questions"]] == [question]
    assert api.post(address, {"text": body["text"]}).json()["code"] == "ambiguous_list"
    assert api.post(address, body, format="multipart").status_code == 201
    assert added(room) == expected


def deck_of(room, name):
    return room.tournament.players.values_list("commander", "decklist").get(name=name)


def test_a_later_export_replaces_only_the_decks_that_are_ticked(room, start, send):
    room.do(players.edit_player, room.player("A").uid, commander="Kinnan", decklist="1 Sol Ring")
    page = start(names="Name,Commander,Decklist\na,Tivit,\nB,Magda,")
    assert "a Tivit In place of: Kinnan" in text_of(page)
    assert "Updated 1 deck. Skipped 1 duplicate." in text_of(send(page, add="", update="1"))
    assert (deck_of(room, "A"), deck_of(room, "B")) == (("Tivit", "1 Sol Ring"), ("", None))


def test_a_deck_that_arrived_after_the_preview_is_not_replaced_unseen(room, start, send):
    page = start(names="Name,Commander\nA,Tivit")
    room.do(players.edit_player, room.player("A").uid, commander="Kinnan")
    assert "the preview has changed" in text_of(send(page, add="", update="1"))
    assert deck_of(room, "A")[0] == "Kinnan"


def test_the_api_offers_a_later_deck_and_takes_it_when_asked(room, owner):
    api, address = api_for(owner), reverse("api:player-list", args=[room.pk])
    body = {"text": "Name,Commander\nA,Tivit\nCy,Magda"}
    lines = api.post(f"{address}preview/", body).json()["players"]
    assert [line["has_new_deck"] for line in lines] == [True, False]
    assert "another deck for A" in api.post(address, body).json()["notes"][0]
    assert deck_of(room, "A")[0] == ""
    assert api.post(address, body | {"update_all": True}).json()["updated"] == 1
    assert deck_of(room, "A")[0] == "Tivit"


def test_a_list_in_the_import_box_starts_an_event_of_the_chosen_format(desk, owner):
    address = reverse("import-event")
    page = desk.post(address, {"file": upload(b"Name,Corp\nAnn,Sportsmetal\nann,")})
    page = desk.post(address, Fields(page).values | {"preset": "netrunner", "add": ""})
    assert "Sportsmetal" in text_of(page)
    assert not owner.tournaments.exists()
    desk.post(address, Fields(page).values | {"add": ""})
    tournament = owner.tournaments.get()
    assert tournament.name == "friday"
    assert [(p.name, p.details) for p in tournament.players.all()] == [
        ("Ann", {"corp_identity": "Sportsmetal"})
    ]


def test_pairings_come_as_csv_with_byes_and_no_formulas(store, desk, owner):
    played = play(event("commander", "ABCDEFGHI"), "ABCD", "EFG", byes="H", losses="I")
    room = store(with_players(with_players(played, "A", name="=1+1"), "E", name="Lee, Zoë"))
    api, address = api_for(owner), lambda number: reverse("api:pairings-csv", args=[room.pk, number])
    for answer in (desk.get(room.staff_url("pairings-csv"), {"round": 1}), api.get(address(1))):
        assert answer.getvalue().decode("utf-8-sig").splitlines() == [
            "table,player 1,player 2,player 3,player 4",
            "1,'=1+1,B,C,D",
            '2,"Lee, Zoë",F,G,',
            "bye,H,,,",
            "game loss,I,,,",
        ]
    assert api.get(address(2)).status_code == 404
