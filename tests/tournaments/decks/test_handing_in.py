"""What a player is asked, and what they are told."""

import json

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from tests.events import event
from tests.tournaments.decks.lists import GOOD_MODERN, SHORT_MODERN, led_by
from tests.tournaments.room import form_data, text_of
from tests.tournaments.teams.room import TeamRoom
from tournaments.core.errors import ConflictError
from tournaments.decks.queries import checked_and_reviewed, commanders_by_uid, review_of
from tournaments.models import Tournament
from tournaments.registration.commands.decklists import submit_deck
from tournaments.registration.commands.joining import issue_link
from tournaments.registration.commands.players import edit_player

PROBLEMS = ("It needs at least 60", "5 copies of Lightning Bolt")


def send(room, name="A", **typed):
    phone, url = room.phone(name), room.public_url("deck")
    return phone.post(url, form_data(phone.get(url).context["form"]) | typed, follow=True)


def hand_in(room, *deck, **more):
    submit_deck(room.player("A"), room.tournament, *deck, **more)
    return room.player("A")


def fields(room):
    return list(room.phone("A").get(room.public_url("deck")).context["form"].fields)


def test_a_bad_list_is_kept_and_its_problems_are_shown_then_and_later(modern):
    saved = send(modern, decklist=SHORT_MODERN)
    assert modern.player("A").decklist == SHORT_MODERN
    for page in map(text_of, (saved, modern.phone("A").get(modern.public_url("me")))):
        assert "57 cards, 17 in the sideboard" in page
        assert all(problem in page for problem in PROBLEMS)
        assert "Correct it before round 1" in page
        assert "List received" not in page


def test_a_good_list_says_what_was_not_checked(modern, load_catalog):
    page = text_of(send(modern, decklist=GOOD_MODERN))
    assert "No problems found" in page
    assert "Card names and legality were not checked." in page
    load_catalog()
    assert "the numbers, card names and legality" in text_of(modern.phone("A").get(modern.public_url("me")))


def test_a_link_is_not_called_fine(modern):
    page = text_of(send(modern, decklist="https://decks.example/1"))
    assert "Only a link" in page
    assert "Has problems" in page
    assert "Decklist or link" not in page


def test_a_link_is_not_flagged_until_the_event_names_a_format(commander, desk):
    def console():
        return text_of(desk.get(commander.staff_url("console")))

    page = text_of(send(commander, decklist="https://decks.example/1"))
    assert "List received Not checked" in page
    assert "A link cannot be checked" in page
    assert "decklist" not in console()
    ((_cards, on_sheet),) = checked_and_reviewed(commander.tournament, [commander.player("A")]).values()
    assert on_sheet.verdict == "unchecked"
    commander.set({"options.deck_format": "commander"})
    assert "1 decklist has problems." in console()


@pytest.mark.parametrize("unstorable", ["\0", "\ud800"], ids=["NUL", "surrogate"])
def test_a_list_that_no_database_can_hold_is_refused(commander, load_catalog, unstorable):
    load_catalog()
    token = commander.do(issue_link, commander.player("A").uid)
    phone = APIClient(headers={"Authorization": f"Player {token}"})
    url = f"/api/v1/public/{commander.tournament.slug}/me/deck/"
    for field in ("decklist", "commander", "archetype"):
        body = json.dumps({field: f"1 Is{unstorable}land"})
        assert phone.put(url, body, content_type="application/json").status_code == 400
        assert phone.post(f"{url}check/", body, content_type="application/json").status_code == 400
    as_xml = f'<Deck><Cards Quantity="1" Sideboard="true" Name="Is&#{ord(unstorable)};land"/></Deck>'
    assert "Has problems" in text_of(send(commander, decklist=as_xml))


@pytest.mark.parametrize("deck_format", ["modern", "none"])
def test_a_line_that_was_not_understood_is_named_as_text(modern, deck_format):
    modern.set({"options.deck_format": deck_format})
    response = send(modern, decklist=f"<b>oops</b> ???\n{GOOD_MODERN}\n<i>x</i> ???")
    assert "not understood: “<i>x</i> ???”" in text_of(response)
    assert b"<i>x" not in response.content


def test_a_latecomer_is_warned_and_can_check_without_saving(modern):
    modern.start_round()
    response = send(modern, decklist=SHORT_MODERN, check="")
    page = text_of(response)
    assert "Not saved yet" in page
    assert PROBLEMS[0] in page
    assert "Check it first." in page
    assert response.context["form"]["decklist"].value() == SHORT_MODERN
    assert modern.player("A").decklist is None
    assert "talk to a judge" in text_of(send(modern, decklist=SHORT_MODERN))


def test_enter_saves_unless_that_is_final(commander):
    def page():
        return text_of(commander.phone("A").get(commander.public_url("deck")))

    assert "Save my deck Check without saving" in page()
    commander.start_round()
    assert "Check without saving Save my deck" in page()


def test_problems_are_not_public_even_where_lists_are(modern, client):
    modern.set({"options.decklists_shown_to": "everyone"})
    uid = hand_in(modern, SHORT_MODERN).uid
    modern.start_round()
    api_path = f"/api/v1/public/{modern.tournament.slug}/players/"
    for url in (modern.public_url("player", uid), api_path):
        page = client.get(url).content.decode()
        assert "52 Mountain" in page
        assert PROBLEMS[0] not in page
        assert "deck_review" not in page


def test_a_commander_is_asked_for_only_where_there_is_one(modern, commander):
    assert fields(modern) == ["archetype", "decklist"]
    assert fields(commander) == ["commander", "decklist"]
    modern.set({"options.deck_format": "duel"})
    assert fields(modern) == ["commander", "decklist"]


@pytest.mark.parametrize(("deck_format", "has_one"), [("", 0), ("modern", 0), ("none", 0), ("duel", 1)])
def test_the_settings_speak_of_commanders_only_where_there_are_some(modern, desk, deck_format, has_one):
    modern.set({"options.deck_format": deck_format})
    assert text_of(desk.get(modern.staff_url("settings"))).count("Show commanders") == has_one


def test_a_stored_commander_is_neither_shown_nor_wiped_in_modern(modern, desk):
    uid = hand_in(modern, None, "Kinnan").uid
    assert "Kinnan" not in text_of(send(modern, decklist=GOOD_MODERN, archetype=" Burn "))
    url = modern.staff_url("player", uid)
    assert "Kinnan" not in text_of(desk.get(url)) + text_of(desk.get(modern.staff_url("decklists")))
    desk.post(url, form_data(desk.get(url).context["form"]) | {"label": "x"})
    player = modern.player("A")
    assert (player.commander, player.archetype, player.label) == ("Kinnan", "Burn", "x")


def test_the_marked_commander_fills_a_blank_and_follows_the_list(commander):
    send(commander, decklist=led_by("Talrand"))
    assert commander.player("A").commander == "Talrand"
    send(commander, decklist=led_by("Kinnan"))
    assert commander.player("A").commander == "Kinnan"
    commander.do(edit_player, commander.player("A").uid, decklist=led_by("Urza"))
    assert commander.player("A").commander == "Urza"


@pytest.mark.parametrize(
    ("decklist", "typed", "codes"),
    [
        (led_by("Talrand, Sky Summoner"), "Kinnan", ["other_commander"]),
        (led_by("Talrand, Sky Summoner"), "talrand", []),
        ("99 Island", "Minsc & Boo, Timeless Heroes", []),
    ],
)
def test_a_typed_commander_stays_and_is_compared_with_the_list(commander, decklist, typed, codes):
    player = hand_in(commander, decklist, typed)
    assert player.commander == typed
    assert [problem.code for problem in review_of(commander.tournament, player).problems] == codes


def test_a_catalog_gives_commanders_one_spelling_and_leaves_a_fixed_one_fixed(commander, load_catalog):
    uid = hand_in(commander, None, "talrand sky summoner").uid
    commander.start_round()
    load_catalog()
    assert commanders_by_uid(commander.tournament) == {uid: ("Talrand, Sky Summoner",)}
    with pytest.raises(ConflictError, match="only staff"):
        hand_in(commander, led_by("Kinnan"), "Kinnan")
    assert hand_in(commander, led_by("Kinnan"), "Talrand, Sky Summoner").commander == "talrand sky summoner"
    send(commander, "B", commander="TALRAND SKY SUMMONER")
    assert commander.player("B").commander == "Talrand, Sky Summoner"


def test_round_1_fixes_the_name_of_a_deck(modern):
    hand_in(modern, None, archetype="Burn")
    modern.start_round()
    with pytest.raises(ConflictError, match="only staff"):
        hand_in(modern, GOOD_MODERN, archetype="Tron")
    assert hand_in(modern, GOOD_MODERN).archetype == "Burn"


def test_the_two_decks_of_a_netrunner_player_are_not_flagged(store):
    room = store(event("netrunner", "ABCD"))
    decks = "Haas-Bioroid: Precision Design\n3x Hedge Fund\n\nZahya Sadeghi: Versatile Smuggler\n3x Diesel"
    assert review_of(room.tournament, hand_in(room, decks)).verdict == "unchecked"


def test_a_member_of_a_team_is_told_the_same(owner, desk):
    room = TeamRoom.empty(owner, "mtg-trios")
    room.add("Owls", "Ann", "Bo", "Cy")
    assert PROBLEMS[0] in text_of(send(room, "Ann", decklist=SHORT_MODERN, archetype="Burn"))
    assert PROBLEMS[0] not in text_of(room.phone("Bo").get(room.public_url("me")))
    assert room.member("Ann").archetype == "Burn"
    page = text_of(desk.get(room.staff_url("decklists")))
    assert "Ann 57 cards, 17 in the sideboard Has problems" in page
    assert "Bo Missing" in page
    desk.post(room.staff_url("accept-list", room.member("Ann").uid))
    assert "Accepted by a judge" in text_of(desk.get(room.staff_url("player", room.member("Ann").uid)))


def test_the_api_checks_a_deck_with_or_without_storing_it(modern):
    phone = APIClient(headers={"Authorization": f"Player {modern.do(issue_link, modern.player('A').uid)}"})
    url, deck = f"/api/v1/public/{modern.tournament.slug}/me/deck/", {"decklist": SHORT_MODERN}
    trial = phone.post(f"{url}check/", deck, format="json").json()
    assert (trial["verdict"], trial["main"], trial["sideboard"]) == ("flagged", 57, 17)
    assert modern.player("A").decklist is None
    me = phone.put(url, deck | {"archetype": "Burn"}, format="json").json()
    assert (me["deck_review"], me["archetype"]) == (trial, "Burn")
    assert phone.put(url, {"decklist": GOOD_MODERN}, format="json").json()["archetype"] == "Burn"


@pytest.mark.parametrize(
    ("start", "chosen", "expected"),
    [("mtg", "modern", "modern"), ("mtg", "", "constructed"), ("commander", "modern", "commander")],
)
def test_a_new_event_takes_a_format_that_suits_it(desk, start, chosen, expected):
    desk.post(reverse("new-event"), {"name": "Cup", "start_from": start, "deck_format": chosen})
    assert Tournament.objects.get().deck_format.name == expected


def test_the_api_names_a_format_and_refuses_that_of_another_game(api, client):
    body = {"name": "Cup", "preset": "mtg", "deck_format": "pokemon"}
    assert api.post("/api/v1/tournaments/", body, format="json").status_code == 400
    made = api.post("/api/v1/tournaments/", body | {"deck_format": "modern"}, format="json").json()
    assert made["deck_format"] == "modern"
    assert "Modern" in text_of(client.get(reverse("public:about", args=[made["slug"]])))
