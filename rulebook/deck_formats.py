"""What each format asks of a deck."""

from dataclasses import dataclass
from enum import StrEnum

from rulebook.messages import gettext_noop


class CardGame(StrEnum):
    MAGIC = "magic"
    POKEMON = "pokemon"
    NETRUNNER = "netrunner"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class DeckFormat:
    name: str
    label: str
    game: CardGame
    min_cards: int  # With any commanders, and without the sideboard.
    max_cards: int | None = None
    max_sideboard: int | None = 0  # None for no limit.
    max_copies: int | None = 4
    has_commander: bool = False


DECK_FORMATS = {
    format_.name: format_
    for format_ in (
        DeckFormat("modern", gettext_noop("Modern"), CardGame.MAGIC, 60, max_sideboard=15),
        DeckFormat("commander", gettext_noop("Commander"), CardGame.MAGIC, 100, 100, 0, 1, True),
        DeckFormat("limited", gettext_noop("Limited"), CardGame.MAGIC, 40, None, None, None),
        DeckFormat("pokemon", gettext_noop("Pokémon"), CardGame.POKEMON, 60, 60),
        DeckFormat("netrunner", gettext_noop("Netrunner"), CardGame.NETRUNNER, 30, max_copies=3),
    )
}
