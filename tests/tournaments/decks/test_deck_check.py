"""A table's lists side by side."""

import pytest

from tests.events import uid
from tests.tournaments.decks.lists import GOOD_MODERN, SHORT_MODERN
from tests.tournaments.open_play.conftest import night, opened  # noqa: F401
from tests.tournaments.room import text_of
from tests.tournaments.teams.conftest import trios  # noqa: F401
from tournaments.decks.commands import accept_list
from tournaments.registration.commands.players import edit_player


def lists(room, api, number=1, **query):
    return api.get(room.api_url(f"rounds/{number}/tables/1/decklists/"), query).json()["lists"]


def page(room, desk, **query):
    return text_of(desk.get(room.staff_url("deck-check", 1, 1), query))


def test_a_list_is_sorted_merged_and_totalled_with_its_unread_lines(duels, api, desk):
    typed = "2 Shock\n20 Mountain\n2 shock (M21) 159\n4 <b>Abrade\n???\n\nSideboard\n3 Shock"
    duels.do(edit_player, uid("A"), decklist=typed)
    first, second = lists(duels, api)
    assert [(s["zone"], s["total"], [tuple(c.values()) for c in s["cards"]]) for s in first["sections"]] == [
        ("main", 28, [(4, "<b>Abrade"), (20, "Mountain"), (4, "Shock")]),
        ("sideboard", 3, [(3, "Shock")]),
    ]
    assert (first["decklist"], first["unread"]) == (typed, [{"line": 5, "text": "???"}])
    assert (second["name"], second["sections"], second["deck_review"]["verdict"]) == ("B", [], "missing")
    answer = desk.get(duels.staff_url("deck-check", 1, 1))
    assert answer.text.count('id="tick-') == 5
    assert "<b>Abrade" not in answer.text
    assert all(words in text_of(answer) for words in ("Main deck 28", "Line 5: ???", "B List missing"))


@pytest.mark.parametrize("deck_format", ["modern", "none"])
def test_a_link_alone_says_so(duels, desk, deck_format):
    duels.set({"options.deck_format": deck_format})
    duels.do(edit_player, uid("A"), decklist="https://decks.example/1")
    assert "Only a link" in page(duels, desk)


def test_an_accepted_list_still_shows_its_problems(duels, desk):
    duels.do(edit_player, uid("A"), decklist=SHORT_MODERN)
    duels.do(accept_list, uid("A"), "")
    assert all(words in page(duels, desk) for words in ("Accepted by a judge", "5 copies of Lightning Bolt"))


def test_ticks_are_keyed_to_one_list_in_one_round(duels, api):
    def key(number=1):
        tables = (api.get(duels.api_url(f"rounds/{number}/tables/{n}/decklists/")).json() for n in (1, 2))
        return next(each["key"] for table in tables for each in table["lists"] if each["name"] == "A")

    duels.do(edit_player, uid("A"), decklist=GOOD_MODERN)
    first = key()
    duels.do(edit_player, uid("B"), decklist=GOOD_MODERN)
    duels.finish_round()
    assert key() == first
    duels.start_round()
    assert key(2) != first
    duels.do(edit_player, uid("A"), decklist=SHORT_MODERN)
    assert key() != first


def test_the_desk_and_the_table_lead_to_it(duels, desk):
    address = duels.staff_url("deck-check", 1, 1)
    assert address in desk.get(duels.staff_url("desk")).text
    assert address in desk.get(duels.staff_url("table", 1, 1)).text
    duels.finish_round()
    assert address in desk.get(duels.staff_url("table", 1, 1)).text
    assert "Record a deck check" not in page(duels, desk)


def test_members_are_beside_their_opponents_and_one_seat_can_be_chosen(trios, api, desk):  # noqa: F811
    names = [each["name"] for each in lists(trios, api)]
    facing = [{"Ann Lee", "Di Roth"}, {"Bo Park", "Ed Voss"}, {"Cy Diaz", "Flo Wu"}]
    assert [set(names[start : start + 2]) for start in (0, 2, 4)] == facing
    assert {each["name"] for each in lists(trios, api, team_seat=2)} == facing[1]
    answer = desk.get(trios.staff_url("deck-check", 1, 1), {"team_seat": 2})
    assert '<option value="2" selected>' in answer.text
    assert "Ann Lee" not in text_of(answer)


def test_a_pod_in_open_play_has_its_lists_and_its_button(night, desk):  # noqa: F811
    assert page(night, desk).count("List missing") == 4
    assert "Record a deck check" in page(night, desk)
