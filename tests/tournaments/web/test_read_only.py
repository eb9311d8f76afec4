"""A frozen or archived event offers nothing that it will refuse, and still offers the ways out."""

from html.parser import HTMLParser

import pytest
from django.test import Client
from django.urls import resolve

from tests.events import event, uid
from tests.tournaments.crawling import crawl
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import text_of
from tests.tournaments.scene import NOWHERE, undone
from tournaments.files.commands.hand_over import set_frozen
from tournaments.judging.commands import calls, penalties
from tournaments.models import Tournament
from tournaments.registration.commands import check_in, players


class Buttons(HTMLParser):
    """Where the buttons that can be pressed post to."""

    def __init__(self, address, page):
        super().__init__()
        self.targets, self._here, self._form = set(), address, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._form = attributes.get("action", self._here) if attributes.get("method") == "post" else None
        elif tag == "button" and "disabled" not in attributes and (self._form or "form" in attributes):
            self.targets.add(attributes.get("formaction", self._form or self._here).partition("?")[0])

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form


def offered(room, client, *, staff=False):
    """The event's own routes that some page of it has a button for, each with one of its addresses."""
    pages = crawl(client, room, staff=staff)
    join = f"/j/{room.tournament.join_code}/"
    pages[join] = client.get(join)
    targets = {
        target
        for address, page in pages.items()
        if page.status_code == 200 and page["Content-Type"].startswith("text/html")
        for target in Buttons(address, page).targets
    }
    own = [t for t in sorted(targets) if resolve(t).namespace in ("staff", "public") or t == join]
    return {resolve(target).url_name: target for target in own}


def assert_none_is_refused(client, offers):
    for address in offers.values():
        with undone():
            answer = text_of(client.post(address, follow=True))
        assert "nothing can be changed here" not in answer, address
        assert "The event is archived" not in answer, address


def test_a_frozen_copy_offers_only_what_works_there(duels, desk):
    duels.set({"options.reporting": "two"})
    duels.report("A", "2-0")
    calls.call_judge(duels.player("B"), duels.tournament)
    duels.do(penalties.give_penalty, uid("A"), "warning", "Slow play")
    duels.tournament.webhooks.create(url=NOWHERE)
    phone = duels.phone("B")
    assert {"report", "call-judge", "drop", "deck"} <= offered(duels, phone).keys()
    duels.do(set_frozen, True)
    for_staff = offered(duels, desk, staff=True)
    assert for_staff.keys() >= {"set-frozen", "delete"}
    assert for_staff.keys() <= {
        "set-frozen",
        "delete",
        "anonymise",
        "remove-webhook",
        "event-season",
        "save-preset",
    }
    assert_none_is_refused(desk, for_staff)
    assert offered(duels, phone).keys() == {"leave-phone"}
    page = text_of(phone.get(duels.public_url("me")))
    assert not [words for words in ("Report", "Confirm this", "judge", "Drop", "Submit") if words in page]


def test_an_archived_event_offers_only_what_works_there(store, desk):
    room = store(event("mtg", "AB"))
    room.set({"options.check_in": True})
    room.do(check_in.set_check_in, Tournament.CheckIn.PHONES)
    room.do(check_in.check_in, [uid("B")])
    phones = [room.phone(name) for name in "AB"]
    assert "check-in" in offered(room, phones[0])
    Tournament.objects.update(archived=True)
    for client, way_out in zip((desk, *phones), ("restore", "withdraw", "leave-phone"), strict=True):
        offers = offered(room, client, staff=client is desk)
        assert way_out in offers
        assert offers.keys().isdisjoint({"pair", "players", "check-in", "check-in-players", "join"})
        assert_none_is_refused(client, offers)


def test_a_name_that_looks_like_a_control_stays_text(duels, desk):
    duels.do(players.edit_player, uid("A"), name='<button action="/x">')
    duels.do(set_frozen, True)
    assert '<button action="/x">' in text_of(desk.get(duels.staff_url("console")))


@pytest.mark.parametrize("frozen", [True, False])
def test_a_staff_page_loads_afresh_on_freezing_and_thawing(duels, desk, frozen):
    duels.do(set_frozen, not frozen)
    pages = [OpenPage(desk, duels.staff_url("table", 1, 1)), OpenPage(Client(), duels.public_url("pairings"))]
    duels.do(set_frozen, frozen)
    assert pages[0].poll() == "ended"
    assert pages[1].poll()["revision"] == duels.tournament.revision
    assert OpenPage(desk, duels.staff_url("table", 1, 1)).poll() is None
