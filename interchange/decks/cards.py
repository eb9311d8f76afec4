"""What checking a Magic list needs to know of a card, and how names are compared."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from rulebook.names import fold, tidy

ANY_NUMBER = 1_000_000
FACE_SEPARATOR = " // "

_QUOTES = re.compile("[\"'`´‘’‚ʼ′“”„«»®™]| \u0301")  # The last is what NFKC makes of an acute accent.
_PUNCTUATION = re.compile("[-‐‑‒–—−,.:;!꞉]")
_BLANK = re.compile("_+")


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    keys: tuple[str, ...]  # The `card_key` of each name that a list may give it.
    type_line: str  # Of its front face.
    color_identity: str  # In WUBRG order.
    legalities: Mapping[str, str]  # By Scryfall's name for a format. One where it is not legal is left out.
    max_copies: int | None = None  # What its own text allows, which may be `ANY_NUMBER`.
    can_command: bool = False
    partnering: tuple[str, ...] = ()  # Its abilities that allow a second commander, as `card_text` has them.
    widens_identity: bool = False  # As a commander, it lets in cards outside its colour identity.


class Catalog(Protocol):
    def find(self, keys: Collection[str]) -> Mapping[str, Card]:
        """Return the card for each of these keys that has one."""

    def keys(self) -> Collection[str]:
        """Return every key, to suggest a name from."""


class MemoryCatalog:
    """A catalog of the cards that `read_cards` gives, no two of which share a key."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards = {key: card for card in cards for key in card.keys}

    def find(self, keys: Collection[str]) -> Mapping[str, Card]:
        return {key: self._cards[key] for key in keys if key in self._cards}

    def keys(self) -> Collection[str]:
        return self._cards.keys()


def card_key(name: str) -> str:
    """The form in which two names are compared.

    Case, accents, punctuation, the way that faces are joined and Arena's “A-” make no difference.
    """
    unquoted = _QUOTES.sub("", tidy(name))
    folded = unquoted.lower() if unquoted.isascii() else fold(unquoted)
    faces = map(_face_key, folded.split("/"))
    return FACE_SEPARATOR.join(dict.fromkeys(filter(None, faces)))


def front_face(name_or_key: str) -> str:
    return name_or_key.partition(FACE_SEPARATOR)[0]


def _face_key(face: str) -> str:
    plain = _PUNCTUATION.sub(" ", face.strip().removeprefix("a-"))
    return " ".join(_BLANK.sub("_", plain).split())
