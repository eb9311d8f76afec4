import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.events import uid
from tests.tournaments.league import League
from tests.tournaments.room import text_of
from tournaments.cards.storing import retire
from tournaments.metagame.commands import Renamed, name_decks, rename_season_decks
from tournaments.metagame.queries.seasons import season_figures
from tournaments.models import Tournament
from tournaments.registration.commands.players import edit_player
from tournaments.seasons.computing.placements import without_results

MAGIC = "Mtg1v1Ruleset"


@pytest.fixture
def league(owner):
    return League(owner)


def night(league, winner, loser, *, shown=True, preset="mtg"):
    room = league.night("AB 2-0", preset=preset)
    room.do(name_decks, {uid("A"): {0: winner}, uid("B"): {0: loser}})
    if shown:
        room.set({"options.commanders_shown_to": "everyone"})
    league.count()
    return room


def decks(league, game="", *, public=False):
    fields = season_figures(league.season, game, public=public).metagame.fields
    return {deck.name: (deck.entries, deck.win_rate.successes) for field in fields for deck in field.decks}


def public_page(league, client):
    return client.get(reverse("season-metagame", args=[league.season.slug]))


def test_the_public_figures_count_only_what_each_event_shows(league, client):
    night(league, "Burn", "Tron")
    night(league, "Secret brew", "burn", shown=False)
    night(league, "Tron", "Burn").set({"options.standings_shown_to": "staff"})
    league.count()
    assert decks(league) == {"Burn": (3, 1), "Tron": (2, 1), "Secret brew": (1, 1)}
    assert decks(league, public=True) == {"Burn": (2, 1), "Tron": (2, 0)}
    page = text_of(public_page(league, client))
    assert "leave out the decks of 1 event" in page
    assert "leave out the results of 1 event" in page
    answer = client.get(f"/api/v1/public/seasons/{league.season.slug}/metagame/")
    assert ("Burn" in answer.text, "Secret" in answer.text + page) == (True, False)


@pytest.mark.parametrize("option", ["commanders_shown_to", "standings_shown_to"])
def test_hiding_takes_effect_before_the_recount(league, option):
    room = night(league, "Burn", "Tron")
    assert decks(league, public=True)
    room.set({f"options.{option}": "staff"})
    assert not decks(league, public=True)


def test_games_are_counted_apart(league):
    night(league, "Burn", "Tron")
    night(league, "Burn", "Tron")
    night(league, "Gardevoir", "Burn", preset="pokemon")
    assert decks(league) == {"Burn": (2, 2), "Tron": (2, 0)}
    assert decks(league, "pokemon") == {"Gardevoir": (1, 1), "Burn": (1, 0)}


def test_formats_are_counted_and_renamed_apart(league, owner, client):
    for name in ("modern", "modern", "pauper"):
        night(league, "Burn", "Tron").set({"options.deck_format": name})
    night(league, "Burn", "Elves")
    night(league, "Boros", "Dimir", preset="draft")
    rename_season_decks(owner, league.season, f"{MAGIC}/pauper", ["Tron"], "Flicker Tron")
    league.count()
    assert decks(league) == {"Burn": (2, 2), "Tron": (2, 0)}
    assert decks(league, f"{MAGIC}/pauper") == {"Burn": (1, 1), "Flicker Tron": (1, 0)}
    assert decks(league, f"{MAGIC}/limited") == {"Boros": (1, 1), "Dimir": (1, 0)}
    assert decks(league, MAGIC) == {"Burn": (1, 1), "Elves": (1, 0)}
    assert "Magic 1v1: Pauper" in text_of(public_page(league, client))


def test_a_rename_reaches_the_seasons_events_of_that_game_and_is_counted_again(league, owner):
    rooms = [night(league, "RDW", "Tron") for _ in range(3)] + [
        night(league, "RDW", "Tron", preset="pokemon")
    ]
    Tournament.objects.filter(pk=rooms[0].pk).update(archived=True)
    Tournament.objects.filter(pk=rooms[1].pk).update(frozen=True)
    Tournament.objects.filter(pk=rooms[2].pk).update(season=None)
    assert rename_season_decks(owner, league.season, MAGIC, ["rdw"], "Burn") == Renamed(1, 1)
    assert [room.player("A").archetype for room in rooms] == ["Burn", "RDW", "RDW", "RDW"]
    assert league.store.recounts.exists()
    league.count()
    assert decks(league, MAGIC)["Burn"] == (1, 1)
    rename_season_decks(owner, league.season, MAGIC, ["rdw"], "Burn", whole_store=True)
    assert [room.player("A").archetype for room in rooms] == ["Burn", "RDW", "Burn", "RDW"]


def test_a_new_catalog_has_events_with_commanders_counted_again(league):
    room, _without = league.night("ABCD 1", preset="commander"), night(league, "Burn", "Tron")
    room.do(edit_player, uid("A"), commander="kinnan")
    league.count()
    retire()
    assert league.store.recounts.exists()
    assert list(without_results(league.store.pk)) == [room.tournament]


def test_the_page_costs_the_same_however_many_events_there_are(league, client):
    counts = []
    for _ in range(3):
        night(league, "Burn", "Tron")
        with CaptureQueriesContext(connection) as queries:
            assert "Burn" in text_of(public_page(league, client))
        counts.append(len(queries))
    assert counts[1] == counts[2]
