"""Which format an event's decks are checked against."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.deck_rules import DECK_FORMATS, CardGame, DeckFormat
from rulebook.formats.draft import Draft
from rulebook.games import game_key
from rulebook.options import DECK_FORMAT, HAS_DECKS, UNCHECKED
from rulebook.rulesets import has_commanders
from rulebook.rulesets.commander import Commander
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.rulesets.netrunner import Netrunner
from rulebook.rulesets.trios import Trios
from rulebook.rulesets.two_headed_giant import TwoHeadedGiant

__all__ = [
    "DECK_FORMATS",
    "UNCHECKED",
    "CardGame",
    "DeckFormat",
    "asks_for_commander",
    "deck_format_of",
    "formats_for",
    "usual_for_game",
    "usual_format",
]

_USUAL_BY_GAME = {
    Commander.name: "commander",
    Mtg1v1.name: "constructed",
    TwoHeadedGiant.name: "constructed",
    Trios.name: "constructed",
    Netrunner.name: "netrunner",
    "pokemon": "pokemon",
    "one-piece": "one-piece",
    "lorcana": "lorcana",
}


def formats_for(config: Config) -> tuple[DeckFormat, ...]:
    """The formats of the event's game. There are none if Podium has no deck rules for it."""
    usual = usual_for_game(config)
    return tuple(each for each in DECK_FORMATS.values() if usual and each.game is usual.game)


def usual_format(config: Config) -> DeckFormat | None:
    """The format of an event that names none.

    A player has one list, so where only some phases are drafts it is the deck that they bring.
    """
    usual = usual_for_game(config)
    if usual and usual.game is CardGame.NETRUNNER:
        return None  # A player brings two decks, and a list is checked as one.
    if usual and {phase.format for phase in config.phase_settings} == {Draft.name}:
        return DECK_FORMATS["limited"] if usual.game is CardGame.MAGIC else None
    return usual


def deck_format_of(config: Config) -> DeckFormat | None:
    """The format that the event's lists are held to, or None if they are not checked."""
    if not config.option(HAS_DECKS.name):
        return None
    chosen = config.option(DECK_FORMAT.name)
    deck_format = DECK_FORMATS.get(chosen) if chosen else usual_format(config)
    if deck_format and deck_format.max_sideboard and config.ruleset == TwoHeadedGiant.name:
        return replace(deck_format, max_sideboard=0)
    return deck_format


def asks_for_commander(config: Config) -> bool:
    """Whether the event's decks have one: its format says so or, where lists are not checked, its game."""
    deck_format = deck_format_of(config)
    return deck_format.has_commander if deck_format else has_commanders(config)


def usual_for_game(config: Config) -> DeckFormat | None:
    return DECK_FORMATS.get(_USUAL_BY_GAME.get(game_key(config), ""))
