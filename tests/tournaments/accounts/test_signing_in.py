"""One password tried on many names, and signing out with no way back in. All share one address."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from tests.tournaments.room import signed_in, text_of
from tournaments.accounts.commands import staffing
from tournaments.accounts.security.throttling import MOST_NAMES_PER_PASSWORD, MOST_PASSWORDS_PER_BROWSER
from tournaments.models import Account
from tournaments.models.account import Attempt


@pytest.fixture
def olga(db, settings):
    settings.SECRET_KEY = "fixed, since two passwords share a count under one key in 65,536"
    return Account.objects.create_user("olga", password="common")


def tries(client, username, password):
    return client.post("/sign-in/", {"username": username, "password": password}).status_code


def test_a_password_that_was_wrong_for_many_names_is_paused_and_the_room_is_not(olga):
    Account.objects.create_user("kim", password="her own")
    laptop = Client()
    assert tries(laptop, "olga", "common") == 302
    for number in range(MOST_NAMES_PER_PASSWORD):
        assert tries(Client(REMOTE_ADDR=f"127.0.0.{number + 1}"), f"name{number}", "common") == 200
    assert tries(Client(), "olga", "common") == tries(Client(), "nobody", "common") == 429
    assert tries(Client(), "kim", "her own") == tries(laptop, "olga", "common") == 302
    Attempt.objects.update(at=F("at") - timedelta(minutes=5))
    assert tries(Client(), "olga", "common") == 302


def test_repeating_one_mistake_pauses_the_password_for_nobody_else(olga):
    for _ in range(MOST_NAMES_PER_PASSWORD):
        tries(Client(), "ogla", "common")
    assert tries(Client(), "olga", "common") == 302


def test_a_browser_that_tries_many_names_and_passwords_is_paused_alone(olga):
    guesser = Client()
    guesser.get("/sign-in/")
    for number in range(MOST_PASSWORDS_PER_BROWSER):
        assert tries(guesser, f"name{number}", f"guess{number}") == 200
    page = guesser.post("/sign-in/", {"username": "olga", "password": "common"})
    assert (page.status_code, "Wait five minutes" in text_of(page)) == (429, True)
    assert tries(Client(), "olga", "common") == 302


def test_a_judge_with_no_password_is_asked_before_signing_out(duels):
    phone, desk = Client(), duels.staff_url("desk")
    phone.post(duels.do(staffing.invite, "Kim", "judge")[1])
    for _ in range(2):
        assert "You could not sign in again" in text_of(phone.post("/sign-out/"))
    assert phone.get(desk).status_code == 200
    phone.post("/sign-out/", {"confirmed": ""})
    assert phone.get(desk).status_code == 302


def test_someone_who_can_return_is_signed_out_at_once(olga):
    browser = signed_in(olga)
    assert browser.post("/sign-out/").status_code == browser.get("/account/").status_code == 302
