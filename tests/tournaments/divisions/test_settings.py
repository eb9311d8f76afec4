"""The Divisions page, and what a change of it is held to."""

from dataclasses import replace

import pytest

from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.tournaments.divisions.divided import (
    DIVISIONS,
    JUNIOR,
    MASTERS,
    SENIOR,
    divided_room,
    play,
    tables_of,
)
from tests.tournaments.room import Room, api_for, form_data, signed_in, text_of
from tournaments.divisions.commands.players import set_division
from tournaments.divisions.commands.settings import Wanted, change_divisions
from tournaments.events.commands.events import create_event
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.players import add_players, set_status


def with_juniors(**changes):
    return [replace(DIVISIONS[0], **changes), *DIVISIONS[1:]]


def test_an_event_with_no_divisions_shows_only_a_link_in_its_settings(owner):
    room, desk = Room(owner, create_event(owner, "FNM", PRESETS["mtg"].config)), signed_in(owner)
    room.do(add_players, list("ABCD"))
    pages = [*map(room.staff_url, ("console", "players", "settings")), room.tournament.join_url]
    pages += [room.staff_url("player", room.player("A").uid), room.public_url("about")]

    assert [text_of(desk.get(page)).lower().count("division") for page in pages] == [0, 0, 1, 0, 0, 0]


def test_the_page_renames_removes_adds_and_reorders_in_one_undoable_step(room, owner):
    desk, url, before = signed_in(owner), room.staff_url("divisions"), room.event
    shown = form_data(desk.get(url).context["form"])

    desk.post(url, shown | {"0-name": "Under 12", "2-name": "", "3-name": "Tots", "3-place": 1})
    stale = desk.post(url, shown | {"1-name": "Teens"})

    assert room.tournament.division_names == ("Tots", "Under 12", SENIOR)
    assert (room.player("J1").division, room.player("M1").division) == ("Under 12", "")
    assert "Open the page again" in text_of(stale)
    room.do(undo, room.tournament.changes.last().pk)
    assert (room.event.config, room.event.players) == (before.config, before.players)


def test_two_divisions_can_swap_names(room):
    room.do(change_divisions, [Wanted(MASTERS, was=JUNIOR), Wanted(JUNIOR, was=MASTERS)])

    assert (room.player("J1").division, room.player("M1").division) == (MASTERS, JUNIOR)


def test_the_console_shows_who_pairs_with_whom_and_takes_the_usual_lengths_in_one_tap(owner):
    room, desk = divided_room(owner, 3, 4, 13, "small_ones_join"), signed_in(owner)
    assert "3 players · 2 rounds and a top 2 · paired with Senior" in text_of(
        desk.get(room.staff_url("console"))
    )

    desk.post(room.staff_url("suggested-lengths"))

    answer = api_for(owner).get(room.api_url("divisions/")).json()
    assert [(each["rounds"], each["cut"]) for each in answer["divisions"]] == [(3, 0), (3, 0), (5, 4)]
    assert answer["suggested"] is None


def test_neither_a_drop_nor_a_correction_regroups_the_room(owner):
    room = divided_room(owner, 6, 0, 6, "small_ones_join")
    play(room, 1)
    room.do(set_status, room.player("J1").uid, room.player("J1").Status.DROPPED)
    room.do(set_division, [room.player("J2").uid], MASTERS)

    assert api_for(owner).get(room.api_url("divisions/")).json()["divisions"][0]["paired_with"] == []
    assert tables_of(room, room.pair()).count("JJ") == 2


@pytest.mark.parametrize(
    ("played", "changes", "words"),
    [
        (2, {"n_rounds": 1}, "Round 2 is already published for Junior"),
        (3, {"n_rounds": 3}, "Round 3 was published without Junior"),
        (4, {"top_cut": 4}, "The playoff has begun"),
    ],
)
def test_a_change_is_held_to_the_rounds_played(room, played, changes, words):
    play(room, played)

    with pytest.raises(RuleError, match=words):
        room.do(change_divisions, with_juniors(**changes))
    room.do(change_divisions, with_juniors(name="Kids", was=JUNIOR))
    assert room.player("J1").division == "Kids"


def test_an_undo_is_held_to_the_rounds_played(room):
    room.do(change_divisions, with_juniors(n_rounds=3))
    change = room.tournament.changes.last()
    play(room, 3)

    with pytest.raises(RuleError, match="Round 3 is already published for Junior"):
        room.do(undo, change.pk)


def test_an_undo_leaves_nobody_in_a_division_that_is_gone(room):
    room.do(change_divisions, [Wanted("Tots"), *DIVISIONS])
    change = room.tournament.changes.last()
    room.do(add_players, ["Ann"], "Tots")

    with pytest.raises(RuleError, match="Ann is in Tots"):
        room.do(undo, change.pk)


def test_a_draft_that_is_no_longer_planned_goes(room, owner):
    play(room, 2)
    room.pair()
    body = {"divisions": [{"name": JUNIOR, "n_rounds": 2}, {"name": MASTERS, "n_rounds": 2}]}

    assert api_for(owner).put(room.api_url("settings/divisions/"), body, format="json").status_code == 200
    assert not room.tournament.rounds.filter(draft=True).exists()


def test_a_format_that_cannot_have_divisions_is_refused(room):
    with pytest.raises(RuleError, match="Divisions work with Swiss"):
        room.set({"phases.1.format": "round-robin"})
