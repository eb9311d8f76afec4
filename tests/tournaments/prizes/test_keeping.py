"""Money that has changed hands stays on record when the event goes back in time."""

import pytest

import interchange
from rulebook.messages import RuleError
from tests.tournaments.prizes.test_fees import pay, summary
from tests.tournaments.prizes.test_handouts import differences, tick
from tournaments.files.commands.importing import replace_from_log
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.prizes.commands.fees import mark_unpaid
from tournaments.prizes.commands.handouts import take_back_handout
from tournaments.registration.commands.players import add_players, remove_player
from tournaments.repair.commands.merging import merge_players


@pytest.fixture(params=["snapshot", "log"])
def way_back(request):
    """Given a room, return what takes it back to this moment."""

    def mark(room):
        snapshot, log = room.do(take_snapshot_now), interchange.write_log(room.event)
        command = (restore_snapshot, snapshot.pk) if request.param == "snapshot" else (replace_from_log, log)
        return lambda: room.do(*command)

    return mark


def test_going_back_keeps_the_ticks_as_they_are(night, way_back):
    pay(night, "A")
    tick(night, "A")
    go_back = way_back(night)
    night.do(mark_unpaid, night.player("A").uid)
    night.do(take_back_handout, night.player("A").uid)
    pay(night, "B", "C")
    tick(night, "BC")
    go_back()
    assert summary(night) == (10, 10, "AD", "")
    assert differences(night) == {"A": 8, "D": 3}


def test_going_back_names_a_latecomer_who_has_paid_and_changes_nothing(door, way_back):
    go_back = way_back(door)
    door.do(add_players, ["L", "M"])
    pay(door, "L")
    with pytest.raises(RuleError, match="would remove L, marked as paid"):
        go_back()
    assert summary(door) == (5, 25, "ABCDM", "")
    door.do(mark_unpaid, door.player("L").uid)
    go_back()
    assert summary(door) == (0, 20, "ABCD", "")


def test_a_tick_that_was_undone_does_not_come_back(door, way_back):
    pay(door, "A")
    go_back = way_back(door)
    door.do(undo, door.tournament.changes.latest("pk").pk)
    go_back()
    assert summary(door) == (0, 20, "ABCD", "")


@pytest.mark.parametrize(("later", "expected"), [("", (10, 10, "CD", "")), ("C", (15, 10, "BD", "A"))])
def test_going_back_to_before_a_merge_counts_each_payment_once(door, later, expected):
    pay(door, "A", "B")
    snapshot = door.do(take_snapshot_now)
    door.do(merge_players, door.player("A").uid, door.player("B").uid)
    pay(door, *later)
    door.do(restore_snapshot, snapshot.pk)
    assert summary(door) == expected


def test_an_entry_that_was_handed_a_prize_cannot_be_removed(door):
    door.player("A").handouts.create(amount=3, unit="credit")
    with pytest.raises(RuleError, match="handed a prize"):
        door.do(remove_player, door.player("A").uid)
