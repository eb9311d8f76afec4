from itertools import zip_longest

import pytest
from django.test import Client

from tests.events import event, play, uid
from tests.tournaments.room import text_of
from tournaments.display.queries import Listing, collated, letter_ranges
from tournaments.registration.commands import players
from tournaments.rounds.commands.clock import set_clock


def test_paper_is_sorted_by_the_name_as_printed(store, desk):
    room = store(play(event("mtg", "ABCDE"), "AB", "CD", byes="E"))
    for letter, name in zip(
        "ABCDE", ["Zoe Abel", "émile Roux", "Ann Zed", "de la Cruz", "Anna Bell"], strict=True
    ):
        room.do(players.edit_player, uid(letter), name=name)
    (printed,) = desk.get(room.staff_url("sheet", "by-name")).context["ranges"]
    assert [(line.name, line.table or line.instead) for line in printed] == [
        ("Ann Zed", 2),
        ("Anna Bell", "Bye"),
        ("de la Cruz", 2),
        ("émile Roux", 1),
        ("Zoe Abel", 1),
    ]


def test_letter_ranges_are_even_and_split_no_letter():
    names = [Listing(letter, letter) for letter in "aaabbcddddeefghh"]
    assert ["".join(line.name for line in part) for part in letter_ranges(names, 3)] == [
        "aaabb",
        "cdddd",
        "eefghh",
    ]


@pytest.mark.parametrize("tables", [0, 1, 4, 5, 6, 23, 300])
def test_slips_cut_through_and_piled_up_are_in_table_order(tables):
    sheets = collated(range(1, tables + 1), 5)
    assert all(len(sheet) <= 5 for sheet in sheets)
    assert [slip for pile in zip_longest(*sheets) for slip in pile if slip] == list(range(1, tables + 1))


@pytest.mark.parametrize(
    "route", [("projector",), *(("sheet", name) for name in ("by-name", "by-table", "slips", "standings"))]
)
def test_the_wall_shows_no_draft_tag_or_decklist(duels, desk, route):
    duels.do(
        players.edit_player, uid("A"), decklist="4 Secret Card", commander="Secret Leader", tags=["secret"]
    )
    duels.finish_round()
    duels.pair()
    page = text_of(desk.get(duels.staff_url(*route), {"round": 2}))
    assert "Round 1" in page
    assert "Round 2" not in page
    assert "secret" not in page.lower()


def test_hidden_standings_are_neither_projected_nor_printed(duels, desk):
    duels.finish_round()
    assert "Standings" in text_of(desk.get(duels.staff_url("projector")))
    duels.set({"options.standings_shown_to": "staff"})
    assert "Standings" not in text_of(desk.get(duels.staff_url("projector"), {"show": "standings"}))
    assert desk.get(duels.staff_url("sheet", "standings")).status_code == 302


def test_the_projector_shows_what_the_room_needs_at_each_moment(store, desk):
    room = store(event("mtg", "ABCD"))

    def slides():
        return desk.get(room.staff_url("projector")).context["slides"]

    assert slides() == {"join"}
    room.start_round()
    assert slides() == {"pairings"}
    room.do(set_clock, 1, running=True)
    assert slides() == {"pairings", "clock", "standings"}
    room.finish_round()
    assert slides() == {"standings"}


def test_cards_let_players_in_and_leave_connected_phones_alone_unless_asked(duels, desk):
    phone = duels.phone("A")
    cards = desk.post(duels.staff_url("cards")).context["cards"]
    assert [player.name for player, _, _ in cards] == ["B", "C", "D"]
    assert "Table 2" in text_of(Client().get(cards[1][1], follow=True))
    assert "Table 2" in text_of(Client().post("/code/", {"code": cards[2][2]}, follow=True))
    assert "Table 1" in text_of(phone.get(duels.public_url("me")))
    desk.post(duels.staff_url("cards"), {"everyone": "on"})
    assert "Get back in" in text_of(phone.get(duels.public_url("me")))
