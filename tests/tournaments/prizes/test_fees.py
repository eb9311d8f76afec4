from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation

from rulebook.messages import RuleError
from tests.tournaments.room import signed_in, text_of
from tests.tournaments.teams.room import TeamRoom
from tournaments.events.commands.events import describe_event
from tournaments.events.forms.events import DetailsForm
from tournaments.history.commands.undo import undo
from tournaments.prizes.commands.fees import mark_paid, mark_unpaid
from tournaments.prizes.forms import PrizeTableForm
from tournaments.prizes.queries.fees import takings
from tournaments.registration.commands import players
from tournaments.repair.commands.merging import merge_players
from tournaments.teams.commands.members import form_teams, remove_member
from tournaments.teams.commands.own_team import withdraw_member


def pay(room, *names):
    for name in names:
        room.do(mark_paid, room.player(name).uid)


def summary(room):
    found = takings(room.tournament)
    unpaid, refundable = ("".join(each.name for each in part) for part in (found.unpaid, found.refundable))
    return found.taken, found.outstanding, unpaid, refundable


def test_two_taps_by_two_judges_are_one_payment_and_leave_the_standings_alone(door):
    before, url = door.tournament, door.staff_url("mark-paid", door.player("A").uid)
    signed_in(door.hire("judge")).post(url, {"fee": "5.00"})
    second = signed_in(door.hire("judge")).post(url, {"fee": "5.00"}, follow=True)
    assert "A was marked as paid already" in text_of(second)
    assert summary(door) == (5, 15, "BCD", "")
    assert (door.tournament.revision, door.tournament.play_revision) == (
        before.revision + 1,
        before.play_revision,
    )
    door.do(undo, door.tournament.changes.latest("pk").pk)
    assert summary(door) == (0, 20, "ABCD", "")


def test_the_button_is_at_the_desk_only_where_there_is_a_fee(door, desk):
    pages = [door.staff_url("players"), door.staff_url("player", door.player("A").uid)]
    pages.append(door.staff_url("check-in") + "?show=active")
    assert all("Mark paid" in text_of(desk.get(page)) for page in pages)
    door.do(describe_event, fee=0)
    assert not any(
        word in text_of(desk.get(page)) for page in pages for word in ("Mark paid", "Fees", "Prizes")
    )
    with pytest.raises(RuleError, match="no entry fee"):
        pay(door, "A")


def test_a_changed_fee_keeps_what_was_taken_and_shows_the_difference(door, desk):
    pay(door, "A")
    door.do(describe_event, fee=Decimal("7.50"))
    assert summary(door) == (5, 25, "ABCD", "")
    assert "Owes $2.50 more" in text_of(desk.get(door.staff_url("fees")))
    with pytest.raises(RuleError, match="has changed"):
        door.do(mark_paid, door.player("B").uid, fee=Decimal(5))
    door.do(describe_event, fee=4)
    assert summary(door) == (5, 12, "BCD", "A")
    pay(door, "A")
    assert summary(door) == (4, 12, "BCD", "")


def test_only_their_own_phone_says_that_a_player_has_paid(door, api):
    door.do(describe_event, fee=Decimal("61.37"))
    pay(door, "A")
    door.do(describe_event, fee=5)
    assert "Paid $61.37" in text_of(door.phone("A").get(door.public_url("me")))
    assert "Not marked as paid" in text_of(door.phone("B").get(door.public_url("me")))
    door.start_round()
    uid, public = door.player("A").uid, f"/api/v1/public/{door.tournament.slug}/"
    urls = [door.public_url(name) for name in ("pairings", "about", "standings", "log")]
    for url in [
        *urls,
        door.public_url("player", uid),
        public,
        f"{public}players/",
        f"{public}players/{uid}/",
    ]:
        answer = Client().get(url)
        assert answer.status_code == 200
        assert b"61.37" not in answer.getvalue()
        assert b"paid" not in answer.getvalue().lower()
    assert api.get(door.api_url("payments/")).json()["paid"] == [{"uid": uid, "name": "A", "paid": "61.37"}]


def test_the_waitlist_and_an_early_drop_owe_nothing_and_may_be_owed_a_refund(door):
    door.set({"options.player_cap": 4})
    door.do(players.add_players, ["W", "X"])
    pay(door, "X", "A")
    assert summary(door) == (10, 15, "BCD", "X")
    door.do(players.set_status, door.player("A").uid, door.player("A").Status.DROPPED)
    assert summary(door) == (10, 20, "BCDW", "AX")


def test_an_entry_that_has_paid_cannot_vanish_from_the_total(door):
    door.set({"options.player_cap": 4})
    door.do(players.add_players, ["W"])
    pay(door, "W")
    with pytest.raises(RuleError, match="marked as paid"):
        door.do(players.remove_player, door.player("W").uid)
    door.do(mark_unpaid, door.player("W").uid)
    door.do(players.remove_player, door.player("W").uid)
    assert door.tournament.players.count() == 4


def test_a_player_who_has_paid_can_withdraw_which_frees_their_place_and_keeps_the_payment(door):
    door.set({"options.player_cap": 4, "options.check_in": True})
    door.do(players.add_players, ["W"])
    pay(door, "A")
    door.phone("A").post(door.public_url("withdraw"))
    assert summary(door) == (5, 20, "BCDW", "A")
    door.do(undo, door.tournament.changes.latest("pk").pk)
    assert summary(door) == (5, 15, "BCD", "")


def test_so_can_the_last_member_of_a_team(owner):
    room = TeamRoom.empty(owner, "two-headed-giant")
    room.do(describe_event, fee=5)
    room.set({"options.check_in": True})
    room.add("Ann", "Ann")
    pay(room, "Ann")
    withdraw_member(room.member("Ann"), room.tournament)
    assert summary(room) == (5, 0, "", "Ann")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("typed", "read"), [("12,50", "12.5"), ("12.50", "12.5"), ("1.000", ""), ("1,000", ""), ("1.000,50", "")]
)
def test_a_comma_or_a_point_marks_the_cents_and_never_the_thousands(door, language, typed, read):
    with translation.override(language):
        fields = DetailsForm(instance=door.tournament).fields | PrizeTableForm(None, door.tournament).fields
        for field in (fields[name] for name in ("fee", "added", "per_entry", "amount_0")):
            assert field.widget.input_type == "text"
            if read:
                assert field.clean(typed) == Decimal(read)
            else:
                with pytest.raises(ValidationError):
                    field.clean(typed)


def test_merging_duplicates_adds_their_payments(door):
    pay(door, "B", "C")
    door.do(merge_players, door.player("A").uid, door.player("B").uid)
    assert summary(door) == (10, 5, "D", "")
    door.do(merge_players, door.player("A").uid, door.player("C").uid)
    assert summary(door) == (10, 5, "D", "A")


def test_a_payment_follows_the_last_member_out_of_a_team(owner):
    room = TeamRoom.empty(owner, "two-headed-giant")
    room.do(describe_event, fee=5)
    for name in ("Ann", "Bo"):
        room.add(name, name)
        pay(room, name)
    with pytest.raises(RuleError, match="marked as paid"):
        room.do(remove_member, room.member("Ann").uid)
    room.do(form_teams)
    assert [team.paid for team in room.tournament.players.all()] == [10]
    room.undo_last()
    assert [team.paid for team in room.tournament.players.all()] == [5, 5]
