"""A decklist once it is read."""

from dataclasses import dataclass
from typing import NamedTuple

from rulebook.messages import Message


class Entry(NamedTuple):
    """One line of cards."""

    copies: int
    name: str  # As typed, without its set, number, finish or tags.
    line: int  # From 1, or 0 for a commander that only the separate field names.
    heading: str = ""  # The kind of card that the list files it under, such as "Energy".


class UnreadLine(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Decklist:
    """A card is in one zone only, so `main` holds no commander."""

    main: tuple[Entry, ...] = ()
    sideboard: tuple[Entry, ...] = ()
    commanders: tuple[Entry, ...] = ()
    companion: Entry | None = None  # Where the format has a sideboard, it is listed there too.
    identity: Entry | None = None  # A card that stands outside the deck: an identity, a leader or a hero.
    title: str = ""
    links: tuple[str, ...] = ()
    unread: tuple[UnreadLine, ...] = ()
    extras: tuple[Entry, ...] = ()  # In neither deck nor sideboard: stickers, a base, an extra deck, runes.
    commanders_guessed: bool = False  # Nothing points to them but that they come first.
    uncounted: tuple[Entry, ...] = ()  # Words with no count that fill the last places, and may be no cards.
    stated_minimum: int = 0  # The size that NetrunnerDB's footer gives for the identity.

    @property
    def main_count(self) -> int:
        return sum(entry.copies for entry in self.main)

    @property
    def sideboard_count(self) -> int:
        return sum(entry.copies for entry in self.sideboard)


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: Message


@dataclass(frozen=True, slots=True)
class CheckedDeck:
    deck: Decklist
    problems: tuple[Problem, ...]
    commanders: tuple[str, ...] = ()  # In the catalog's spelling, where it knows them.
