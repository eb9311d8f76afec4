"""A phone remembers its person."""

import pytest
from django.db.models import QuerySet
from django.test import Client
from django.urls import reverse

from tests.tournaments.regulars.phones.steps import Phone, anas
from tournaments.models import Person, Tournament
from tournaments.registration.commands import joining
from tournaments.regulars.queries.phones import person_with_token


def test_next_week_is_one_tap_which_renews_the_cookie(phone, ana, room, shop):
    assert "Join as Ana I am someone else" in phone.scan(room)
    answer = phone.post(f"/j/{room.tournament.join_code}/", {"regular": ""})
    assert answer.cookies[f"regular_{shop.pk}"]["max-age"] > 365 * 86400
    assert "Ana You're in" in phone.read(room)
    assert anas(room) == [ana.uid]


def test_a_phone_whose_first_answer_was_lost_is_one_person_and_is_remembered(night, shop):
    phone, room = Phone(), night()
    phone.scan(room)
    for _ in range(2):
        copy = Client(headers={"Cookie": phone.cookies.output(attrs=[], header="", sep=";")})
        copy.post(f"/j/{room.tournament.join_code}/", {"name": "Bo"})
    assert [phone.person(shop)] == list(Person.objects.all())
    assert phone.person(shop).uid == room.player("Bo").person_uid


def test_an_ordinary_join_locks_only_the_event(phone, room, monkeypatch):
    locked, lock = [], QuerySet.select_for_update
    monkeypatch.setattr(
        QuerySet, "select_for_update", lambda q, **how: locked.append(q.model) or lock(q, **how)
    )
    phone.scan(room, regular="")
    Phone().scan(room, name="Bo")
    assert locked == [Tournament, Tournament]


def test_a_ticked_regular_connects_to_their_entry_after_joining_has_closed(phone, ana, ticked):
    ticked.start_round()
    assert "Joining is closed" not in phone.scan(ticked)
    assert "Continue as Ana" in phone.read(ticked)
    assert "My table" in phone.scan(ticked, regular="")
    assert anas(ticked) == [ana.uid]


def test_without_an_entry_a_regular_needs_the_join_code_and_open_joining(phone, room):
    assert "You are not in this event" in phone.press(room, "connect-regular")
    room.start_round()
    assert "Joining is closed" in phone.scan(room, regular="")
    assert anas(room) == []


def test_a_namesake_does_not_block_a_regular(phone, ana, room):
    Phone().scan(room, name="Ana")
    assert "You're in" in phone.scan(room, regular="")
    assert [uid == ana.uid for uid in anas(room)] == [False, True]


def test_someone_else_joins_on_a_lent_phone_which_goes_on_remembering_its_owner(phone, ana, room, shop, code):
    assert "Bo You're in" in phone.scan(room, name="Bo", guest="")
    assert code[:5] not in phone.read(room, "own-code")
    assert "has to forget them first" in phone.press(room, "ask-to-be-remembered")
    phone.press(room, "leave-phone")
    assert phone.person(shop) == ana != shop.people.filter(uid=room.player("Bo").person_uid).first()


@pytest.mark.parametrize("how", ["leave", "forget"])
def test_a_phone_forgets_its_person_and_their_code_goes_on_working(phone, ana, room, shop, code, how):
    token = phone.token(shop)
    phone.scan(room, regular="")
    phone.post(
        room.public_url("leave-phone") if how == "leave" else reverse("forget-regular", args=[shop.pk])
    )
    assert (phone.token(shop), person_with_token(shop, token)) == ("", None)
    assert "now remembers you as Ana" in Phone().type(code)


def test_a_demo_an_erased_person_and_another_store_remember_nobody(phone, ana, room, night, stranger, code):
    assert "Join as Ana" not in phone.scan(night(by=stranger))
    demo = night()
    Tournament.objects.filter(pk=demo.pk).update(simulated=True)
    assert "no longer remembers you" in phone.scan(demo, regular="")
    Phone().scan(demo, name="Bo")
    assert list(Person.objects.all()) == [ana]
    Person.objects.update(erased=True)
    assert "no longer remembers you" in phone.scan(room, regular="")
    assert "not known here" in Phone().type(code)


def test_a_new_link_keeps_a_lost_phone_out_but_a_first_card_does_not(phone, ticked, code):
    uid = ticked.player("Ana").uid
    ticked.do(joining.issue_link, uid)
    assert "Ana You're in" in phone.scan(ticked, regular="")
    ticked.do(joining.issue_link, uid)
    assert "issued you a new link" in phone.scan(ticked, regular="")
    finder = Phone()
    finder.type(code)
    assert "issued you a new link" in finder.press(ticked, "connect-regular")


def test_a_program_joins_returns_and_forgets(night, client):
    def post(path, **body):
        return client.post(f"/api/v1/{path}/", body, content_type="application/json")

    first, second = night(), night()
    body = {"code": first.tournament.join_code, "name": "Bo", "attempt": "a" * 32}
    joined = post("join", **body).json()
    assert post("join", **body).json() == joined
    key = post("regular", code=joined["regular_code"]).json()["regular_key"]
    assert post("join", code=second.tournament.join_code, regular_key=key).json()["regular_key"] == key
    assert second.player("Bo").person_uid == first.player("Bo").person_uid
    post("regular/forget", regular_key=key)
    assert post("join", code=second.tournament.join_code, regular_key=key).json()["code"] == "not_remembered"
    assert list(post("join", code=second.tournament.join_code).json()["fields"]) == ["name"]


def test_the_players_of_a_first_event_are_not_asked_about_earlier_ones(night):
    phone, first = Phone(), night()
    assert "played here before" not in phone.scan(first)
    assert "events and results" not in phone.scan(first, name="Bo")
    assert "My earlier events and results" in phone.read(first, "own-code")
    second = night()
    Tournament.objects.filter(pk=second.pk).update(previous=first.pk)
    assert "I have played here before" in Phone().scan(second)
    assert "My earlier events and results" in phone.scan(second, regular="")
