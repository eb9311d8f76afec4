"""A round's buttons, pressed on a page of a round or draft that has since been replaced."""

import re

import pytest

from tests.events import event
from tests.tournaments.room import text_of
from tournaments.rounds.commands import rounds, unpublishing


def shown_on(desk, room, route, page="console"):
    """What the page's form for this route says that it shows."""
    forms = desk.get(room.staff_url(page)).content.decode().split("<form")
    form = next(form for form in forms if f'action="{route}"' in form)
    return {"round_shown": re.search(r'name="round_shown" value="([^"]*)"', form)[1]}


def assert_refused(desk, room, route, data):
    entries = room.tournament.changes.count()
    assert "so nothing was done" in text_of(desk.post(route, data, follow=True))
    assert room.tournament.changes.count() == entries


@pytest.fixture
def room(store):
    return store(event("mtg", "ABCD", n_rounds=3, top_cut=0))


@pytest.mark.parametrize(
    ("name", "page", "data"),
    [
        ("clock", "console", {"running": "true"}),
        ("unpublish", "console", {}),
        ("take-back", "console", {}),
        ("in-play", "repair", {"all": "on"}),
    ],
)
def test_a_button_of_a_round_that_was_removed_and_paired_again_is_refused(desk, room, name, page, data):
    room.start_round()
    route = room.staff_url(name, 1)
    stale = shown_on(desk, room, route, page)
    room.do(unpublishing.take_back_round, 1)
    room.start_round()

    assert_refused(desk, room, route, stale | data)

    entries = room.tournament.changes.count()
    desk.post(route, shown_on(desk, room, route, page) | data)
    assert room.tournament.changes.count() > entries


@pytest.mark.parametrize("since", ["paired again", "published", "played"])
@pytest.mark.parametrize("name", ["pair", "discard", "move"])
def test_a_button_of_a_replaced_draft_is_refused(desk, room, name, since):
    room.pair()
    route = room.staff_url(name) if name == "pair" else room.staff_url(name, 1)
    data = shown_on(desk, room, route) | {"reroll": "", "to": "bye", "player": room.player("A").uid}
    if since == "paired again":
        room.pair(reroll=True)
    else:
        room.do(rounds.publish_round, 1)
    if since == "played":
        room.finish_round()

    assert_refused(desk, room, route, data)


@pytest.mark.parametrize("played", [0, 1])
def test_the_button_that_pairs_one_round_never_pairs_a_later_one(desk, room, played):
    for _ in range(played):
        room.start_round()
        room.finish_round()
    stale = shown_on(desk, room, room.staff_url("pair"))
    room.start_round()
    room.finish_round()

    assert_refused(desk, room, room.staff_url("pair"), stale)
