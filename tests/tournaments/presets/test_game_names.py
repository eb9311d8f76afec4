"""An event goes by its own game, and a game of the organizer's own."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.events import event, play
from tests.tournaments.room import form_data, text_of
from tournaments.events.commands.events import describe_event, finish_event
from tournaments.history.commands.undo import undo
from tournaments.models import Rating, Tournament
from tournaments.stores.commands.settings import describe_store
from tournaments.webhooks.payloads import about_event

ODD_NAME = "<b>100%</b>; Go, Fish"


def test_a_pokemon_event_is_announced_as_pokemon_with_nothing_of_magics(store, owner, desk, api):
    room = store(play(event("pokemon", "ABCD"), "AB 20", "CD"))
    shop = room.tournament.store
    describe_store(owner, shop, name="Den", public=True)
    room.do(describe_event, listed=True)
    announcing = [
        "/",
        reverse("store:front", args=[shop.pk]),
        shop.get_absolute_url(),
        room.public_url("about"),
    ]
    others = [room.staff_url(name) for name in ("console", "settings", "round-settings", "standings")]
    others += [room.staff_url(name, room.player("A").uid) for name in ("player", "why")]
    pages = {url: text_of(desk.get(url)) for url in (*announcing[1:], *others)}
    pages |= {name: text_of(room.phone("C").get(room.public_url(name))) for name in ("me", "deck")}
    assert all("Pokémon TCG" in text_of(desk.get(url)) for url in announcing)
    words = ("magic", "commander", "mtgr", "any game")
    assert [(url, word) for url, text in pages.items() for word in words if word in text.lower()] == []
    assert "Checked against published results: the order of three" in pages[room.public_url("about")]
    assert api.get(room.api_url()).json()["game_name"] == "Pokémon TCG"
    assert about_event(room.tournament)["event"]["game_name"] == "Pokémon TCG"
    assert api.get(room.api_url("export/mtgr/")).status_code == 400


@pytest.mark.parametrize("preset", ["custom-pods", "catan"])
def test_other_games_in_pods_have_nothing_of_commanders(store, desk, preset):
    room = store(play(event(preset, "ABCD"), "ABCD"))
    urls = [
        room.staff_url("settings"),
        room.staff_url("player", room.player("A").uid),
        room.public_url("about"),
    ]
    assert [url for url in urls if re.search("magic|commander", text_of(desk.get(url)), re.I)] == []


def test_a_typed_name_stays_text(owner, desk, client):
    form = {"name": "Cup", "date": "2030-01-04", "start_from": "custom"}
    refused = desk.post(reverse("new-event"), form | {"game_name": " \u200b"})
    assert (refused.status_code, refused.context["form"].errors) == (
        400,
        {"game_name": ["Say which game it is."]},
    )
    desk.post(reverse("new-event"), form | {"game_name": ODD_NAME})
    made = Tournament.objects.get()
    describe_store(owner, made.store, name="Den", public=True)
    describe_event(owner, made, listed=True, date=made.created_at.date())
    about = client.get(reverse("public:about", args=[made.slug]))
    assert b"&lt;b&gt;100%&lt;/b&gt;" in about.content
    assert "Not checked against published results. Podium is not sanctioned" in text_of(about)
    feed = client.get(reverse("store-calendar", args=[made.store.slug])).content
    assert rb"CATEGORIES:<b>100%</b>\; Go\, Fish" in feed


def test_only_a_game_of_ones_own_takes_a_name(api, desk):
    create = reverse("api:events")
    assert (
        api.post(create, {"name": "A", "preset": "custom-pods", "game_name": "Root"}).json()["game_name"]
        == "Root"
    )
    assert api.post(create, {"name": "B", "preset": "mtg", "game_name": "Root"}).status_code == 400
    desk.post(reverse("new-event"), {"name": "C", "start_from": "lorcana", "game_name": "Left over"})
    assert Tournament.objects.get(name="C").game_name == "Disney Lorcana"


def test_ratings_keep_games_apart_and_follow_a_corrected_name(
    store, desk, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for number, preset in enumerate(("mtg", "pokemon", "lorcana", "custom")):
            played = play(event(preset, "AB", n_rounds=1, top_cut=0), "AB 10")
            room = store(replace(played, uid=f"eeeeeeee-0000-4000-8000-{number:012}"))
            room.do(finish_event)
    with django_capture_on_commit_callbacks(execute=True):
        room.set({"options.game_name": "Sea Salt"})
    games = set(Rating.objects.values_list("game", flat=True))
    assert games == {"Mtg1v1Ruleset", "pokemon", "lorcana", "custom:sea salt"}
    page = desk.get(reverse("store:ratings", args=[room.tournament.store_id]))
    assert set(page.context["games"].values()) == {"Magic 1v1", "Pokémon TCG", "Disney Lorcana", "Sea Salt"}


def test_a_game_of_ones_own_moves_between_two_and_pods_until_players_are_seated(store, desk):
    room = store(event("custom", "ABCDEFGH", top_cut=6))
    room.set(
        {"options.game_name": "Root", "options.round_minutes": 90, "pairing_rounds.2.logic": "Pairing1v1"}
    )
    page = desk.get(room.staff_url("settings")).context
    edits = {"ruleset": "AnyPodRuleset", "match_defaults.games_to_win": "2"}  # Pods have no such setting.
    desk.post(room.staff_url("settings"), form_data(page["form"], page["details"]) | edits)
    switch, config = room.tournament.changes.latest("pk"), room.tournament.config
    assert config == replace(PRESETS["custom-pods"].config, n_rounds=4, options=config.options)
    assert (room.tournament.game_name, config.option("round_minutes")) == ("Root", 90)
    room.start_round()
    assert len(room.table().players) == 4
    for attempt in (lambda: room.set({"ruleset": "AnyDuelRuleset"}), lambda: room.do(undo, switch.pk)):
        with pytest.raises(RuleError, match="Players have been seated"):
            attempt()


def test_a_known_game_cannot_move_into_pods(store):
    with pytest.raises(RuleError, match="ruleset"):
        store(event("lorcana", "AB")).set({"ruleset": "AnyPodRuleset"})


def test_an_unnamed_game_says_so_until_it_is_named(store, desk):
    room = store(event("custom", "AB"))
    assert "Unnamed game · Name the game" in text_of(desk.get(room.staff_url("console")))
    room.set({"options.game_name": "Go"})
    assert "Name the game" not in text_of(desk.get(room.staff_url("console")))


def test_a_game_of_ones_own_can_do_without_decks(store, desk):
    room = store(play(event("custom", "AB"), "AB"))
    phone = room.phone("A")

    def speak_of_decks():
        pages = [phone.get(room.public_url(name)) for name in ("me", "about")]
        pages += [desk.get(room.staff_url(*route)) for route in (("desk",), ("players",), ("table", 1, 1))]
        return {"deck" in text_of(page).lower() for page in pages}

    assert speak_of_decks() == {True}
    room.set({"options.has_decks": False})
    assert speak_of_decks() == {False}


def test_the_about_page_prices_a_draw_only_where_there_is_one(store, client):
    room = store(event("yugioh", "AB"))
    assert "Points for a draw" not in text_of(client.get(room.public_url("about")))
    room.set({"game_params.no_winner": "either"})
    assert "Points for a draw" in text_of(client.get(room.public_url("about")))


@pytest.mark.parametrize(("players", "is_told"), [("ABC", True), ("ABCD", False)])
def test_the_console_says_when_an_event_in_divisions_is_too_small(store, desk, players, is_told):
    console = desk.get(store(event("pokemon", players)).staff_url("console"))
    assert ("at least 4 players and 3 rounds" in text_of(console)) == is_told
