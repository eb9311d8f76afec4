"""Made-up decklists, and short ways to say how one was read."""

from itertools import product
from string import ascii_lowercase

from interchange.decks.reading import read_decklist
from rulebook.deck_formats import DECK_FORMATS

TYMNA, KRAUM, ZURGO = "Tymna the Weaver", "Kraum, Ludevic's Opus", "Zurgo and Ojutai"
LURRUS = "Lurrus of the Dream-Den"
NAMES = [f"Card {a.upper()}{b}{b}{b}" for a, b in product(ascii_lowercase, repeat=2)]


def read(text, rules="modern", commander=""):
    return read_decklist(text, DECK_FORMATS[rules] if rules else None, commander)


def cards(count, start=0, line="1 {}"):
    """Single cards, in order of name."""
    return "".join(f"{line.format(name)}\n" for name in NAMES[start : start + count])


def unsorted(count):
    return "".join(reversed(cards(count).splitlines(keepends=True)))


def listed(entries):
    return [(entry.copies, entry.name) for entry in entries]


def summary(deck):
    assert deck.unread == ()
    return deck.main_count, deck.sideboard_count, [entry.name for entry in deck.commanders]
