from dataclasses import replace

import pytest

from interchange import read_log, write_log
from rulebook.config import PhaseSettings
from rulebook.deck_formats import UNCHECKED, deck_format_of, formats_for
from rulebook.presets import PRESETS
from rulebook.snapshot import Tournament


def config(preset, **options):
    usual = PRESETS[preset].config
    return replace(usual, options={**usual.options, **options})


def name_of(config):
    deck_format = deck_format_of(config)
    return deck_format and deck_format.name


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("cedh", "commander"),
        ("commander-open", "commander"),
        ("mtg", "constructed"),
        ("mtg-trios", "constructed"),
        ("draft", "limited"),
        ("netrunner", None),
        ("pokemon", "pokemon"),
        ("one-piece", "one-piece"),
        ("lorcana", "lorcana"),
        ("yugioh", None),
        ("custom-pods", None),
        ("catan", None),
    ],
)
def test_an_event_that_names_no_format_has_its_games_usual_one(preset, expected):
    assert name_of(config(preset)) == expected
    assert (expected in [each.name for each in formats_for(config(preset))]) == bool(expected)


def test_an_event_can_name_a_format_or_turn_checking_off():
    assert name_of(config("mtg", deck_format="modern")) == "modern"
    assert name_of(config("mtg", deck_format=UNCHECKED)) is None
    assert name_of(config("pokemon", has_decks=False)) is None


def test_only_the_formats_of_the_game_are_offered():
    assert [each.name for each in formats_for(config("pokemon"))] == ["pokemon"]
    assert {each.game for each in formats_for(config("mtg"))} == {"magic"}


def test_with_a_draft_and_other_rounds_the_list_is_of_the_deck_that_players_bring():
    phases = (PhaseSettings("draft", 3), PhaseSettings())
    assert name_of(replace(config("mtg"), phase_settings=phases)) == "constructed"


def test_another_games_draft_is_not_checked():
    assert name_of(replace(config("pokemon"), phase_settings=(PhaseSettings("draft"),))) is None


def test_two_headed_giant_has_no_sideboard_unless_it_is_limited():
    assert deck_format_of(config("two-headed-giant")).max_sideboard == 0
    assert deck_format_of(config("two-headed-giant", deck_format="modern")).max_sideboard == 0
    assert deck_format_of(config("two-headed-giant", deck_format="limited")).max_sideboard is None


def test_the_format_travels_in_the_log():
    event = Tournament("7c1f0b52-52f4-4f0c-9d0e-0d6a1f3c2b11", config("mtg", deck_format="pauper"))
    assert name_of(read_log(write_log(event)).tournament.config) == "pauper"
