import re
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from tests.tournaments.room import signed_in, text_of
from tournaments.accounts.commands.passwords import reset_path
from tournaments.core.errors import MissingError
from tournaments.models import Account

OLD, NEW = "old horse battery", "new horse battery"
TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def olga(db):
    return Account.objects.create_user("olga", "olga@podium.test", OLD)


@pytest.fixture
def with_mail(settings):
    settings.PODIUM_SENDS_MAIL, settings.PODIUM_URL = True, "https://podium.test"


def signs_in(password):
    return Client().post("/sign-in/", {"username": "olga", "password": password}).status_code == 302


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def choose_password(path, passwords=TWICE):
    client = Client()
    form = client.get(path, follow=True)
    return client, client.post(form.request["PATH_INFO"], passwords)


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(olga):
    here, elsewhere = signed_in(olga), signed_in(olga)
    assert here.post("/account/", {"old_password": "wrong", **TWICE}).status_code == 400
    here.post("/account/", {"old_password": OLD, **TWICE})
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert (signs_in(NEW), signs_in(OLD)) == (True, False)


def test_signing_out_ends_the_session_for_whoever_copied_its_cookie(olga):
    here, copy = signed_in(olga), Client()
    copy.cookies["sessionid"] = here.cookies["sessionid"].value
    assert is_signed_in(copy)
    here.post("/sign-out/")
    assert not is_signed_in(copy)


def test_a_mailed_link_leads_to_the_configured_address_and_works_once(olga, with_mail, client, mailoutbox):
    elsewhere = signed_in(olga)
    client.post("/password/", {"email": "OLGA@podium.test"}, headers={"Host": "elsewhere.test"})
    (mail,) = mailoutbox
    assert mail.to == ["olga@podium.test"]
    assert "elsewhere" not in mail.subject + mail.body
    path = re.search(r"^https://podium\.test(/\S+)$", mail.body, re.MULTILINE)[1]
    assert choose_password(path, {"new_password1": "short", "new_password2": "short"})[1].status_code == 400
    assert is_signed_in(choose_password(path)[0])
    assert (signs_in(NEW), signs_in(OLD), is_signed_in(elsewhere)) == (True, False, False)
    assert "has been used" in text_of(Client().get(path, follow=True))


def test_asking_for_a_link_tells_nothing_and_fills_no_inbox(olga, with_mail, mailoutbox):
    asked = ("olga@podium.test", "olga@podium.test", "nobody@podium.test")
    assert len({text_of(Client().post("/password/", {"email": e}, follow=True)) for e in asked}) == 1
    assert len(mailoutbox) == 1


def test_without_mail_the_page_names_the_command(olga, client, mailoutbox):
    assert "podium reset-password" in text_of(client.post("/password/", {"email": olga.email}))
    assert not mailoutbox
    assert "Email" not in text_of(signed_in(olga).get("/account/"))


def test_the_operators_link_gives_a_password_to_an_account_that_has_none(db):
    Account.objects.create_user("olga")
    choose_password(reset_path("Olga"))
    assert signs_in(NEW)
    with pytest.raises(MissingError, match="No account is named"):
        reset_path("olaf")


def test_a_link_expires_after_an_hour(olga, monkeypatch):
    path = reset_path("olga")
    later = default_token_generator._now() + timedelta(minutes=61)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert choose_password(path)[1].status_code == 404


def test_an_address_is_given_at_sign_up_and_changed_only_with_the_password(db, with_mail, settings, client):
    assert client.get("/sign-up/").status_code == 404
    settings.PODIUM_OPEN_SIGNUP = True
    client.post(
        "/sign-up/", {"username": "olga", "email": "a@podium.test", "password1": OLD, "password2": OLD}
    )
    assert client.post("/account/email/", {"email": "b@podium.test", "password": NEW}).status_code == 400
    assert Account.objects.get().email == "a@podium.test"
    client.post("/account/email/", {"email": "b@podium.test", "password": OLD})
    assert Account.objects.get().email == "b@podium.test"
