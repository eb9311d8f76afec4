"""Players whom no tiebreaker separates, on both sides of a line."""

from dataclasses import replace

import pytest

import interchange
from rulebook.messages import RuleError
from scoring import Chance, cut_odds
from tests.events import event, letters, play, uid, uids
from tests.tournaments.room import signed_in, text_of
from tournaments.events.commands import events
from tournaments.history.commands import undo
from tournaments.models import Player
from tournaments.registration.commands import day_two, players
from tournaments.standings.commands.ties import preview_tie, settle_tie

# A leads; B, C and D are level on everything.
PLAYED = play(event("mtg", "ABCDEFGH", n_rounds=1, top_cut=2), "AE 20", "BF 21", "CG 21", "DH 21")
NAMED = "Level on points and on every tiebreaker: B, C, D."


@pytest.fixture
def room(store):
    return store(PLAYED)


def console(room, desk):
    return text_of(desk.get(room.staff_url("console")))


def seated(room):
    return "".join(sorted(seat.player.name for seat in room.pair().seats.all()))


def test_the_cut_step_names_the_tie_and_the_choice_makes_the_cut(room, desk, client):
    assert NAMED in console(room, desk)
    assert "Draw lots" in console(room, desk)
    desk.post(room.staff_url("settle-tie"), {"chosen": uid("D")})
    assert NAMED not in console(room, desk)
    assert (room.order[:4], seated(room)) == ("ADBC", "AD")
    why = text_of(client.get(room.public_url("why", uid("B"))))
    assert "D and B are level on everything, and staff chose D." in why
    assert "B and C are level on everything, so their order is arbitrary." in why
    assert uid("B") not in why


def test_lots_order_everyone_and_are_drawn_once(room, desk, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.sample", lambda self, drawn, count: drawn[::-1])
    assert "in favour of: D" in text_of(desk.post(room.staff_url("settle-tie"), {"lots": ""}, follow=True))
    with pytest.raises(RuleError, match="No tie is left"):
        room.do(settle_tie)
    room.do(players.set_status, uid("D"), Player.Status.DROPPED)
    assert (preview_tie(room.tournament), seated(room)) == (None, "AC")
    assert "lots were drawn" in text_of(desk.get(room.staff_url("why", uid("C"))))


def test_when_the_chosen_player_leaves_the_others_are_tied_again(room):
    room.do(settle_tie, uids("D"))
    room.do(players.set_status, uid("D"), Player.Status.DROPPED)
    assert letters(preview_tie(room.tournament).uids) == "BC"
    room.do(settle_tie, uids("C"))
    room.do(players.set_status, uid("D"), Player.Status.ACTIVE)
    assert (preview_tie(room.tournament), room.order[:4]) == (None, "ADCB")


def test_a_returning_player_who_was_never_in_the_tie_opens_it_again(room):
    room.do(players.set_status, uid("D"), Player.Status.DROPPED)
    room.do(settle_tie, uids("C"))
    room.do(players.set_status, uid("D"), Player.Status.ACTIVE)
    assert letters(preview_tie(room.tournament).uids) == "CBD"
    room.do(settle_tie, uids("B"))
    assert (preview_tie(room.tournament), room.order[:2]) == (None, "AB")


@pytest.mark.parametrize(
    ("preset", "field", "cut", "byes"),
    [("commander", 14, 13, 1), ("commander", 11, 10, 2), ("netrunner", 4, 3, 1)],
)
def test_a_tie_for_the_cut_is_followed_by_one_for_its_byes(store, desk, preset, field, cut, byes):
    names = "ABCDEFGHIJKLMN"[:field]
    room = store(play(event(preset, names, n_rounds=1, top_cut=cut), byes=names))
    room.do(settle_tie, uids(names[1:]))
    assert "A tie for a playoff bye" in console(room, desk)
    desk.post(room.staff_url("settle-tie"), {"top": cut, "chosen": uids(names[-byes:])})
    assert "A tie" not in console(room, desk)
    assert seated(room) == names[1:-byes]
    why = text_of(desk.get(room.staff_url("why", uid(names[-1]))))
    assert f"{names[-1]} and B are level on everything, and staff chose {names[-1]}." in why


def test_a_short_field_has_byes_to_settle_and_a_full_one_has_none(store, api):
    short, full = (store(play(event("mtg", n, n_rounds=1, top_cut=4), byes=n)) for n in ("ABC", "ABCD"))
    tie = api.get(short.api_url("next-step/")).json()["tie"]
    assert (letters(tie["players"]), tie["places"], tie["is_for_byes"]) == ("ABC", 1, True)
    assert preview_tie(full.tournament) is None


@pytest.mark.parametrize("chosen", ["", "BC", "A", "BA"])
def test_a_choice_must_fill_the_places_from_the_tie(room, chosen):
    with pytest.raises(RuleError, match="Choose exactly 1 of these players: B, C, D"):
        room.do(settle_tie, uids(chosen))


@pytest.mark.parametrize("top", [-1, 10_001])
def test_the_line_is_within_the_largest_field(room, top):
    with pytest.raises(RuleError, match="must be from 1 to 10000"):
        preview_tie(room.tournament, top)


def test_a_page_of_an_older_tie_settles_nothing(room):
    seen = preview_tie(room.tournament).revision
    room.do(players.set_status, uid("B"), Player.Status.DROPPED)
    with pytest.raises(RuleError, match="Look at the tie again"):
        room.do(settle_tie, revision=seen)


def test_a_program_that_knows_nothing_of_ties_can_cut_and_the_draft_still_names_it(room, api, desk):
    assert letters(api.get(room.api_url("next-step/")).json()["tie"]["players"]) == "BCD"
    assert api.post(room.api_url("rounds/"), {}, format="json").status_code == 201
    assert NAMED in console(room, desk)
    assert api.post(room.api_url("rounds/2/publish/"), {}, format="json").status_code == 200
    assert api.get(room.api_url("tie/")).json() == {"tie": None}


def test_the_api_settles_it_and_a_draft_follows(room, api):
    assert seated(room) == "AB"
    assert api.get(room.api_url("tie/")).json()["tie"]["places"] == 1
    answer = api.post(room.api_url("tie/"), {"players": uids("C")}, format="json")
    assert (answer.json(), seated(room)) == ({"players": [uid("C")]}, "AC")


def test_it_survives_the_log_and_a_scorekeeper_can_undo_it(room, store):
    keeper = room.hire("scorekeeper")
    settle_tie(keeper, room.tournament, uids("D"))
    assert store(interchange.read_log(interchange.write_log(room.event)).tournament).order[:2] == "AD"
    undo.undo(keeper, room.tournament, room.tournament.changes.get(action="settle_tie").pk)
    assert room.order[:2] == "AB"


def test_a_judge_reads_of_it_and_has_no_buttons(room):
    page = console(room, signed_in(room.hire("judge")))
    assert (NAMED in page, "Draw lots" in page) == (True, False)


def test_the_odds_call_no_tied_player_locked_or_out(room):
    assert cut_odds(room.event).players[uid("B")].overall == Chance(1 / 3)
    room.do(settle_tie, uids("D"))
    assert cut_odds(room.event).players[uid("D")].overall == Chance(1, "locked")


def test_day_two_names_it_too_and_the_choice_holds_for_that_round_only(store, desk, api):
    room = store(replace(PLAYED, config=replace(PLAYED.config, n_rounds=3)))
    page = text_of(desk.get(room.staff_url("day-two"), {"top": 3}))
    assert (NAMED in page, "tiebreakers decide" in page) == (True, False)
    assert api.get(room.api_url("day-two/"), {"top": 3}).json()["tie"]["places"] == 2
    room.do(settle_tie, uids("CD"), top=3)
    assert letters(row.uid for row in room.do(day_two.make_cut, day_two.Line(top=3)).staying) == "ACD"
    assert store(play(room.event, byes="BCD")).order[:3] == "BCD"


def test_a_tie_for_first_place_is_named_before_and_after_finishing(store, desk):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB id"))
    assert "A tie for first place" in console(room, desk)
    room.do(events.finish_event)
    assert "A tie for first place" in console(room, desk)
    room.do(settle_tie, uids("B"))
    assert "B wins" in console(room, desk)
