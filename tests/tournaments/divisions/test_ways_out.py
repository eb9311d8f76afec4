"""An event with divisions when things go wrong: nobody left to pair, finals that nobody plays."""

import pytest

from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.tournaments.divisions.divided import JUNIOR, MASTERS, divided_room, play, tables_of
from tests.tournaments.divisions.test_playing import page, uids
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments.divisions.commands.settings import Wanted, change_divisions
from tournaments.events.commands.events import create_event, finish_event, reopen_event
from tournaments.judging.commands.penalties import record_no_show
from tournaments.models import Player
from tournaments.registration.commands.players import add_players, set_status
from tournaments.rounds.commands.rounds import publish_round
from tournaments.standings.queries.winner import current_winners

FINALS = [Wanted(JUNIOR, top_cut=2), Wanted(MASTERS, top_cut=2)]


def test_a_division_that_has_played_its_rounds_is_not_sitting_out(room):
    play(room, 2)
    room.start_round()
    public = text_of(signed_in(room.owner).get(room.public_url("pairings")))

    for shown in (public, page(room, "console"), page(room, "sheet", "by-table")):
        assert "Done with Swiss" in shown
        assert "Sitting out" not in shown
    listings = signed_in(room.owner).get(room.staff_url("projector")).context["listings"]
    assert {listing.initial for listing in listings} == {"M"}


def test_swiss_ends_in_one_tap_when_the_longest_field_has_left(room):
    play(room, 2)
    room.pair()
    for uid in uids(room, "M1", "M2", "M3", "M4", "M5"):
        room.do(set_status, uid, Player.Status.DROPPED)

    with pytest.raises(RuleError, match=r"this round \(Masters\) has enough"):
        room.pair()
    with pytest.raises(RuleError, match="has enough players"):
        room.do(publish_round, 3, as_it_stands=True)
    assert 'name="n_rounds" value="2"' in signed_in(room.owner).get(room.staff_url("console")).text
    signed_in(room.owner).post(room.staff_url("set-length"), {"n_rounds": 2})
    assert tables_of(room, room.pair()) == ["JJ"]


def test_a_field_that_cannot_be_seated_is_named_before_anyone_pairs(owner):
    room = Room(owner, create_event(owner, "Pods", PRESETS["commander"].config))
    room.do(change_divisions, [Wanted(JUNIOR), Wanted(MASTERS)], pairing="apart")
    room.set({"allow_bye": False})
    room.do(add_players, ["J1", "J2"], JUNIOR)
    room.do(add_players, ["M1", "M2", "M3", "M4"], MASTERS)

    console = page(room, "console")
    assert "Round 1 cannot be paired yet Junior: 2 players cannot be seated" in console
    assert "they would play nobody: Junior" in console
    room.do(change_divisions, [Wanted(JUNIOR), Wanted(MASTERS)], pairing="together")
    assert "Round 1 is ready to pair" in page(room, "console")


def test_a_winner_is_named_in_each_final_that_nobody_played(owner):
    room, desk = divided_room(owner, divisions=FINALS), signed_in(owner)
    play(room, 3)
    room.start_round()
    seeds = room.event.seeds
    room.do(record_no_show, 4, seeds)
    outlook = desk.get(room.staff_url("console")).context["outlook"]
    named = {JUNIOR: seeds[1], MASTERS: seeds[3]}

    with pytest.raises(RuleError, match="one winner for each"):
        room.do(finish_event, winner=",".join(seeds[:2]))
    for _ in range(2):
        sent = {"shown": outlook.key, "winner": list(named.values())}
        assert "Nothing was changed" not in text_of(desk.post(room.staff_url("finish"), sent, follow=True))

    assert api_for(owner).get(room.api_url("finished/")).json()["winners"] == named
    copy = Room.of(owner, room.event)
    assert {name: winner.uid for name, winner in current_winners(copy.tournament).items()} == named
    room.do(reopen_event)
    assert not any(current_winners(room.tournament).values())


def test_a_round_robin_is_refused_as_it_is_chosen_and_never_later(owner):
    room, robin = divided_room(owner), {"phases.1.format": "round-robin"}
    room.tournament.players.filter(division=JUNIOR).update(status=Player.WAITING[0])
    with pytest.raises(RuleError, match="remove the divisions"):
        room.set(robin)

    room.tournament.players.filter(division=JUNIOR).delete()
    room.tournament.players.update(division=JUNIOR)
    room.set(robin)
    room.do(add_players, ["Late"])  # Who is asked for no division, and so counts in another.
    room.set({"top_cut": 2})
    assert room.tournament.config.top_cut == 2
