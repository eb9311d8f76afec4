"""Handing in a deck, its deadline, and the event's time zone."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.events import event, uid
from tests.tournaments.events.test_settings import save
from tests.tournaments.room import form_data, signed_in, text_of
from tournaments.events.commands.events import describe_event
from tournaments.models import Tournament
from tournaments.registration.commands.players import edit_player


@pytest.fixture
def room(store):
    return store(event("commander", "ABCD"))


def submit(room, decklist, name="A", commander=""):
    posted = {"decklist": decklist, "commander": commander}
    return room.phone(name).post(room.public_url("deck"), posted, follow=True)


def test_a_list_is_kept_as_it_was_typed(room):
    assert "Your deck is saved." in text_of(
        submit(room, "  1 Sol Ring\r\n\r\n1\tÆther Vial \r\n", commander=" Kinnan ")
    )
    assert room.player("A").decklist == "  1 Sol Ring\n\n1\tÆther Vial \n"
    assert room.player("A").commander == "Kinnan"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://decks.example/a?b=1&c=2", '<a href="https://decks.example/a?b=1&amp;c=2"'),
        ("javascript://decks.example/%0Aalert(1)", '"as-typed">javascript://'),
        ("ftp://decks.example/a", '"as-typed">ftp://'),
        ("1 <b>Island</b>", "1 &lt;b&gt;Island"),
        ('https://decks.example/"x', 'href="https://decks.example/&quot;x"'),
    ],
)
def test_only_a_web_address_becomes_a_link(room, typed, shown):
    submit(room, typed)
    assert shown in signed_in(room.hire("judge")).get(room.staff_url("player", uid("A"))).content.decode()


@pytest.mark.parametrize(("typed", "told"), [(" \r\n", "Paste your list"), ("x" * 20_001, "at most 20000")])
def test_an_empty_or_endless_list_does_not_replace_a_good_one(room, typed, told):
    submit(room, "1 Island")
    assert told in text_of(submit(room, typed))
    assert room.player("A").decklist == "1 Island"


def test_a_late_list_is_refused_and_stays_in_the_form(room):
    room.do(describe_event, decklist_deadline=timezone.now() - timedelta(seconds=1))
    page = text_of(submit(room, "1 Island"))
    assert "Decklists are closed" in page
    assert "1 Island" in page
    assert room.player("A").decklist is None


def test_with_no_deadline_round_1_fixes_the_lists_that_are_in(room):
    submit(room, "1 Island")
    room.start_round()
    submit(room, "1 Swamp")
    submit(room, "1 Forest", name="B")
    assert (room.player("A").decklist, room.player("B").decklist) == ("1 Island", "1 Forest")


def test_staff_see_whose_list_is_missing(room, desk):
    room.do(describe_event, decklist_deadline=timezone.now() + timedelta(hours=1))
    submit(room, "1 Island")
    submit(room, "", name="B", commander="Kinnan")
    assert "3 decklists are missing" in text_of(desk.get(room.staff_url("console")))
    missing = desk.get(room.staff_url("decklists"), {"show": "missing"}).context["page"]
    assert [player.name for player in missing] == ["B", "C", "D"]


def test_the_deadline_is_typed_and_shown_in_the_events_zone(room, desk, client):
    save(room, desk, {"time_zone": "Asia/Tokyo", "decklist_deadline": "2031-03-01T09:30"})
    assert room.tournament.decklist_deadline == datetime(2031, 3, 1, 0, 30, tzinfo=UTC)
    assert "09:30 JST" in text_of(client.get(room.public_url("about")))
    assert "JST" in text_of(desk.get(room.staff_url("history")))
    assert 'value="2031-03-01T09:30"' in desk.get(room.staff_url("settings")).content.decode()


@pytest.mark.parametrize(
    ("zone", "typed", "told"),
    [
        ("Europe/Berlin", "2031-03-30T02:30", "may not exist"),
        ("Asia/Tokyo", "0001-01-01T00:00", "Check the year"),
        ("Mars/Olympus", "2031-03-01T09:30", "Select a valid choice"),
    ],
)
def test_an_impossible_deadline_is_refused(room, desk, zone, typed, told):
    assert told in text_of(save(room, desk, {"time_zone": zone, "decklist_deadline": typed}))
    assert room.tournament.decklist_deadline is None


def test_a_new_event_takes_the_browsers_zone_and_suggests_it_next_time(desk):
    desk.post("/events/new/", {"name": "x", "start_from": "mtg", "time_zone": "America/Lima"})
    assert Tournament.objects.get().time_zone == "America/Lima"
    assert desk.get("/events/new/").context["form"]["time_zone"].value() == "America/Lima"


def test_the_api_reads_a_deadline_in_the_events_zone(room, api):
    api.patch(room.api_url(), {"time_zone": "Asia/Tokyo", "decklist_deadline": "2031-03-01T09:30"})
    assert room.tournament.decklist_deadline == datetime(2031, 3, 1, 0, 30, tzinfo=UTC)


def test_a_deck_page_left_open_keeps_the_list_that_staff_entered_since(room):
    phone, page = room.phone("A"), room.public_url("deck")
    shown = form_data(phone.get(page).context["form"])
    room.do(edit_player, uid("A"), decklist="1 Island\n1 Swamp")
    phone.post(page, shown | {"commander": "Kinnan"})
    assert (room.player("A").decklist, room.player("A").commander) == ("1 Island\n1 Swamp", "Kinnan")
