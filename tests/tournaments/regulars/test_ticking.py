"""Staff tick who came."""

import re
from dataclasses import replace
from uuid import uuid4

import pytest

import interchange
from rulebook.messages import RuleError
from tests.events import event
from tests.tournaments.core.test_queries import count_queries
from tests.tournaments.league import League, person_uid
from tests.tournaments.room import Room, text_of
from tournaments.files.commands.importing import replace_from_log
from tournaments.history.commands.undo import undo
from tournaments.models import Person, Tournament
from tournaments.registration.commands.players import add_players
from tournaments.regulars.commands import merging
from tournaments.regulars.commands.ticking import add_regulars
from tournaments.regulars.views import desk as views
from tournaments.repair.commands.merging import merge_players


def empty_event(owner, **columns):
    room = Room.of(owner, replace(event("mtg", ""), uid=str(uuid4())))
    Tournament.objects.filter(pk=room.pk).update(**columns)
    return room


@pytest.fixture
def league(owner):
    return League(owner)


@pytest.fixture
def room(league, owner):
    """A and B came first, then C and D. Last week, which was never finished, had D and the new E."""
    league.night("AB 2-0")
    league.night("CD 2-0")
    return empty_event(owner, previous=league.night("DE 2-0", finished=False).pk)


def uids(names):
    return [person_uid(name) for name in names]


def roster(room):
    return " ".join(f"{p.name}:{p.status}" for p in room.tournament.players.order_by("pk"))


def shown(page):
    return "".join(regular.name for regular in page.context["page"])


def sent(page, /, tick="", **pressed):
    """What a browser posts, with these ticked besides."""
    checked = re.findall(r'name="person" value="([^"]+)" checked', page.text)
    kept = dict(re.findall(r'name="(unseen|q)" value="([^"]*)"', page.text))
    return page.client.post(page.request["PATH_INFO"], kept | {"person": checked + uids(tick)} | pressed)


def test_last_weeks_players_are_two_clicks_from_being_ready_to_pair(room, desk):
    room.set({"options.check_in": True})
    address = room.staff_url("tick-regulars")
    assert address in desk.get(room.staff_url("console")).text
    page = desk.get(address)
    assert shown(page) == "DECAB"
    console = desk.get(sent(page, add="").url)
    assert "ready to pair" in text_of(console)
    assert list(room.tournament.players.order_by("name").values_list("person_uid", flat=True)) == uids("DE")


def test_a_regular_whose_name_is_in_already_is_not_ticked_and_a_double_is_pointed_out(room, desk):
    room.do(add_players, ["d"])
    page = desk.get(room.staff_url("tick-regulars"))
    assert "D Name already entered" in text_of(page)
    room.do(add_players, ["E"])  # While the page is open.
    console = text_of(desk.get(sent(page, add="").url))
    assert roster(room) == "d:active E:active E:active"
    assert "These names are now in the event twice: E" in console


def test_ticks_outlast_a_search_and_turning_the_page(room, desk, monkeypatch):
    monkeypatch.setattr(views, "_PAGE_SIZE", 3)
    page = sent(desk.get(room.staff_url("tick-regulars")), page=2)
    assert shown(page) == "AB"
    assert "2 more are ticked" in text_of(page)
    page = sent(page, tick="B", q="c")
    assert (shown(page), roster(room)) == ("C", "")
    assert "more are ticked" not in text_of(sent(page, clear=""))
    sent(page, tick="C", add="")
    assert sorted(room.tournament.players.values_list("name", flat=True)) == list("BCDE")


def test_nobody_is_entered_twice_even_under_a_merged_person(room, league, owner, desk):
    room.do(add_regulars, uids("AAD"))
    merging.merge_people(owner, league.store, person_uid("A"), person_uid("C"))
    revision = room.tournament.revision
    room.do(add_regulars, uids("ACD"))
    assert (roster(room), room.tournament.revision) == ("A:active D:active", revision)
    page = desk.get(room.staff_url("tick-regulars"))
    assert re.findall(r'name="person" value="([^"]+)"', page.text) == uids("EB")


def test_the_cap_holds_and_one_undo_takes_the_ticks_back(room):
    room.set({"options.player_cap": 2})
    room.do(add_regulars, uids("ABC"))
    assert roster(room) == "A:active B:active C:waitlisted"
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert roster(room) == ""


def test_ticking_someone_who_has_a_place_checks_them_in(room):
    room.do(add_regulars, uids("A"))
    room.set({"options.check_in": True})
    assert roster(room) == "A:registered"
    room.do(add_regulars, uids("A"))
    assert roster(room) == "A:active"


def test_a_namesake_keeps_the_label_that_told_them_apart(room, league):
    league.store.tournaments.order_by("pk").first().players.filter(name="A").update(label="tall")
    assert str(room.do(add_regulars, uids("A")).added[0]) == "A (tall)"


def test_someone_erased_meanwhile_is_refused_and_the_other_ticks_are_kept(room, desk):
    page = desk.get(room.staff_url("tick-regulars"))
    Person.objects.filter(name="D").update(erased=True)
    page = sent(page, add="")
    assert (page.status_code, shown(page), roster(room)) == (400, "ECAB", "")
    sent(page, add="")
    assert roster(room) == "E:active"


def test_another_store_and_a_demo_have_nobody_to_tick(room, owner, stranger):
    previous = room.tournament.previous_id
    for other in (
        empty_event(stranger, previous=previous),
        empty_event(owner, previous=previous, simulated=True),
    ):
        for name in "AE":
            with pytest.raises(RuleError, match="not among this store's regulars"):
                other.do(add_regulars, uids(name))


def test_the_link_is_shown_only_while_there_is_someone_to_tick(owner, desk, client, league):
    def is_linked(room):
        return {"Tick who came" in desk.get(room.staff_url(name)).text for name in ("console", "players")}

    one_off = empty_event(owner, name="One-off")
    client.post(f"/j/{one_off.tournament.join_code}/", {"name": "Zed"})
    assert is_linked(one_off) == {False}
    league.night("AB 2-0")
    assert is_linked(one_off) == {True}
    one_off.do(add_regulars, uids("AB"))
    assert is_linked(one_off) == {False}


def test_a_program_lists_and_adds_at_a_cost_that_does_not_grow(room, api):
    address = room.api_url("regulars/")
    few = count_queries(lambda: api.get(address))
    added = api.post(address, {"people": uids("ABE")}, format="json").json()["added"]
    assert [player["name"] for player in added] == list("ABE")
    listed = [(r["name"], r["came_last_time"], bool(r["entry"])) for r in api.get(address).json()["results"]]
    assert listed[1:4] == [("E", True, True), ("C", False, False), ("A", False, True)]
    assert count_queries(lambda: api.get(address)) == few


@pytest.mark.parametrize("order", [1, -1])
def test_merged_entries_keep_the_regular_whichever_stays(room, client, order):
    room.do(add_regulars, uids("E"))
    client.post(f"/j/{room.tournament.join_code}/", {"name": "Eve"})
    room.do(merge_players, *[room.player(name).uid for name in ("E", "Eve")][::order])
    assert room.tournament.players.get().person_uid == person_uid("E")


def test_replacing_the_event_with_its_log_keeps_who_is_who(room):
    room.do(add_regulars, uids("AB"))
    room.do(replace_from_log, interchange.write_log(room.event))
    assert [room.player(name).person_uid for name in "AB"] == uids("AB")
