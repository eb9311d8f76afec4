"""The cards that some lists name, fetched from a catalog at one go."""

from collections.abc import Iterable

from interchange.decks import known_cards
from interchange.decks.cards import ANY_NUMBER, Card, Catalog, card_key, front_face
from rulebook.deck_formats import CardGame


class Lookup:
    """Answers by the name as it was typed. Without a catalog it knows only `known_cards`."""

    def __init__(self, names: Iterable[str], game: CardGame, catalog: Catalog | None) -> None:
        self.catalog = catalog if game is CardGame.MAGIC else None
        self._keys = {name: known_cards.counting_key(game, name) for name in set(names)}
        self._cards = _find(self._keys, self.catalog) if self.catalog is not None else {}
        self._keys.update((name, card_key(card.name)) for name, card in self._cards.items())
        self._limits = {key: known_cards.own_limit(game, key) for key in self._keys.values()}
        self._limits.update(
            (self._keys[name], card.max_copies) for name, card in self._cards.items() if card.max_copies
        )

    def card(self, name: str) -> Card | None:
        return self._cards.get(name)

    def spelling(self, name: str) -> str:
        return self._cards[name].name if name in self._cards else name

    def key(self, name: str) -> str:
        """What every spelling of the card has in common. Blank if its copies cannot be counted."""
        return self._keys[name]

    def own_limit(self, name: str) -> int | None:
        """How many copies the card allows, or None if it leaves that to the format."""
        return self._limits[self._keys[name]] if self._keys[name] else ANY_NUMBER

    def is_unknown(self, name: str) -> bool:
        return not (self.catalog is None or name in self._cards or known_cards.basic_land(self._keys[name]))


def _find(names: Iterable[str], catalog: Catalog) -> dict[str, Card]:
    tried = {name: _keys_to_try(name) for name in names}
    found = catalog.find({key for keys in tried.values() for key in keys})
    cards = {name: [found[key] for key in keys if key in found] for name, keys in tried.items()}
    return {name: matches[0] for name, matches in cards.items() if matches}


def _keys_to_try(name: str) -> list[str]:
    """The front face is tried because some programs give a melding card its other half as a back."""
    key = card_key(name)
    return list(filter(None, (key, front_face(key), known_cards.basic_land(key))))
