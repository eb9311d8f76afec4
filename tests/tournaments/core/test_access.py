"""What pages offer to each role, and how accounts and tokens come and go. `test_routes` tries every route."""

from html.parser import HTMLParser

import pytest
from django.db import transaction
from django.test import Client

from tests.events import uid
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.accounts.commands import accounts
from tournaments.judging.commands import calls, penalties, tables
from tournaments.models import Account


class Offers(HTMLParser):
    """Where a page's links and buttons lead."""

    def __init__(self, address, page):
        super().__init__()
        self.links, self.posts, self._here, self._form = set(), set(), address, None
        self.feed(page.content.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "a":
            self.links.add(attributes["href"].partition("#")[0])
        elif tag == "form":
            self._form = attributes.get("action", self._here) if attributes.get("method") == "post" else None
        elif tag == "button" and self._form and "disabled" not in attributes:
            self.posts.add(attributes.get("formaction", self._form))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def refused_offers(room, browser):
    """Follows every link among the staff pages and presses every button, keeping no change."""
    root = room.staff_url("console")
    queue, seen, refused = [root, f"{root}?round=1"], set(), set()
    while queue:
        address = queue.pop()
        if address in seen or not address.startswith(root):
            continue
        seen.add(address)
        page = browser.get(address)
        if page.status_code == 403:
            refused.add(address)
        elif page.get("Content-Type", "").startswith("text/html"):
            offers = Offers(address, page)
            queue += offers.links
            for action in (post for post in offers.posts - seen if post.startswith(root)):
                seen.add(action)
                with transaction.atomic():
                    answer = browser.post(action, {"result": "1"}, follow=True)
                    transaction.set_rollback(True)
                if answer.status_code == 403 or "Your role in this event" in text_of(answer):
                    refused.add(f"{address} -> {action}")
    assert room.staff_url("table", 1, 1) in seen
    return refused


@pytest.mark.parametrize(
    ("role", "moment"),
    [
        ("judge", "playing"),
        ("judge", "draft"),
        ("scorekeeper", "playing"),
        ("scorekeeper", "draft"),
    ],
)
def test_pages_offer_a_role_only_what_it_may_do(duels, role, moment):
    duels.do(penalties.give_penalty, uid("A"), "warning", "Slow play")
    duels.finish_round()
    duels.start_round()
    duels.do(tables.add_time, 2, 1, 5)
    calls.call_judge(duels.player("A"), duels.tournament)
    duels.do(calls.take_call, duels.player("A").calls.get().pk)
    if moment == "draft":
        duels.finish_round()
        duels.pair()
    assert refused_offers(duels, signed_in(duels.hire(role))) == set()


def test_an_organizer_neither_lists_nor_copies_anothers_event(duels, stranger):
    browser = signed_in(stranger)
    assert "You have no events yet" in text_of(browser.get("/"))
    assert (
        browser.post(f"/events/new/?copy={duels.pk}", {"name": "x", "start_from": duels.pk}).status_code
        == 400
    )
    assert api_for(stranger).get("/api/v1/tournaments/").json()["results"] == []
    assert (
        api_for(stranger).post("/api/v1/tournaments/", {"name": "x", "copy_of": duels.pk}).status_code == 404
    )


def test_forms_need_their_csrf_token(duels, owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    assert "That form has expired" in text_of(
        browser.post(duels.staff_url("slip", 1), {"table": 1, "result": "20"})
    )
    assert duels.table().result == ()


def sign_up(path, username):
    client = Client()
    client.post(
        path, {"username": username, "password1": "seven hills of Rome", "password2": "seven hills of Rome"}
    )
    return client


@pytest.mark.django_db
def test_the_first_organizers_link_works_once_and_only_they_invite_others():
    outdated, path = accounts.first_organizer_path(), accounts.first_organizer_path()
    sign_up(outdated, "early")
    first = sign_up(path, "first")
    sign_up(path, "again")
    sign_up("/sign-up/", "uninvited")
    assert accounts.first_organizer_path() is None
    second = sign_up(first.post("/account/invite/").context["invitation_path"], "second")
    assert second.post("/account/invite/").status_code == 403
    assert list(Account.objects.order_by("pk").values_list("username", flat=True)) == ["first", "second"]


@pytest.mark.django_db
def test_sign_up_can_be_open(settings):
    settings.PODIUM_OPEN_SIGNUP = True
    assert "You have no events yet" in text_of(sign_up("/sign-up/", "walk-in").get("/"))
    assert not Account.objects.get().is_superuser


def test_a_revoked_token_stops_working(owner, api, desk):
    assert api.get("/api/v1/tournaments/").status_code == 200
    desk.post(f"/account/tokens/{owner.api_tokens.get().pk}/revoke/")
    assert api.get("/api/v1/tournaments/").status_code == 401
