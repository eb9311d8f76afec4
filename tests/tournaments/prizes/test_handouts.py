import csv

import pytest

from rulebook.messages import RuleError
from tests.tournaments.room import Room, text_of
from tournaments.events.commands.events import reopen_event
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.models import Handout, Player
from tournaments.prizes.commands.fees import mark_paid
from tournaments.prizes.commands.handouts import hand_out, take_back_handout
from tournaments.prizes.commands.tables import set_prize_table, use_starter
from tournaments.prizes.queries.handouts import exact_awards, handout_list
from tournaments.registration.commands.players import edit_player, set_status


def winners(room):
    return {
        each.player.name: each
        for each in handout_list(room.tournament, exact_awards(room.tournament)).winners
    }


def tick(room, names):
    for name in names:
        room.do(hand_out, room.player(name).uid, winners(room)[name].seen)


def differences(room):
    return {
        name: sum(prize.amount for prize in each.owed) - sum(prize.amount for prize in each.excess)
        for name, each in winners(room).items()
        if not each.is_settled
    }


def test_the_console_points_to_the_list_until_every_prize_is_handed_out(night, desk):
    assert differences(night) == {"A": 8, "B": 6, "C": 3, "D": 3}
    play_revision = night.tournament.play_revision
    assert "4 prizes are still to be handed out" in text_of(desk.get(night.staff_url("console")))
    tick(night, "ABCD")
    assert "hand-out list" not in text_of(desk.get(night.staff_url("console")))
    assert night.tournament.play_revision == play_revision
    night.do(undo, night.tournament.changes.latest("pk").pk)
    assert differences(night) == {"D": 3}


def test_a_second_tap_records_nothing_and_warns(night, desk):
    first = winners(night)["A"]
    tick(night, "A")
    answer = desk.post(night.staff_url("hand-out", first.player.uid), {"seen": first.seen}, follow=True)
    assert "ticked off already" in text_of(answer)
    assert Handout.objects.get().amount == 8


def test_a_correction_shows_who_got_too_much_or_too_little(night, desk):
    tick(night, "ABCD")
    night.do(set_status, night.player("A").uid, Player.Status.DISQUALIFIED)
    assert {name: str(amount) for name, amount in differences(night).items()} == {
        "B": "3.41",
        "C": "4.06",
        "D": "0.53",
        "A": "-8.00",
    }
    shown = text_of(desk.get(night.staff_url("prizes")))
    assert "Was handed $6 store credit. Still owed: $3.41 store credit." in shown
    assert "No prize Was handed $8 store credit. Too much: $8 store credit." in shown
    tick(night, "ABCD")
    assert differences(night) == {}
    assert list(winners(night)) == list("BCD")


def test_another_kind_of_prize_is_not_set_off_against_the_one_handed_out(night):
    tick(night, "A")
    night.do(use_starter, "per_win")
    first = winners(night)["A"]
    assert [(prize.amount, prize.unit) for prize in first.owed + first.excess] == [
        (2, "items"),
        (8, "credit"),
    ]
    night.do(set_prize_table, None)
    assert differences(night) == {"A": -8}


def test_a_stale_tab_cannot_tick_or_untick_another_amount(night):
    old = winners(night)["A"]
    tick(night, "A")
    ticked = winners(night)["A"]
    night.do(use_starter, "top_8")
    with pytest.raises(RuleError, match="has changed"):
        night.do(hand_out, old.player.uid, old.seen)
    tick(night, "A")
    with pytest.raises(RuleError, match="has changed"):
        night.do(take_back_handout, old.player.uid, ticked.seen)


def test_undoing_an_untick_does_not_double_a_later_tick(night):
    tick(night, "A")
    night.do(take_back_handout, night.player("A").uid)
    untick = night.tournament.changes.latest("pk")
    tick(night, "A")
    with pytest.raises(RuleError, match="changed since"):
        night.do(undo, untick.pk)


def test_a_phone_tells_of_a_prize_only_after_the_finish_and_with_standings_shown(night, desk):
    def own_page():
        return text_of(phone.get(night.public_url("me")))

    phone = night.phone("B")
    assert "Your prize $6 store credit Collect it" in own_page()
    tick(night, "B")
    assert "Your prize $6 store credit Handed out" in own_page()
    night.set({"options.standings_shown_to": "staff"})
    assert "Your prize" not in own_page()
    night.set({"options.standings_shown_to": "everyone"})
    assert "Provisional" not in text_of(desk.get(night.staff_url("prizes")))
    night.do(reopen_event)
    assert "Your prize" not in own_page()
    assert all(
        "Provisional" in text_of(desk.get(night.staff_url(name))) for name in ("prizes", "prize-sheet")
    )


def test_the_spreadsheet_keeps_a_name_as_text(night, desk):
    tick(night, "A")
    night.do(edit_player, night.player("A").uid, name="=1+1")
    lines = desk.get(night.staff_url("prizes-csv")).getvalue().decode("utf-8-sig").splitlines()
    first, second, *_ = csv.DictReader(lines)
    assert (first["name"], first["amount"], first["unit"], first["state"]) == (
        "'=1+1",
        "8",
        "credit",
        "handed out",
    )
    assert (second["place"], second["handed amount"], second["state"]) == ("2", "0", "owed")


def test_ticks_survive_a_snapshot_and_a_hand_over(night):
    tick(night, "A")
    night.do(mark_paid, night.player("B").uid)
    snapshot = night.do(take_snapshot_now)
    night.do(set_prize_table, None)
    night.do(restore_snapshot, snapshot.pk)
    moved = Room(night.owner, import_file(night.owner, night.do(hand_over_file), "Copy")[0])
    for room in (night, moved):
        assert differences(room) == {"B": 6, "C": 3, "D": 3}
        assert room.player("B").paid == 5


def test_the_api_lists_and_ticks_off(night, api):
    listed = api.get(night.api_url("prizes/")).json()
    assert (listed["final"], listed["awarded"]["amount"], listed["left_over"]) == (True, "20.00", "0.00")
    first = listed["winners"][0]
    url = night.api_url(f"players/{first['player']}/prize/")
    assert api.put(url, {"seen": "other"}).status_code == 409
    assert api.put(url, {"seen": first["seen"]}).status_code == 204
    assert api.get(night.api_url("prizes/")).json()["winners"][0]["given"] == first["due"]
    assert api.delete(url).status_code == 204
    assert not winners(night)["A"].given
