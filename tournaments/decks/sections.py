"""A list as a judge counts it: zone by zone, sorted by name, with one line for each card."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from interchange.decks.cards import card_key
from interchange.decks.model import Decklist, Entry


class CardLine(NamedTuple):
    copies: int
    name: str


@dataclass(frozen=True, slots=True)
class Section:
    zone: str  # The field of `Decklist`.
    title: str
    cards: list[CardLine]

    @property
    def total(self) -> int:
        return sum(copies for copies, _name in self.cards)


def sections_of(deck: Decklist) -> list[Section]:
    """Return the zones that hold any card."""
    in_sideboard = {card_key(entry.name) for entry in deck.sideboard}
    companion = (
        deck.companion if deck.companion and card_key(deck.companion.name) not in in_sideboard else None
    )
    zones = (
        ("identity", gettext("Identity or leader"), [deck.identity] if deck.identity else ()),
        ("commanders", pgettext("card", "Commander"), deck.commanders),
        ("companion", gettext("Companion"), [companion] if companion else ()),
        ("main", gettext("Main deck"), deck.main),
        ("sideboard", gettext("Sideboard"), deck.sideboard),
        ("extras", gettext("Other cards"), deck.extras),
    )
    return [Section(zone, title, _gathered(entries)) for zone, title, entries in zones if entries]


def _gathered(entries: Iterable[Entry]) -> list[CardLine]:
    copies: Counter[str] = Counter()
    names: dict[str, str] = {}
    for entry in entries:
        key = card_key(entry.name)
        copies[key] += entry.copies
        names.setdefault(key, entry.name)
    return [CardLine(copies[key], names[key]) for key in sorted(copies)]
