"""What each format asks of a deck. `rulebook.deck_formats` says which one an event has."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rulebook.messages import gettext_noop


class CardGame(StrEnum):
    MAGIC = "magic"
    POKEMON = "pokemon"
    NETRUNNER = "netrunner"
    ONE_PIECE = "one-piece"
    LORCANA = "lorcana"


@dataclass(frozen=True, slots=True)
class DeckFormat:
    name: str
    label: str
    game: CardGame
    min_cards: int  # With any commanders, and without the sideboard or a leader.
    max_cards: int | None = None
    max_sideboard: int | None = 0  # None for no limit.
    max_copies: int | None = 4
    has_commander: bool = False
    has_leader: bool = False  # One more card, which stands outside the deck.
    legality: str = ""  # Scryfall's name for its card pool. Blank where any card may be played.
    any_creature_commands: bool = False  # The commander need not be legendary, or in the card pool.


def _constructed(name: str, label: str) -> DeckFormat:
    return DeckFormat(name, label, CardGame.MAGIC, 60, max_sideboard=15, legality=name)


def _commander(name: str, label: str) -> DeckFormat:
    return DeckFormat(name, label, CardGame.MAGIC, 100, 100, max_copies=1, has_commander=True, legality=name)


DECK_FORMATS = {
    format_.name: format_
    for format_ in (
        _constructed("standard", gettext_noop("Standard")),
        _constructed("pioneer", gettext_noop("Pioneer")),
        _constructed("modern", gettext_noop("Modern")),
        _constructed("legacy", gettext_noop("Legacy")),
        _constructed("vintage", gettext_noop("Vintage")),
        _constructed("pauper", gettext_noop("Pauper")),
        _constructed("premodern", gettext_noop("Premodern")),
        # Scryfall judges Old School by the printing, so its file of one printing a card rules out Island.
        replace(_constructed("oldschool", gettext_noop("Old School")), legality=""),
        replace(_constructed("constructed", gettext_noop("Constructed")), legality=""),
        DeckFormat("limited", gettext_noop("Limited"), CardGame.MAGIC, 40, None, None, None),
        _commander("commander", gettext_noop("Commander")),
        _commander("duel", gettext_noop("Duel Commander")),
        replace(_commander("paupercommander", gettext_noop("Pauper Commander")), any_creature_commands=True),
        DeckFormat("pokemon", gettext_noop("Pokémon"), CardGame.POKEMON, 60, 60),
        # The identity sets the size, and none asks for fewer than 30.
        DeckFormat("netrunner", gettext_noop("Netrunner"), CardGame.NETRUNNER, 30, max_copies=3),
        DeckFormat("one-piece", gettext_noop("One Piece"), CardGame.ONE_PIECE, 50, 50, has_leader=True),
        DeckFormat("lorcana", gettext_noop("Lorcana"), CardGame.LORCANA, 60),
    )
}
