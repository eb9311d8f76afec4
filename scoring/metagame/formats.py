"""Which events' decks can be added up: those of one game and format."""

from rulebook.config import Config
from rulebook.deck_formats import DeckFormat, deck_format_of, usual_for_game, usual_format
from rulebook.games import game_key, game_name
from rulebook.messages import Message, gettext_noop


def format_key(config: Config) -> str:
    """The game's key, followed by the format's name unless it is the game's usual one."""
    deck_format = _unusual_format(config)
    return f"{game_key(config)}/{deck_format.name}" if deck_format else game_key(config)


def format_name(config: Config) -> Message:
    if deck_format := _unusual_format(config):
        names = {"game": game_name(config), "format": Message(deck_format.label)}
        return Message(gettext_noop("%(game)s: %(format)s"), names)
    return game_name(config)


def _unusual_format(config: Config) -> DeckFormat | None:
    own, usual = deck_format_of(config) or usual_format(config), usual_for_game(config)
    return own if own and usual and own.name != usual.name else None
