"""The cap, the waitlist and check-in."""

import pytest
from django.test import Client

from rulebook.messages import RuleError
from tests.events import event, uid, uids, with_players
from tests.tournaments.room import signed_in, text_of
from tournaments.core.credentials import new_token
from tournaments.core.errors import ForbiddenError
from tournaments.models import Player, Reservation, Tournament
from tournaments.registration.commands import check_in, joining, players, waitlist
from tournaments.rounds.commands import reservations, rounds

Status = Player.Status


@pytest.fixture
def full(store):
    """A to D have the four places. Z entered before Y, and both wait."""
    room = store(event("mtg", "ABCD"))
    room.set({"options.player_cap": 4})
    room.do(players.add_players, ["Z", "Y"])
    return room


@pytest.fixture
def door(full):
    """The same, with check-in: A and B are here, C and D are not."""
    full.set({"options.check_in": True})
    full.do(check_in.check_in, uids("AB"))
    return full


def who(room, status):
    return "".join(sorted(room.tournament.players.filter(status=status).values_list("name", flat=True)))


def test_a_paste_fills_the_last_places_and_says_who_waits(store, desk):
    room = store(event("mtg", "AB"))
    room.set({"options.player_cap": 3})
    page = desk.post(room.staff_url("players"), {"names": "C\nD\nE"}, follow=True)
    assert "on the waitlist: D, E." in text_of(page)
    assert who(room, "active") == "ABC"


def test_a_late_joiner_is_told_their_place_in_line(full, client):
    address = f"/j/{full.tournament.join_code}/"
    assert "number 3 on the waitlist" in text_of(client.get(address))
    assert "You are number 3 in line" in text_of(client.post(address, {"name": "X"}, follow=True))


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda room: room.do(players.set_status, uid("A"), Status.DROPPED),
        lambda room: room.do(players.remove_player, uid("A")),
        lambda room: room.phone("A").post(room.public_url("drop")),
        lambda room: room.set({"options.player_cap": 5}),
    ],
)
def test_a_freed_place_goes_to_the_first_in_line_in_the_same_entry(full, free_a_place):
    free_a_place(full)
    assert (full.player("Z").status, who(full, "waitlisted")) == ("active", "Y")
    assert "Moved up from the waitlist: Z." in str(full.tournament.changes.latest("pk"))


def test_a_lower_cap_takes_no_place_away_and_no_cap_lets_everyone_in(full, desk):
    full.set({"options.player_cap": 2})
    assert "over the cap" in text_of(desk.get(full.staff_url("settings")))
    full.do(players.set_status, uid("A"), Status.DROPPED)
    assert who(full, "active") == "BCD"
    full.set({"options.player_cap": 0})
    assert who(full, "active") == "BCDYZ"


def test_coming_back_to_a_full_event_means_waiting_first_in_line(full):
    full.do(players.set_status, uid("A"), Status.DROPPED)
    full.pair()
    full.do(players.set_status, uid("A"), Status.ACTIVE)
    assert "number 1 in line" in text_of(full.phone("A").get(full.public_url("me")))
    full.do(rounds.publish_round, 1, as_it_stands=True)
    assert uid("A") not in full.event.players_by_uid


def test_after_round_1_only_staff_give_places(full):
    full.start_round()
    full.do(players.set_status, uid("A"), Status.DROPPED)
    full.do(joining.set_joining, True)
    joining.join(full.tournament, new_token(), "X")
    assert who(full, "waitlisted") == "XYZ"
    full.do(waitlist.let_in, full.player("Y").uid)
    full.do(players.add_players, ["W"])
    assert who(full, "active") == "BCDWY"
    assert full.tournament.config.n_rounds == 5


def test_joining_the_waitlist_leaves_a_draft_good(full):
    full.pair()
    joining.join(full.tournament, new_token(), "X")
    full.set({"options.decklists_shown_to": "everyone"})
    full.do(rounds.publish_round, 1)
    assert len(full.event.rounds) == 1


@pytest.mark.parametrize("name", "CZ")
def test_no_other_command_moves_a_waiting_player(door, name):
    before = door.player(name)
    for status in Status:
        with pytest.raises(RuleError, match="not in the event yet"):
            door.do(players.set_status, before.uid, status)
    with pytest.raises(RuleError, match="Not being paired"):
        door.do(reservations.reserve, [before.uid], Reservation.Kind.BYE)
    players.drop_self(before, door.tournament)
    assert door.player(name).status == before.status


@pytest.mark.parametrize("status", Player.WAITING)
def test_a_seated_player_cannot_be_made_to_wait(duels, api, status):
    assert api.put(duels.api_url(f"players/{uid('A')}/status/"), {"status": status}).status_code == 400
    assert duels.player("A").is_active


def test_withdrawing_leaves_no_entry_and_frees_the_place(door):
    assert "You have withdrawn" in text_of(door.phone("C").post(door.public_url("withdraw"), follow=True))
    assert (who(door, "registered"), who(door, "dropped")) == ("DZ", "")
    assert "drop instead" in text_of(door.phone("A").post(door.public_url("withdraw"), follow=True))


def test_the_check_in_option_moves_players_only_before_round_1(door):
    door.set({"options.check_in": False})
    assert who(door, "active") == "ABCD"
    door.pair()
    with pytest.raises(RuleError, match="Discard the draft"):
        door.set({"options.check_in": True})
    door.do(rounds.publish_round, 1)
    door.set({"options.check_in": True})
    assert who(door, "active") == "ABCD"


def test_turning_check_in_off_later_pairs_no_absentee(door):
    door.start_round()
    door.set({"options.check_in": False})
    assert who(door, "registered") == "CD"


def test_the_console_and_the_draft_name_who_is_left_out(door, desk):
    told = "2 players have not checked in and are left out: C, D."
    assert told in text_of(desk.get(door.staff_url("console")))
    assert door.pair().seats.count() == 2
    assert told in text_of(desk.get(door.staff_url("console")))


def test_the_length_is_suggested_once_check_in_closes(door, desk):
    door.do(check_in.check_in, uids("CD"))
    door.do(waitlist.let_in, door.player("Z").uid)
    assert "Usual for this many" not in text_of(desk.get(door.staff_url("console")))
    desk.post(door.staff_url("set-check-in"), {"stage": "closed"})
    assert "Usual for this many single elimination" in text_of(desk.get(door.staff_url("console")))


def test_closing_gives_an_absentees_place_to_the_waitlist(door):
    door.do(players.remove_player, door.player("Y").uid)
    door.do(check_in.set_check_in, Tournament.CheckIn.CLOSED)
    assert (who(door, "registered"), who(door, "waitlisted")) == ("CZ", "D")
    assert "Check-in closed without you" in text_of(door.phone("D").get(door.public_url("me")))


def test_a_judge_checks_in_one_or_all_but_lets_nobody_past_the_cap(door):
    account = door.hire("judge")
    judge = signed_in(account)
    assert judge.get(door.staff_url("check-in"), {"q": "ç"}).context["only_match"]
    judge.post(door.staff_url("check-in-players"), {"player": [uid("C"), door.player("Z").uid]})
    assert who(door, "active") == "AB"
    judge.post(door.staff_url("check-in-players"), {"player": uid("C")})
    assert who(door, "active") == "ABC"
    judge.post(door.staff_url("check-in-players"), {"everyone": ""})
    assert who(door, "active") == "ABCD"
    with pytest.raises(ForbiddenError):
        waitlist.let_in(account, door.tournament, door.player("Z").uid)


def test_a_check_in_is_taken_back_out_of_a_draft_but_not_out_of_a_round(door):
    door.do(check_in.check_in, None)
    draft = door.pair()
    door.do(check_in.undo_check_in, uid("A"))
    assert (who(door, "registered"), draft.seats.count()) == ("A", 3)
    door.start_round()
    with pytest.raises(RuleError, match="ended with round 1"):
        door.do(check_in.undo_check_in, uid("B"))


def test_players_check_in_by_phone_only_while_staff_allow_it(door):
    def tap(name):
        return text_of(door.phone(name).post(door.public_url("check-in"), follow=True))

    assert "Check-in by phone is not open" in tap("C")
    door.do(check_in.set_check_in, Tournament.CheckIn.PHONES)
    assert "You're in" in tap("C")
    assert "need a place" in tap("Z")
    door.set({"options.player_cap": 0})
    assert joining.join(door.tournament, new_token(), "X").is_active
    door.start_round()
    assert "not open" in tap("D")


def test_the_public_sees_no_waiting_player(door):
    door.do(players.edit_player, uid("C"), name="Hidden Heron")
    anyone = Client()
    assert "Hidden Heron" not in text_of(anyone.get(door.public_url("pairings")))
    door.start_round()
    for route in ("pairings", "standings", "fairness", "about", "log"):
        assert b"Hidden Heron" not in anyone.get(door.public_url(route)).getvalue()
    for route in ("player", "why"):
        assert anyone.get(door.public_url(route, uid("C"))).status_code == 404


def test_the_api_runs_the_door(door, api):
    z, y = door.player("Z").uid, door.player("Y").uid
    assert api.get(door.api_url("registration/")).json()["waitlist"] == [z, y]
    assert api.post(door.api_url("check-ins/"), {"players": None}).json()["counts"]["active"] == 4
    assert api.delete(door.api_url(f"check-ins/{uid('A')}/")).json()["not_checked_in"] == [uid("A")]
    assert api.patch(door.api_url("registration/"), {"check_in": "closed"}).json()["waitlist"] == [
        y,
        uid("A"),
    ]
    assert api.put(door.api_url(f"players/{y}/place/")).json()["counts"]["taken"] == 5


def test_the_consoles_seating_leaves_out_those_who_need_no_seat(store, desk):
    room = store(with_players(event("mtg", "ABCDEFGH"), "AB", awarded_byes=1))
    room.do(reservations.reserve, uids("C"), Reservation.Kind.SITTING_OUT)
    room.do(reservations.reserve, uids("DE"), Reservation.Kind.SEAT)
    assert "2 tables of 2, 3 byes" in text_of(desk.get(room.staff_url("console")))
    draft = room.pair()
    assert (draft.pods.count(), draft.marks.filter(kind="bye").count()) == (2, 3)
