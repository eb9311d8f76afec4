import re

import pytest

import interchange
from interchange.player_lists import read_player_list
from rulebook.messages import RuleError
from rulebook.snapshot import TeamMember
from tests.events import event, play, uid, with_players
from tests.tournaments.crawling import content, crawl
from tests.tournaments.room import form_data, text_of
from tournaments.events.commands.events import finish_event
from tournaments.files.downloads import public_log_bytes
from tournaments.history.commands.undo import undo
from tournaments.metagame.commands import name_decks, rename_decks
from tournaments.metagame.queries import events
from tournaments.metagame.queries.played import load_decks
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.registration.commands.players import edit_player
from tournaments.repair.commands.merging import merge_players

EVERYONE = {"options.commanders_shown_to": "everyone"}


@pytest.fixture
def room(store):
    night = play(event("commander", "ABCDEFGH", n_rounds=1, top_cut=4), "ABCD 1", "EFGH 2")
    night = with_players(with_players(night, "AB", commander="Kinnan"), "C", commander="kinan")
    night = with_players(night, "F", commander="Tymna", archetype="Blue Farm")
    return store(play(night, "ABEF 1", stage=4))


def decks(room, api):
    return {d["name"]: d["entries"] for d in api.get(room.api_url("metagame/")).json()["sides"][0]["decks"]}


def public_json(room, client):
    return client.get(f"/api/v1/public/{room.tournament.slug}/metagame/").json()


def test_a_deck_goes_by_its_archetype_or_else_its_commander(room, api):
    assert decks(room, api) == {"Kinnan": 2, "Blue Farm": 1, "kinan": 1}


def test_partners_are_one_deck_in_either_order_typed_or_in_a_list(store):
    night = with_players(event("commander", "ABCD"), "A", commander="Tymna the Weaver + Kraum")
    night = with_players(night, "B", decklist="Commander\n1 Kraum\n1 Tymna the Weaver\n\nDeck\n98 Island")
    played = load_decks(store(night).tournament)
    assert played[uid("A")] == played[uid("B")] == ("Kraum + Tymna the Weaver",)


def test_merging_after_the_finish_keeps_the_commanders_and_can_be_undone(room, api, desk):
    room.do(finish_event)
    answer = desk.post(room.staff_url("rename-decks"), {"old": ["KINAN"], "new": "Kinnan"}, follow=True)
    assert "Renamed 1 deck." in text_of(answer)
    assert (decks(room, api), room.player("C").commander) == ({"Kinnan": 3, "Blue Farm": 1}, "kinan")
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert decks(room, api)["kinan"] == 1


@pytest.mark.parametrize(
    ("old", "new", "side"),
    [
        ([""], "X", 0),
        (["Kinnan"], " ", 0),
        (["Gone"], "X", 0),
        (["Kinnan"], "X", 1),
        (["Kinnan"], "X" * 999, 0),
    ],
)
def test_a_bad_rename_is_refused_and_changes_nothing(room, old, new, side):
    before = load_decks(room.tournament)
    with pytest.raises(RuleError):
        room.do(rename_decks, old, new, side)
    assert load_decks(room.tournament) == before


def test_an_old_tab_saves_only_the_names_that_were_typed_in_it(room, desk):
    sent = form_data(desk.get(room.staff_url("deck-names")).context["form"])
    room.do(name_decks, {uid("D"): {0: "Stax"}})
    desk.post(room.staff_url("deck-names"), sent | {f"deck-0-{uid('E')}": " Turbo  Naus "})
    assert [room.player(name).archetype for name in "DEF"] == ["Stax", "Turbo Naus", "Blue Farm"]


@pytest.mark.parametrize(("preset", "is_said"), [("commander", True), ("netrunner", True), ("mtg", False)])
def test_naming_decks_speaks_of_commanders_only_where_a_deck_can_go_by_one(store, desk, preset, is_said):
    page = text_of(desk.get(store(event(preset, "ABCD")).staff_url("deck-names")))
    assert "Type each deck" in page
    assert ("commander or identity" in page) is is_said


def test_renaming_one_side_leaves_the_other_to_its_identity(store):
    details = {"corp_identity": "asa", "runner_identity": "Lat"}
    room = store(with_players(event("netrunner", "AB"), "A", details=details))
    room.do(rename_decks, ["Asa"], "Asa Group")
    room.do(edit_player, uid("A"), details={"runner_identity": "Zahya"})
    assert load_decks(room.tournament)[uid("A")] == ("Asa Group", "Zahya")


@pytest.mark.parametrize("audience", ["staff", "opponents", "top_cut"])
def test_no_figure_by_deck_is_public_while_any_deck_is_hidden(room, client, desk, audience):
    room.set({"options.commanders_shown_to": audience})
    staff_page = text_of(desk.get(room.staff_url("metagame")))
    assert "kinan" in staff_page
    assert "To publish them" in staff_page
    for visitor in (client, room.phone("A")):
        page = text_of(visitor.get(room.public_url("metagame")))
        assert "Wins by seat in pods of 4" in page
        assert not any(text in page for text in ("kinan", "Kinnan", "Blue Farm", "Share of"))
    assert public_json(room, client)["sides"] == []


@pytest.mark.parametrize(
    ("audience", "to_anyone", "to_b"), [("staff", "", "B"), ("opponents", "", "AB"), ("top_cut", "AC", "ABC")]
)
def test_no_address_gives_a_hidden_archetype_away(store, client, audience, to_anyone, to_b):
    night = play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-0")
    room = store(play(night, "AC", stage=2))
    room.set({"options.commanders_shown_to": audience, "options.decklists_shown_to": "everyone"})
    room.do(name_decks, {uid(name): {0: f"secret-{name}"} for name in "ABCD"})

    def seen_by(visitor):
        everything = "".join(map(content, crawl(visitor, room).values()))
        return "".join(sorted(set(re.findall(r"secret-(\w)", everything))))

    assert (seen_by(client), seen_by(room.phone("B"))) == (to_anyone, to_b)


def test_a_player_is_told_their_opponents_archetype_where_opponents_see_it(duels):
    duels.do(name_decks, {uid("B"): {0: "Tron"}})
    phone = duels.phone("A")
    assert "Tron" not in text_of(phone.get(duels.public_url("me")))
    duels.set({"options.commanders_shown_to": "opponents"})
    assert "Tron" in text_of(phone.get(duels.public_url("me")))


@pytest.mark.parametrize(("own", "kept"), [("", "Tron"), ("Burn", "Burn")])
def test_a_merged_entry_gains_the_archetype_that_it_lacks(store, api, own, kept):
    room = store(event("mtg", "AB"))
    room.do(name_decks, {uid("A"): {0: own}, uid("B"): {0: "Tron"}})
    assert "Tron" in decks(room, api)
    room.do(merge_players, uid("A"), uid("B"))
    assert decks(room, api) == {kept: 1}


def test_with_hidden_standings_the_public_has_only_the_shares(room, client):
    room.set(EVERYONE)
    assert public_json(room, client)["sides"][0]["decks"][0]["win_rate"]["successes"] == 2
    room.set({"options.standings_shown_to": "staff"})
    shown = public_json(room, client)
    (side,) = shown["sides"]
    assert (shown["pods"], side["matchups"], side["unknown"]) == ([], [], 4)
    assert {(d["win_rate"]["trials"], d["conversion"]["trials"], d["draws"]) for d in side["decks"]} == {
        (0, 0, 0)
    }
    page = text_of(client.get(room.public_url("metagame")))
    assert ("Blue Farm" in page, "Win rate" in page) == (True, False)


def test_a_small_sample_gets_its_rate_with_a_wide_interval_and_no_verdict(room, desk):
    page = desk.get(room.staff_url("metagame"))
    assert "Kinnan 2-2-0 · 50% (15%\N{EN DASH}85%)" in text_of(page)
    assert ('<circle class="few"' in page.text, "Above chance" in page.text) == (True, False)


def test_a_room_of_phones_is_one_count(room, client, monkeypatch):
    calls, count = [], events.count_event
    monkeypatch.setattr(events, "count_event", lambda *args: calls.append(1) or count(*args))
    for _ in range(3):
        client.get(room.public_url("metagame"))
    assert len(calls) == 1


def test_a_teams_archetypes_are_in_the_log_and_are_public_only_when_shown(store, client):
    members = (TeamMember(uid("P"), 1, "P", archetype="Mill"), TeamMember(uid("Q"), 2, "Q"))
    teams = with_players(event("two-headed-giant", "AB"), "A", members=members)
    room = store(with_players(teams, "B", archetype="Affinity"))
    assert load_decks(room.tournament) == {uid("P"): ("Mill",), uid("Q"): ("",), uid("B"): ("Affinity",)}

    def named(log):
        return b"Mill" in log, b"Affinity" in log

    assert named(interchange.write_log(room.event)) == (True, True)
    assert named(public_log_bytes(room.tournament)) == (False, False)
    assert "Mill" not in text_of(client.get(room.public_url("player", uid("A"))))
    room.set(EVERYONE)
    assert "Mill" in text_of(client.get(room.public_url("player", uid("A"))))
    assert named(public_log_bytes(room.tournament)) == (True, True)


def test_a_player_page_shows_the_archetype_only_when_it_is_public(room, client):
    url = room.public_url("player", uid("F"))
    assert "Blue Farm" not in text_of(client.get(url))
    room.set(EVERYONE)
    assert "Blue Farm" in text_of(client.get(url))


@pytest.mark.parametrize("heading", ["Archetype", "Deck name", "Deck archetype"])
def test_a_player_list_can_name_decks(heading):
    (entry,) = read_player_list(f"Name,{heading}\nAda Lovelace,Burn".encode()).entries
    assert (entry.archetype, entry.decklist) == ("Burn", None)


def test_anonymising_removes_the_archetype_from_the_entry_and_its_history(room):
    room.do(name_decks, {uid("F"): {0: "Pet deck"}})
    room.do(rename_decks, ["Pet deck"], "Stax")
    room.do(finish_event)
    room.do(anonymise_player, uid("F"))
    assert room.tournament.players.get(uid=uid("F")).archetype == ""
    assert "Pet deck" not in str(list(room.tournament.changes.values()))
    assert "Stax" not in str(list(room.tournament.changes.values("rows")))
