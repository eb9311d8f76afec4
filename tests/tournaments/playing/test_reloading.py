"""A phone that reloads its page gets what is true now, though the room is cached."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import uid
from tests.tournaments.phones import report_form, send
from tests.tournaments.room import text_of
from tournaments.events.commands import events
from tournaments.models import Computation
from tournaments.registration.commands import joining
from tournaments.rounds.commands import clock


@pytest.fixture
def page(duels):
    """Loads A's page, whose room is cached by now."""
    phone, address = duels.phone("A"), duels.public_url("me")
    for _ in range(3):
        phone.get(address)

    def load():
        return phone.get(address)

    load.phone = phone
    return load


def test_a_reload_costs_three_queries(page, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert "Table 1" in text_of(page())


def test_any_change_shows_at_once(duels, page):
    duels.enter(1, "2-1")
    assert "Confirmed: A won 2-1" in text_of(page())


def test_each_load_has_a_report_key_of_its_own(duels, page):
    first, second = (report_form(duels, page.phone) for _ in range(2))
    assert first["key"] != second["key"]
    send(duels, page.phone, second, result="2-0")
    assert duels.table().summary == "A won 2-0"


def test_the_clock_runs_on(duels, page, monkeypatch, django_assert_num_queries):
    def seconds_left():
        return float(re.search(r'data-seconds-left="([\d.]+)', page().text)[1])

    duels.do(clock.set_clock, 1, running=True)
    before, later = seconds_left(), timezone.now() + timedelta(minutes=10)
    monkeypatch.setattr(timezone, "now", lambda: later)
    with django_assert_num_queries(3):
        assert before - seconds_left() == pytest.approx(600, abs=60)


def test_a_deadline_that_passes_shows_at_once(duels, page, monkeypatch):
    deadline = timezone.now() + timedelta(hours=1)
    duels.do(events.describe_event, decklist_deadline=deadline)
    assert "Submit a deck" in text_of(page())
    monkeypatch.setattr(timezone, "now", lambda: deadline + timedelta(seconds=1))
    assert "Submit a deck" not in text_of(page())


def test_a_revoked_phone_gets_no_page(duels, page):
    duels.player("A").credentials.all().delete()
    assert "Table 1" not in text_of(page())


def test_a_message_is_shown_once(duels, page):
    page.phone.post(duels.public_url("report"))
    assert ["notice error" in page().text.partition("<main")[0] for _ in range(2)] == [True, False]


def test_another_browser_with_the_same_link_gets_its_own_csrf_token(duels, client):
    link = duels.public_url("personal-link", duels.do(joining.issue_link, uid("A")))
    first, second = (type(client)(enforce_csrf_checks=True) for _ in range(2))
    for phone in (first, second, first, second):
        phone.get(link, follow=True)
    for phone in (first, second):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', phone.get(duels.public_url("me")).text)[1]
        assert phone.post(duels.public_url("call-judge"), {"csrfmiddlewaretoken": token}).status_code == 302


def test_a_phone_asks_for_its_standing_only_until_that_counts_what_it_has_seen(duels, page):
    duels.enter(1, "2-1")
    assert duels.points("A") == 3
    stored = Computation.objects.get(tournament=duels.pk)
    Computation.objects.update(revision=stored.revision - 1, claimed_at=timezone.now())
    address = re.search(r'data-address="([^"]+)', page().text)[1]
    assert "being updated" in text_of(page.phone.get(address))
    Computation.objects.update(revision=stored.revision)
    duels.enter(2, "2-1")
    answer = text_of(page.phone.get(address))
    assert "1-0-0" in answer
    assert "being updated" not in answer


def test_a_phone_asks_for_its_first_standing_though_none_is_stored_yet(duels, page):
    duels.enter(1, "2-1")
    Computation.objects.filter(tournament=duels.pk).update(revision=0, version="", claimed_at=timezone.now())
    waiting = page().text
    assert 'class="updating"' in waiting
    Computation.objects.update(claimed_at=None)
    assert "1-0-0" in text_of(page.phone.get(re.search(r'data-address="([^"]+)', waiting)[1]))
