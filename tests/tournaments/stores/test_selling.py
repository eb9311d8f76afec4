import datetime
from decimal import Decimal

import pytest

from rulebook.messages import RuleError
from tests.tournaments.room import Room, form_data, text_of
from tournaments.events.announcements import as_html
from tournaments.events.commands.events import describe_event
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.players import add_players
from tournaments.stores.commands.settings import describe_store


@pytest.fixture
def room(owner, plan):
    return Room(owner, plan())


def test_the_public_page_sells_the_event_as_its_settings_describe_it(owner, shop, room, desk, client):
    describe_store(owner, shop, currency="$")
    room.set({"options.player_cap": 8})
    room.do(add_players, ["A", "B"])
    shown = desk.get(room.staff_url("settings")).context
    typed = {"start_time": "19:30", "fee": "7.5", "prizes": "A pack per win", "announcement": "**Be early**"}
    desk.post(room.staff_url("settings"), form_data(shown["form"], shown["details"]) | typed)
    for name in ("pairings", "about"):
        page = client.get(room.public_url(name))
        for said in ("19:30", "$7.50", "A pack per win", "Places left6"):
            assert said in text_of(page)
        assert "<strong>Be early</strong>" in page.text


@pytest.mark.parametrize(
    ("state", "is_open"),
    [({"public_joining": True}, True), ({}, False), ({"public_joining": True, "joining_open": False}, False)],
)
def test_the_public_link_lets_people_in_only_if_the_organizer_says_so(owner, plan, client, state, is_open):
    room = Room(owner, plan(state=state))
    code, join = room.tournament.join_code, room.public_url("join")
    assert (join in client.get(room.public_url("pairings")).text) == is_open
    assert (code in client.get(join).url) == is_open
    assert (code in client.get(f"/api/v1/public/{room.tournament.slug}/").text) == is_open


def test_the_api_sets_the_details_and_that_can_be_undone(room, api):
    details = {
        "start_time": "19:30:00",
        "fee": "5.00",
        "prizes": "Packs",
        "listed": True,
        "public_joining": True,
    }
    assert details.items() <= api.patch(room.api_url(), details).json().items()
    room.do(describe_event, fee=Decimal(6), start_time=datetime.time(20, 0, 1, 1234))
    room.do(undo, room.tournament.changes.last().pk)
    assert details.items() <= api.get(room.api_url()).json().items()


@pytest.mark.parametrize("fee", ["-1", "0.001", "1e9", "NaN"])
def test_a_fee_must_be_an_amount_of_money(room, fee):
    with pytest.raises(RuleError):
        room.do(describe_event, fee=Decimal(fee))


def link(url, text=None):
    return f'<a href="{url}" rel="nofollow noreferrer ugc">{text or url}</a>'


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Lunch at 1\r\nBack at 2", "Lunch at 1<br>\nBack at 2"),
        ("https://a.example/_x_/y?b=1", link("https://a.example/_x_/y?b=1")),
        ("See (https://a.example/x_(y)).", f"See ({link('https://a.example/x_(y)')})."),
        ("**https://a.example**", f"<strong>{link('https://a.example')}</strong>"),
        ("[https://a.example](https://b.example)", link("https://b.example", "https://a.example")),
        ("    Indented, #1 &amp; <b>", "Indented, #1 &amp;amp; &lt;b&gt;"),
        ("[x](javascript:alert(1)) [y](/sign-out/)", "[x](javascript:alert(1)) [y](/sign-out/)"),
        ("<ann@a.example>", "&lt;ann@a.example&gt;"),
        ("![x](https://a.example/x.png)", "!" + link("https://a.example/x.png", "x")),
        (
            'https://a.example/"onclick=x',
            link("https://a.example/%22onclick=x", "https://a.example/&quot;onclick=x"),
        ),
    ],
)
def test_an_announcement_is_markdown_that_keeps_plain_text_and_loads_nothing(typed, shown):
    assert as_html(typed) == f"<p>{shown}</p>\n"


def test_an_announcements_headings_stay_below_the_pages_own():
    assert as_html("# Prizes\n- Packs") == "<h2>Prizes</h2>\n<ul>\n<li>Packs</li>\n</ul>\n"
