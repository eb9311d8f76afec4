"""Merging and splitting people, and saying who an entry is."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tournaments.league import League, person_uid
from tests.tournaments.regulars.people_steps import api_url, computed, member, person_in, strangers, url
from tests.tournaments.room import signed_in, text_of
from tests.tournaments.scene import undone
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.events.commands.deleting import delete_event
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.players import add_players, edit_player
from tournaments.regulars.commands.entries import make_someone_else
from tournaments.regulars.commands.merging import merge_people, split_person
from tournaments.regulars.commands.people import add_person, edit_person
from tournaments.regulars.queries.directory import details_of


def rows(league):
    return list(league.store.people.order_by("pk").values())


def test_any_merges_split_again_restore_the_people_the_table_the_records_and_the_ratings(owner):
    league, _ = strangers(owner, "AB 2-0, CD 2-1", "AC 2-1, BD 1-1", "DA 2-0", "BC 2-0")
    people = list(league.store.people.order_by("pk"))
    league.season.adjustments.create(person=people[0], points=2, reason="Judged")
    before = rows(league), computed(league)
    chosen = st.sampled_from(people)

    @settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.tuples(chosen, chosen), min_size=1, max_size=5))
    def check(pairs):
        with undone():
            steps = []
            for duplicate, into in pairs:
                state, moved = rows(league), league.store.people.get(pk=duplicate.pk).main
                with suppress(ConflictError):
                    merge_people(owner, league.store, duplicate.uid, into.uid)
                if rows(league) != state:
                    steps.append((moved.uid, state))
            assert len(computed(league)[0]) == len(people) - len(steps)
            for uid, state in reversed(steps):
                split_person(owner, league.store, uid)
                assert rows(league) == state
            assert (rows(league), computed(league)) == before

    check()


def test_a_split_in_the_middle_of_a_chain_takes_along_only_those_who_came_with_it(owner):
    store = League(owner).store
    a, b, c, d = (add_person(owner, store, name) for name in "ABCD")
    for duplicate, into in ((a, b), (b, c), (c, d)):
        merge_people(owner, store, duplicate.uid, into.uid)
    split_person(owner, store, b.uid)
    assert [person.main.name for person in store.people.order_by("name")] == ["B", "B", "D", "D"]
    with pytest.raises(ConflictError, match="not merged"):
        split_person(owner, store, b.uid)


def test_two_who_were_in_one_event_are_not_merged_until_it_is_deleted(owner):
    league, (first, second) = strangers(owner, "AB 2-0", "AB 2-0")
    a, b, later_b = person_in(first, "A"), person_in(first, "B"), person_in(second, "B")
    merge_people(owner, league.store, b.uid, later_b.uid)
    second.do(delete_event)
    with pytest.raises(ConflictError, match="each have an entry in “Week 1”"):
        merge_people(owner, league.store, a.uid, later_b.uid)
    first.do(delete_event)
    assert merge_people(owner, league.store, a.uid, later_b.uid) == later_b


def test_the_merged_fill_in_blank_details_and_the_stricter_privacy_holds(owner):
    store = League(owner).store
    main = add_person(owner, store, "Ann", phone="111")
    other = add_person(owner, store, "Anne", phone="222", email="a@example.com", private=True)
    merge_people(owner, store, other.uid, main.uid)
    joint = {"email": "a@example.com", "phone": "111", "publisher_id": "", "private": True}
    assert details_of([main])[main.pk] == joint
    main = edit_person(owner, store, other.uid, email="", private=False)
    assert details_of([main])[main.pk] == joint | {"email": "", "private": False}


def test_a_manager_merges_and_splits_from_the_persons_page(owner):
    league, (first, second) = strangers(owner, "AB 2-0", "CB 2-0")
    a, c, desk = person_in(first, "A"), person_in(second, "C"), signed_in(member(league, "manager"))
    page = url(league, "person-merges", a.uid)
    assert "In the same event" in text_of(desk.get(page, {"q": "b"}))
    merged = desk.post(url(league, "merge-person", a.uid), {"duplicate": c.uid}, follow=True)
    assert "Merged into them C Week 2" in text_of(merged)
    league.count()
    assert league.table[0] == "1 A 6"
    desk.post(url(league, "split-person", c.uid))
    assert [str(change) for change in league.store.changes.order_by("pk")] == [
        "Merged C into A.",
        "Split C from A.",
    ]


def test_a_newcomer_with_a_regulars_name_is_confirmed_on_their_event_page(owner, desk):
    league = League(owner)
    league.night("AB 2-0")
    tonight = league.night("CD 2-0", finished=False)
    (newcomer,) = tonight.do(add_players, ["a"])
    page = tonight.staff_url("player", newcomer.uid)
    assert "A Week 1 (Jan. 3, 2025) Same person" in text_of(desk.get(page))
    for outsider in (tonight.hire("scorekeeper"), member(league, "judge")):
        assert "Week 1" not in text_of(signed_in(outsider).get(page))
    confirmed = desk.post(
        tonight.staff_url("confirm-entry", newcomer.uid), {"person": person_uid("A")}, follow=True
    )
    assert "Who this is A · 1 other event" in text_of(confirmed)
    assert "Same person" not in text_of(confirmed)


def test_confirming_from_a_regulars_own_entry_keeps_the_regular(owner, api):
    league = League(owner)
    first, _, once = league.night("AB 2-0"), league.night("AB 2-0"), league.night("AB 2-0", known=False)
    entry = first.api_url(f"players/{first.player('A').uid}/person/")
    (candidate,) = api.get(entry).json()["candidates"]
    assert candidate["person"]["uid"] == person_in(once, "A").uid
    confirmed = api.put(entry, {"person": candidate["person"]["uid"]}).json()
    assert confirmed == {"person": {"uid": person_uid("A"), "name": "A"}, "other_events": 2, "candidates": []}


def test_a_wrong_tick_becomes_someone_else_and_can_be_undone(owner, api):
    league = League(owner)
    league.night("AB 2-0")
    second = league.night("AB 2-0")
    entry = second.player("A")
    assert api.delete(second.api_url(f"players/{entry.uid}/person/"), {"name": "Zed"}).status_code == 204
    league.count()
    assert league.table == ["1 A 3", "1 Zed 3", "3 B 0"]
    second.do(undo, second.tournament.changes.latest("pk").pk)
    league.count()
    assert league.table == ["1 A 6", "2 B 0"]
    with pytest.raises(ForbiddenError):
        make_someone_else(second.hire("judge"), second.tournament, entry.uid)


def test_a_typo_fixed_in_a_persons_only_event_is_fixed_for_the_person(owner):
    league = League(owner)
    league.night("AB 2-0")
    second = league.night("AC 2-0")
    for name in "AC":
        second.do(edit_player, second.player(name).uid, name=f"{name}é")
    assert (league.person("A").name, league.person("C").search_name) == ("A", "ce")
    second.do(undo, second.tournament.changes.latest("pk").pk)
    assert league.person("C").name == "C"


def test_the_api_merges_lists_and_splits(owner, api):
    league, (first, second) = strangers(owner, "AB 2-0", "CB 2-0")
    a, c = person_in(first, "A"), person_in(second, "C")
    merged = api_url(league, f"people/{a.uid}/merged/")
    assert api.post(merged, {"duplicate": person_in(first, "B").uid}).json()["code"] == "same_event"
    assert api.post(merged, {"duplicate": c.uid}).json()["name"] == "A"
    (listed,) = api.get(merged).json()["results"]
    assert (listed["uid"], listed["merged_through"], listed["events"][0]["name"]) == (c.uid, a.uid, "Week 2")
    assert api.post(api_url(league, f"people/{c.uid}/split/")).json()["name"] == "C"
