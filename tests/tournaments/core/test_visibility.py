"""What is hidden shows on no public page or file. Each case first proves that it is there to leak."""

import gzip
from dataclasses import replace

import pytest
from django.test import Client

import interchange
from rulebook.presets import PRESETS
from tests.events import event, play, uid
from tests.tournaments.room import text_of
from tournaments.events.commands import events
from tournaments.urls import public as public_urls

NAMES = "ABCD"


@pytest.fixture
def room(store):
    """A beat B and C beat D in the only Swiss round. A final between A and C is next."""
    played = play(event("mtg", NAMES, n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1")
    decked = [replace(p, commander=f"General-{p.name}", decklist=f"Cards-{p.name}") for p in played.players]
    return store(replace(played, players=tuple(decked)))


def everything_seen_by(client, room):
    """Every public route that takes nothing or a player, so that a new page is searched too."""
    addresses = [
        room.public_url(route.name, *arguments)
        for route in public_urls.urlpatterns
        if set(route.pattern.converters) <= {"uid"}
        for arguments in ([[uid(name)] for name in NAMES] if route.pattern.converters else [[]])
    ]
    return "".join(client.get(address).getvalue().decode() for address in addresses)


def leaked(client, room):
    seen = everything_seen_by(client, room)
    return tuple("".join(n for n in NAMES if f"{kind}-{n}" in seen) for kind in ("General", "Cards"))


@pytest.mark.parametrize(
    ("audience", "to_anyone", "to_b"),
    [("staff", "", "B"), ("opponents", "", "AB"), ("top_cut", "", "B"), ("everyone", NAMES, NAMES)],
)
def test_commanders_and_decklists_each_reach_their_own_audience(room, audience, to_anyone, to_b):
    room.pair()  # A draft makes nobody an opponent or a finalist.
    phone = room.phone("B")
    room.set({"options.commanders_shown_to": audience})
    assert (leaked(Client(), room), leaked(phone, room)) == ((to_anyone, ""), (to_b, "B"))
    room.set({"options.commanders_shown_to": "staff", "options.decklists_shown_to": audience})
    assert (leaked(Client(), room), leaked(phone, room)) == (("", to_anyone), ("B", to_b))


def test_the_cuts_lists_are_released_with_the_cut_and_the_public_log_still_loads(room, client):
    room.set({"options.decklists_shown_to": "top_cut"})
    room.start_round()
    assert leaked(client, room) == ("", "AC")
    read = interchange.read_log(client.get(room.public_url("log")).getvalue())
    assert [player.decklist for player in read.tournament.players] == ["Cards-A", None, "Cards-C", None]
    assert not read.warnings


def test_the_public_log_is_the_same_for_a_player_as_for_anyone(room, client, api):
    room.set({"options.decklists_shown_to": "opponents"})
    files = [browser.get(room.public_url("log")).getvalue() for browser in (room.phone("A"), client)]
    assert files[0] == files[1] == api.get(room.api_url("export/public-log/")).getvalue()


def test_the_public_log_is_compressed_once_for_all_who_accept_that(room, client, api):
    page = client.get(room.public_url("log"), headers={"Accept-Encoding": "gzip, br"})
    call = api.get(room.api_url("export/public-log/"), headers={"Accept-Encoding": "gzip"})
    assert (page["Content-Encoding"], "Accept-Encoding" in page["Vary"]) == ("gzip", True)
    # The middleware would have padded each at random.
    assert (compressed := page.getvalue()) == call.getvalue()
    assert gzip.decompress(compressed) == client.get(room.public_url("log")).getvalue()


@pytest.mark.parametrize(
    ("route", "telling"),
    [
        (["standings"], "W-L-D"),
        (["why", uid("A")], "Just ahead of"),
        (["playoff"], 'class="bracket"'),
        (["player", uid("A")], "Rank"),
        (["player", uid("A")], ">Win<"),
        (["me"], "Rank"),
        (["pairings"], ">Win<"),
        (["pairings"], '<span class="muted">2'),
        (["log"], '"winners"'),
    ],
)
def test_hidden_standings_cannot_be_read_off_another_page(room, route, telling):
    phone = room.phone("B")
    assert telling in phone.get(room.public_url(*route)).getvalue().decode()
    room.set({"options.standings_shown_to": "staff"})
    assert telling not in phone.get(room.public_url(*route), follow=True).getvalue().decode()


def test_hidden_standings_hide_the_odds(duels, client):
    duels.set({"options.cut_odds": "everyone", "n_rounds": 2})
    assert "Odds of making" in text_of(client.get(duels.public_url("odds")))
    duels.set({"options.standings_shown_to": "staff"})
    assert "Standings are hidden" in text_of(client.get(duels.public_url("odds"), follow=True))


def test_hidden_standings_hide_the_podium_but_not_from_staff(room, desk):
    room.do(events.finish_event)
    assert 'class="podium"' in everything_seen_by(room.phone("B"), room)
    room.set({"options.standings_shown_to": "staff"})
    assert 'class="podium"' not in everything_seen_by(room.phone("B"), room)
    assert "W-L-D" in text_of(desk.get(room.staff_url("standings")))
    assert "table numbers give rank away" in text_of(desk.get(room.staff_url("settings")))


def test_a_player_keeps_their_own_results_and_everyone_the_bracket(room, client):
    room.set({"options.standings_shown_to": "staff"})
    assert "Loss" in text_of(room.phone("B").get(room.public_url("player", uid("B"))))
    room.start_round()
    assert 'class="bracket"' in client.get(room.public_url("playoff")).content.decode()


def test_the_about_page_follows_the_settings(duels, client):
    duels.set({"scoring_params.win_points": 4, "playoff_rounds.2.minutes": 0, "pairing_rounds.2.minutes": 40})
    duels.do(events.describe_event, announcement="Lunch <after> round 2")
    page = text_of(client.get(duels.public_url("about")))
    for told in (
        "Round 1 50 minutes",
        "Round 2 40 minutes",
        "Final Untimed",
        "CutTop 2",
        "Lunch <after>",
        "win4",
    ):
        assert told in page


@pytest.mark.parametrize("preset", PRESETS)
def test_the_about_page_names_only_the_scoring_in_use(store, client, preset):
    page = text_of(client.get(store(event(preset, "AB")).public_url("about")))
    assert ("Tiebreakers, in order" in page) == ("hareruya" not in preset)
    assert ("wager" in page.lower()) == ("hareruya" in preset)
