"""E-mail addresses, phone numbers and publisher IDs: read from a list, and kept on the person alone."""

import re
from dataclasses import replace
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from interchange.player_lists import Choices, Role, event_from_list, read_player_list
from rulebook.presets import DEFAULT_PRESET
from tests.events import event
from tests.tournaments.crawling import content, crawl
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tests.tournaments.traces import places_holding
from tournaments.events.commands.events import finish_event
from tournaments.models import Person, Store, Tournament
from tournaments.registration.commands.player_lists import add_list
from tournaments.seasons import computing

ANN, PAT = "ann@example.org", "pat@example.org"


def first(text, **choices):
    entry = read_player_list(text, Choices(**choices)).entries[0]
    return entry.name, entry.email, entry.phone, entry.publisher_id


@pytest.mark.parametrize(
    ("text", "email"),
    [
        (f"Name,E-mail\nAnn Lee,{ANN}", ANN),
        (f"Ann Lee,mailto:{ANN}\nBo Ek,bo@example.org", ANN),
        (f"Username,What is your name?\n{ANN},Ann Lee", ANN),
        (f"Name,Contact email\nAnn Lee,{ANN}", ANN),
        (f"Attendee name,Email\nAnn Lee,{ANN}", ANN),
        (f"Buyer name,Buyer email\nAnn Lee,{ANN}", ANN),
        (f"Name,Email,Attendee name,Attendee email\nPat Lee,{PAT},Ann Lee,{ANN}", ANN),
        (f"Buyer name,Buyer email,Attendee name,Email\nPat Lee,{PAT},Ann Lee,{ANN}", ANN),
        (f"Name,Email,Attendee name\nPat Lee,{PAT},Ann Lee", ""),
        (f"Buyer name,Email,Attendee name\nPat Lee,{PAT},Ann Lee", ""),
        (f"Name,Billing email\nAnn Lee,{PAT}", ""),
        (f"氏名,購入者メールアドレス\nAnn Lee,{PAT}", ""),
        (f"Name,Parent's email\nAnn Lee,{PAT}", ""),
    ],
)
def test_only_the_players_own_address_is_read(text, email):
    assert first(text) == ("Ann Lee", email, "", "")


@pytest.mark.parametrize(
    ("heading", "cell", "phone", "publisher_id"),
    [
        ("Teléfono", "612 345 678", "612 345 678", ""),
        ("Reach me at", "+34 612 345 678", "+34 612 345 678", ""),
        ("Order #", "612345678", "", ""),
        ("Emergency phone", "612345678", "", ""),
        ("DCI #", "1204567890.0", "", "1204567890"),
        ("DCI", "1.2E+09", "", ""),
        ("Wizards account e-mail", ANN, "", ANN),
        ("Pokémon Player ID", "1234", "", "1234"),
        ("Favourite Pokémon", "Porygon2", "", ""),
        ("Konami ID", "0401234567", "", "0401234567"),
        ("GEM ID", "12345678", "", "12345678"),
        ("Bandai member number", "0000123456", "", "0000123456"),
        ("Player ID", "4512345", "", "4512345"),
        ("Player ID", "1", "", ""),
    ],
)
def test_a_number_is_read_by_its_heading(heading, cell, phone, publisher_id):
    assert first(f"Name,{heading}\nAnn Lee,{cell}") == ("Ann Lee", "", phone, publisher_id)


def test_a_bad_detail_is_named_and_holds_nobody_back():
    found = read_player_list(
        f"Name,Email\nAnn,{ANN}\nPat,{PAT}\nBo,none\nCy,\nDi,d@example.org\nEd,{'e' * 250}@a.org"
    )
    assert [bool(entry.email) for entry in found.settled()] == [True, True, False, False, True, False]
    assert [str(note) for note in found.notes] == [
        "Column B (Email) cannot be read in these rows, and is left empty: 4, 7."
    ]


def test_a_row_of_several_players_and_an_events_file_hold_no_details():
    columns = {"A": Role.NAME, "B": Role.NAME, "C": Role.EMAIL}
    assert first(f"One,Two,Email\nAnn,Bo,{ANN}", columns=columns, first_row=2) == ("Ann", "", "", "")
    imported = event_from_list(f"Name,Email\nAnn,{ANN}".encode(), DEFAULT_PRESET.config)
    assert "not stored: B (Email)" in str(imported.warnings[0])


@pytest.fixture
def night(owner):
    return lambda by=owner: Room.of(by, replace(event("mtg", "", n_rounds=1, top_cut=0), uid=str(uuid4())))


def upload(room, *rows, keep=()):
    entries = read_player_list("\n".join(["Name,Email,Phone,DCI", *rows])).settled()
    return [player.person_uid for player in room.do(add_list, entries, keep)]


def test_an_address_or_an_id_with_the_same_name_links_the_entry_and_fills_only_blanks(night):
    ann, bo, _ = upload(night(), f"Ann Lee,{ANN},,", "Bo Ek,bo@example.org,,1234", "Cy,,,")
    assert Person.objects.count() == 2
    assert upload(night(), f"ann lee,{ANN.upper()},612345678,", "Bo Ek,new@example.org,,1234") == [ann, bo]
    assert list(Person.objects.order_by("name").values_list("email", "phone")) == [
        (ANN, "612345678"),
        ("bo@example.org", ""),
    ]


def test_a_family_a_name_a_phone_and_another_store_link_nobody(night, stranger):
    known = upload(night(), f"Ann Lee,{ANN},612345678,", f"Kit Lee,{ANN},,")
    later = upload(night(), f"Max Lee,{ANN},,", "Ann Lee,other@example.org,612345678,", "Kit Lee,,,")
    elsewhere = upload(night(stranger), f"Ann Lee,{ANN},,")
    assert len({*known, *later, *elsewhere}) == 6


def test_nobody_is_linked_twice_or_where_two_regulars_match(night):
    (ann,) = upload(night(), f"Ann Lee,{ANN},,")
    linked, twin = upload(night(), f"Ann Lee,{ANN},,", f"Ann Lee,{ANN},,", keep=[2])
    assert linked == ann != twin
    assert upload(night(), f"Ann Lee,{ANN},,")[0] not in (ann, twin)


def test_a_demo_keeps_no_details(night):
    room = night()
    Tournament.objects.update(simulated=True)
    upload(room, f"Ann Lee,{ANN},,")
    assert not Person.objects.exists()


def test_the_details_reach_the_stores_staff_and_nobody_else(night, desk, api, owner, stranger, caplog):
    caplog.set_level("DEBUG")
    secrets = ("xyzzy@example.org", "+34 699 000 111", "plugh-77")
    room, other, shop = night(), night(stranger), Store.objects.founded_by(owner)
    Store.objects.update(public=True)
    room.tournament.webhooks.create(url="https://receiver.invalid/")
    room.set({"options.claim_entries": True, "auto_export": True})
    text = f"Name,Email,Phone,Konami ID\nAnn Lee,{','.join(secrets)}\nBo Ek,,,"
    assert all(secret in text_of(desk.post(room.staff_url("players"), {"names": text})) for secret in secrets)
    assert api.post(room.api_url("player-list/"), {"text": text}).status_code == 201
    phone, ann = Client(), room.player("Ann Lee").person_uid
    phone.post(f"/j/{room.tournament.join_code}/", {"name": "Ann Lee", "claim": ""})
    room.start_round()
    room.finish_round()
    room.do(finish_event)
    Tournament.objects.update(listed=True)
    computing.refresh(shop.pk)
    assert room.tournament.webhooks.get().deliveries.exists()

    def seen_by(client, room, **how):
        pages = [
            *crawl(client, room, **how).values(),
            client.get(reverse("store:person", args=[shop.pk, ann])),
        ]
        pages.append(client.get(reverse("person", args=[shop.slug, ann])))
        return set(re.findall("|".join(map(re.escape, secrets)), "".join(map(content, pages))))

    assert all(secret in desk.get(reverse("store:person", args=[shop.pk, ann])).text for secret in secrets)
    scorekeeper = room.hire("scorekeeper")
    for client in (
        signed_in(scorekeeper),
        api_for(scorekeeper),
    ):
        assert seen_by(client, room, staff=True) == set()
    assert seen_by(phone, room) == seen_by(signed_in(stranger), other, staff=True) == set()
    files = "".join(content(desk.get(room.staff_url(name))) for name in ("hand-over", "log", "history"))
    assert [secret for secret in secrets if secret in files + caplog.text] == []
    assert places_holding(*secrets, files=False).keys() == {"person"}
