"""A phone keeps the right person when entries are merged or told apart."""

import pytest

from tests.tournaments.regulars.phones.steps import Phone, anas
from tests.tournaments.room import text_of
from tournaments.history.commands.snapshots import restore_snapshot
from tournaments.history.commands.undo import undo
from tournaments.regulars.commands import entries
from tournaments.regulars.queries.lookups import regulars_of
from tournaments.repair.commands.merging import merge_players
from tournaments.repair.queries.merges import plan_merge


def test_a_regular_who_is_in_twice_is_told_and_keeps_their_person_when_the_entries_merge(ticked, ana, code):
    phone = Phone()
    phone.scan(ticked, name="Anita")
    assert "ask staff to merge the entries" in phone.type(code)
    ticked.do(merge_players, ticked.player("Anita").uid, ticked.player("Ana").uid)
    assert ticked.player("Anita").person_uid == ana.uid


@pytest.mark.parametrize("kept", ["Ana", "Anita"])
def test_merging_a_ticked_regular_with_their_new_phones_entry_leaves_one_person(
    ticked, ana, shop, night, desk, kept
):
    phone = Phone()
    phone.scan(ticked, name="Anita")
    uids = [ticked.player(name).uid for name in sorted(["Ana", "Anita"], key=kept.__ne__)]
    assert "become one regular" in text_of(desk.get(ticked.staff_url("repair-duplicates"), {"player": uids}))
    ticked.do(merge_players, *uids)
    assert (phone.person(shop), list(regulars_of(shop))) == (ana, [ana])
    assert "Join as Ana " in phone.scan(night())


@pytest.mark.parametrize("how", ["undo", "snapshot"])
def test_bringing_the_second_entry_back_takes_the_regulars_past_from_its_phone(ticked, ana, shop, how):
    phone = Phone()
    phone.scan(ticked, name="Anita")
    ticked.do(merge_players, ticked.player("Ana").uid, ticked.player("Anita").uid)
    assert phone.person(shop) == ana
    if how == "undo":
        ticked.do(undo, ticked.tournament.changes.latest("pk").pk)
    else:
        ticked.do(restore_snapshot, ticked.tournament.snapshots.latest("pk").pk)
    assert (phone.person(shop).uid, anas(ticked)) == (ticked.player("Anita").person_uid, [ana.uid])


def test_one_events_scorekeeper_merges_the_entries_and_not_the_people(ticked, ana, shop):
    phone = Phone()
    phone.scan(ticked, name="Anita")
    uids = ticked.player("Anita").uid, ticked.player("Ana").uid
    merge_players(ticked.hire("scorekeeper"), ticked.tournament, *uids)
    assert (ticked.player("Anita").person_uid, phone.person(shop).name) == (ana.uid, "Anita")


def test_entries_merge_though_their_people_have_met_before(phone, ana, ticked, night, shop):
    other, earlier = Phone(), night()
    phone.scan(earlier, regular="")
    other.scan(earlier, name="Bo")
    other.scan(ticked, regular="")
    assert plan_merge(ticked.player("Ana"), ticked.player("Bo")).effects == []
    ticked.do(merge_players, ticked.player("Ana").uid, ticked.player("Bo").uid)
    assert other.person(shop).name == "Bo"


def test_saying_that_a_confirmed_newcomer_is_someone_else_takes_the_past_from_their_phone(ana, room, shop):
    phone = Phone()
    phone.scan(room, name="Ana")
    uid = room.player("Ana").uid
    room.do(entries.confirm_entry, uid, ana.uid)
    assert phone.person(shop) == ana
    room.do(entries.make_someone_else, uid, "Ana Ruiz")
    assert (phone.person(shop).name, phone.person(shop).uid) == (
        "Ana Ruiz",
        room.player("Ana Ruiz").person_uid,
    )
