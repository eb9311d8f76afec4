"""Everyone here has one address, as on a venue's Wi-Fi, unless a test says otherwise."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from tests.events import event, uid
from tests.tournaments.room import text_of
from tournaments.accounts.security import throttling
from tournaments.accounts.security.throttling import MOST_PER_BROWSER, Caller
from tournaments.core.credentials import reentry_code
from tournaments.models import Account
from tournaments.models.account import Attempt
from tournaments.registration.commands import joining

MOST_PER_NETWORK = 15


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(throttling, "MOST_PER_NETWORK", MOST_PER_NETWORK)
    monkeypatch.setattr(throttling, "MOST_RECORDED", 2 * MOST_PER_NETWORK)


@pytest.fixture
def room(store):
    return store(event("mtg", "AB"))


@pytest.fixture
def code(room):
    return reentry_code(room.do(joining.issue_link, uid("A")))


def browser(**options):
    client = Client(**options)
    client.get("/")
    return client


def types(client, code, name=""):
    return client.post("/code/", {"code": code, "name": name}, follow=True)


def flood(**options):
    """By a program that keeps no cookies."""
    return [Client(**options).get("/j/2222222/").status_code for _ in range(MOST_PER_NETWORK + 1)]


def test_right_codes_are_never_counted(room, code):
    for number in range(2 * MOST_PER_NETWORK):
        assert Client().post(f"/j/{room.tournament.join_code}/", {"name": f"P{number}"}).status_code == 302
    assert "You're in" in text_of(types(browser(), code))
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("wrong", ["2222222", "22222222"])
def test_a_guessing_browser_is_paused_even_for_a_right_code_and_its_neighbour_is_not(room, code, wrong):
    guesser = browser()
    answers = [types(guesser, wrong).status_code for _ in range(MOST_PER_BROWSER + MOST_PER_NETWORK)]
    assert answers == [400] * MOST_PER_BROWSER + [429] * MOST_PER_NETWORK
    assert types(guesser, code).status_code == types(guesser, room.tournament.join_code).status_code == 429
    assert "You're in" in text_of(types(browser(), code))
    Attempt.objects.update(at=F("at") - timedelta(minutes=5))
    assert "You're in" in text_of(types(guesser, code))


def test_a_guesser_without_cookies_learns_nothing_more_from_bare_codes(room, code):
    assert flood() == [404] * MOST_PER_NETWORK + [429]
    assert Client().get(f"/j/{room.tournament.join_code}/").status_code == 429
    assert types(Client(), code).status_code == 429
    assert "You're in" in text_of(types(Client(REMOTE_ADDR="127.0.0.2"), code))


def test_a_right_code_under_the_wrong_name_looks_like_a_wrong_code(room, code):
    flood()
    answers = {text_of(types(Client(), typed, "B")) for typed in (code, room.tournament.join_code, "2" * 8)}
    assert len(answers) == 1
    assert "do not go together" in answers.pop()


def test_the_room_still_gets_in_during_a_flood(room, code):
    flood()
    phone = browser()
    assert "event's name" in text_of(types(phone, code))
    assert "A You're in" in text_of(types(phone, code, " á"))
    phone = browser()
    form = types(phone, room.tournament.join_code, room.tournament.name.upper())
    assert "Zoë You're in" in text_of(phone.post(form.redirect_chain[-1][0], {"name": "Zoë"}, follow=True))
    assert "B You're in" in text_of(room.phone("B").get(room.public_url("me")))


def test_a_flood_stops_writing_and_old_attempts_are_dropped(room):
    for _ in range(3 * MOST_PER_NETWORK):
        types(Client(), "22222222", "A")
    assert Attempt.objects.count() == throttling.MOST_RECORDED
    assert "127.0.0.1" not in str(list(Attempt.objects.values()))
    Attempt.objects.update(at=F("at") - timedelta(minutes=5))
    types(Client(), "22222222")
    assert Attempt.objects.count() == 1


def test_an_ipv6_network_is_one_address(rf):
    def caller(address):
        return Caller.of(rf.get("/", REMOTE_ADDR=address))

    assert caller("2001:db8::1") == caller("2001:db8::2") != caller("2001:db8:0:1::1")
    assert caller("::ffff:127.0.0.1") == caller("127.0.0.1") != caller("::ffff:127.0.0.2")


def test_wrong_passwords_do_not_pause_a_browser_that_has_signed_in_before(db, settings):
    def signs_in(client, password="right", username="olga"):
        status = client.post("/sign-in/", {"username": username, "password": password}).status_code
        client.post("/sign-out/")
        return status == 302

    for name in ("olga", "guesser"):
        Account.objects.create_user(name, password="right")
    laptop, guesser = Client(), Client()
    assert signs_in(laptop)
    assert signs_in(guesser, username="guesser")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in(guesser, "wrong")
    assert signs_in(laptop)
    assert not signs_in(guesser)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in(laptop, "wrong")
    assert not signs_in(laptop)
