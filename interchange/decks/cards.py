"""What checking a Magic list needs to know of a card."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    keys: tuple[str, ...]  # The `card_key` of each name that a list may give it.
    type_line: str
    color_identity: str  # In WUBRG order.
    legalities: Mapping[str, str]  # By Scryfall's name for a format. One where it is not legal is left out.


class Catalog(Protocol):
    def find(self, keys: Collection[str]) -> Mapping[str, Card]:
        """Return the card for each of these keys that has one."""

    def keys(self) -> Collection[str]:
        """Return every key, to suggest a name from."""
