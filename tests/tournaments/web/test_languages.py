"""Pages as a visitor who reads Spanish gets them."""

import re
from datetime import UTC, date, datetime

import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation

from tests import catalog
from tests.events import event, play, uid
from tests.tournaments.crawling import crawl
from tests.tournaments.room import signed_in, text_of
from tournaments.events.commands.events import describe_event


@pytest.fixture
def room(store):
    room = store(play(event("mtg", "ABCD", n_rounds=3, top_cut=2), "AB 2-0", "CD 2-1"))
    room.start_round()
    return room


def in_spanish(client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    return client


@pytest.mark.parametrize(("asked", "shown"), [("es-MX,en;q=0.5", "Iniciar sesión"), ("fr", "Sign in")])
def test_the_browser_chooses_the_language(owner, asked, shown):
    assert shown in text_of(Client().get(reverse("sign-in"), headers={"Accept-Language": asked}))


def test_the_switch_outranks_the_browser_for_a_year_and_returns_to_the_page(room):
    client, page = Client(headers={"Accept-Language": "en"}), room.public_url("standings")
    assert "Español" in text_of(client.get(page))
    answer = client.post(reverse("set-language"), {"language": "es"}, headers={"Referer": page})
    assert answer.url == page
    assert answer.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] == 365 * 24 * 60 * 60
    assert "Clasificación" in text_of(client.get(page))


def test_a_page_kept_for_a_phone_follows_its_language(room):
    phone, page = room.phone("A"), room.public_url("me")
    for _ in range(3):
        assert "Round 2" in text_of(phone.get(page))
    assert "Ronda 2" in text_of(in_spanish(phone).get(page))


def test_history_made_in_spanish_is_read_in_each_language(room):
    with translation.override("es"):
        room.enter(1, "2-0")
    history = room.staff_url("history")
    assert "Entered the result" in text_of(signed_in(room.owner).get(history))
    assert "Anotó el resultado" in text_of(in_spanish(signed_in(room.owner)).get(history))


def test_decimals_keep_their_point(room):
    assert "0.33" in text_of(in_spanish(Client()).get(room.public_url("why", uid("A"))))


def test_dates_reach_their_inputs_as_browsers_want_them(room):
    room.do(describe_event, date=date(2026, 8, 2), decklist_deadline=datetime(2026, 8, 1, 9, tzinfo=UTC))
    page = in_spanish(signed_in(room.owner)).get(room.staff_url("settings"))
    assert b'value="2026-08-02"' in page.content
    assert b'value="2026-08-01T09:00"' in page.content
    assert "2 de agosto de 2026" in text_of(page)


def test_no_page_shows_an_english_phrase(room):
    spanish = catalog.read(catalog.ROOT / "locale/es/LC_MESSAGES/django.po")
    phrases = {
        part.strip()
        for message in spanish
        if not message.pluralizable and message.id != message.string
        for part in re.split(r"%\(\w+\)[sd]", message.id)
        if len(part.split()) > 1 and part not in message.string
    }
    found = {
        (address, phrase)
        for client, staff in ((signed_in(room.owner), True), (room.phone("A"), False))
        for address, page in crawl(in_spanish(client), room, staff=staff).items()
        if "html" in page.get("Content-Type", "") and not address.startswith(("/manual/", "/api/"))
        for text in [text_of(page)]
        for phrase in phrases
        if phrase in text
    }
    assert found == set()


@pytest.mark.parametrize(
    ("tags", "drawn"),
    [
        ('{% translate "Table" %}', ["Table", "Mesa", "Table"]),
        ("{% translate word %}", ["Table", "Empate", "Rank"]),
        ('{% translate "Table"|add:word %}', ["TableTable", "MesaDraw", "TableRank"]),
        ('{% translate "Table" as said %}[{{ said }}]', ["[Table]", "[Mesa]", "[Table]"]),
    ],
)
def test_only_plain_words_are_remembered_and_each_language_has_its_own(tags, drawn):
    page = Template("{% load i18n %}" + tags)
    for language, word, expected in zip(("en", "es", "en"), ("Table", "Draw", "Rank"), drawn, strict=True):
        with translation.override(language):
            assert page.render(Context({"word": word})) == expected
