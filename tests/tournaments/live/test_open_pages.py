"""Whatever changes what an open page says reaches that page."""

import re
from html import unescape

import pytest
from django.test import Client

from tests.events import event, uid
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import text_of
from tests.tournaments.walks import Walk
from tournaments.accounts.commands import staffing
from tournaments.events.commands import events
from tournaments.judging.commands import calls
from tournaments.models import JudgeCall
from tournaments.registration.commands import players, waitlist
from tournaments.registration.commands.decklists import submit_deck
from tournaments.standings.queries import computed

# A clock runs by itself, and a phone asks for its own rank.
_NOT_PUSHED = re.compile(r'role="timer".*?</span>|<div id="standing".*?<details', re.DOTALL)


class WatchedPage(OpenPage):
    def __init__(self, client, address):
        super().__init__(client, address)
        self.address, self.words = address, None
        self.has_changed()

    def has_changed(self):
        """Whether loading it now gives other words than last time."""
        page = self.client.get(self.address).text.partition('id="live-content"')[2].partition("</main>")[0]
        before, self.words = (
            self.words,
            unescape(re.sub(r"^[^>]*>|<[^>]*>", " ", _NOT_PUSHED.sub(">", page))).split(),
        )
        return self.words != before


def check_pages_were_told(room, pages, move):
    """Returns whether the move changed any of them. Those that have ended leave `pages`."""
    computed.standings(room.tournament)
    any_changed = False
    for name, page in list(pages.items()):
        before, news = page.words, page.poll()
        if news == "ended":
            del pages[name]
        elif page.has_changed():
            assert news, f"{move.__name__} on {name}: {' '.join(before)} -> {' '.join(page.words)}"
            any_changed = True
    return any_changed


def test_a_page_is_told_of_every_change_to_what_it_says(owner, monkeypatch):
    walk = Walk(owner, "mtg", 1, monkeypatch)
    room, changed = walk.room, set()
    pages = {name: WatchedPage(room.phone(name), room.public_url("me")) for name in "ABCDYZ"}
    pages |= {name: WatchedPage(Client(), room.public_url(name)) for name in ("pairings", "about")}
    for move in walk.moves():
        move()
        if check_pages_were_told(room, pages, move):
            changed.add(move.__name__)
    assert len(changed) >= 10


@pytest.mark.parametrize("change", ["withdrawal", "removal", "let in", "place freed"])
def test_a_waitlisted_phone_learns_its_new_place_in_line(store, change):
    room = store(event("mtg", "AB"))
    room.set({"options.player_cap": 2})
    first, _ = room.do(players.add_players, ["Y", "Z"])
    page = OpenPage(room.phone("Z"), room.public_url("me"))
    match change:
        case "withdrawal":
            players.withdraw(first, room.tournament)
        case "let in":
            room.do(waitlist.let_in, first.uid)
        case _:
            room.do(players.remove_player, first.uid if change == "removal" else uid("A"))
    assert page.poll()
    assert "You are number 1 in line" in text_of(page.client.get(room.public_url("me")))


@pytest.mark.parametrize("command", [staffing.remove_member, staffing.renew_link])
def test_a_table_learns_that_its_judge_is_no_longer_coming(duels, command):
    calls.call_judge(duels.player("A"), duels.tournament)
    calls.take_call(duels.hire("judge"), duels.tournament, JudgeCall.objects.get().pk)
    pages = [OpenPage(duels.phone(name), duels.public_url("me")) for name in "ABC"]
    duels.do(command, duels.tournament.staff.get().pk)
    assert [bool(page.poll()) for page in pages] == [True, True, False]
    assert "A judge has been called" in text_of(pages[0].client.get(duels.public_url("me")))


def test_a_phone_learns_what_a_namesake_makes_of_its_name(store):
    room = store(event("mtg", "AB"))
    pages = [OpenPage(room.phone(name), room.public_url("me")) for name in "AB"]
    room.do(players.add_players, ["A"])
    assert [bool(page.poll()) for page in pages] == [True, False]


def test_every_phone_learns_of_a_new_winner(duels):
    duels.finish_round()
    duels.do(events.finish_event)
    page = OpenPage(duels.phone("C"), duels.public_url("me"))
    duels.enter(1, "0-2")
    assert page.poll()


def test_a_deck_reaches_the_opponents_who_may_see_it_and_no_other_table(pods):
    pods.set({"options.commanders_shown_to": "opponents"})
    pages = [OpenPage(pods.phone(name), pods.public_url("me")) for name in "BE"]
    submit_deck(pods.player("A"), pods.tournament, None, "Kinnan")
    assert [bool(page.poll()) for page in pages] == [True, False]
