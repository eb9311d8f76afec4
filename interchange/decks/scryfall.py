"""Scryfall's “Oracle Cards” bulk file, as the cards that a deck can hold."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from interchange.decks import card_text
from interchange.decks.bulk_file import not_cards, read_objects
from interchange.decks.cards import FACE_SEPARATOR, Card, card_key, front_face
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import tidy

_FIELDS = frozenset(
    {
        "object",
        "name",
        "printed_name",
        "flavor_name",
        "layout",
        "type_line",
        "oracle_text",
        "power",
        "color_identity",
        "legalities",
        "card_faces",
        "all_parts",
    }
)
_LAYOUTS_OUTSIDE_DECKS = frozenset(
    {"token", "double_faced_token", "emblem", "art_series", "planar", "scheme", "vanguard"}
)
_TYPES_OUTSIDE_DECKS = frozenset(
    {"Token", "Emblem", "Card", "Dungeon", "Plane", "Phenomenon", "Scheme", "Vanguard"}
)
_STATUSES = ("legal", "restricted", "banned")
_MAX_NAME_LENGTH = 300  # The longest card's has 141 characters.
_MAX_FACES = 10
_MAX_FORMATS = 100

Legalities = dict[str, str]


def read_cards(binary_file: IO[bytes]) -> Iterator[Card]:
    """Stream the file's cards. No two share a key, and tokens, emblems and the like are left out.

    Where names clash, a full name beats a face's, and a card that some format knows beats a playtest
    card or Arena's version. Raises `RuleError`, perhaps after some cards, if the file is not whole.
    """
    taken: set[str] = set()
    waiting: dict[str, Card] = {}  # Those that could lose a key to a card further on.
    for card in _deck_cards(binary_file):
        key = card.keys[0]
        if key in taken:
            continue
        if len(card.keys) == 1 and not any(_doubts(card)):
            taken.add(key)
            waiting.pop(key, None)
            yield card
        elif key not in waiting or _doubts(card) < _doubts(waiting[key]):
            waiting[key] = card
    taken.update(waiting)
    if not taken:
        raise RuleError("no_cards", gettext_noop("The file holds no cards that a deck can have."))
    yield from _with_free_keys(sorted(waiting.values(), key=_doubts), taken)


def _doubts(card: Card) -> tuple[bool, bool]:
    return card.name.startswith("A-"), not card.legalities


def _with_free_keys(cards: list[Card], taken: set[str]) -> Iterator[Card]:
    """Each card with its full name, and its other names that are free. Front faces choose first."""
    owners: dict[str, Card] = {}
    for others in (slice(1, 2), slice(2, None)):
        for card in cards:
            for key in card.keys[others]:
                if key not in taken:
                    owners.setdefault(key, card)
    for card in cards:
        yield replace(card, keys=(card.keys[0], *(key for key in card.keys if owners.get(key) is card)))


def _deck_cards(binary_file: IO[bytes]) -> Iterator[Card]:
    shared: dict[tuple[tuple[str, str], ...], Legalities] = {}  # Most cards' legalities are another's too.
    for data in read_objects(binary_file, _FIELDS):
        if data.get("object", "card") != "card" or not isinstance(data.get("legalities"), dict):
            raise not_cards()
        faces = _objects(data, "card_faces") or [data]
        if len(faces) > _MAX_FACES or len(data["legalities"]) > _MAX_FORMATS or not _name(data, "name"):
            raise not_cards()
        if _goes_in_decks(data, faces[0]):
            known = tuple(
                (sys.intern(tidy(name)), sys.intern(status))
                for name, status in data["legalities"].items()
                if status in _STATUSES
            )
            card = _card(data, faces, shared.setdefault(known, dict(known)))
            if card.keys:
                yield card


def _goes_in_decks(data: dict[str, Any], front: dict[str, Any]) -> bool:
    types = _type_line(data, front).partition("—")[0].split()
    melded = any(
        part.get("component") == "meld_result" and part.get("name") == data["name"]
        for part in _objects(data, "all_parts")
    )
    return not (
        melded or _text(data, "layout") in _LAYOUTS_OUTSIDE_DECKS or _TYPES_OUTSIDE_DECKS.intersection(types)
    )


def _card(data: dict[str, Any], faces: list[dict[str, Any]], legalities: Legalities) -> Card:
    # A reversible card has one name twice.
    face_names = list(dict.fromkeys(_name(data, "name").split(FACE_SEPARATOR)))
    name = FACE_SEPARATOR.join(face_names)
    printed = (_name(face, field) for face in faces for field in ("printed_name", "flavor_name"))
    names = filter(None, dict.fromkeys((name, *face_names, *printed)))
    type_line = _type_line(data, faces[0])
    text = _text(faces[0], "oracle_text")
    colors = data.get("color_identity") or []
    if not isinstance(colors, list):
        raise not_cards()
    return Card(
        name,
        tuple(filter(None, dict.fromkeys(map(card_key, names)))),
        sys.intern(type_line),
        "".join(color for color in "WUBRG" if color in colors),
        legalities,
        card_text.copies_allowed(type_line, text),
        card_text.can_command(type_line, text, has_power=faces[0].get("power") is not None),
        card_text.partnering(text),
        card_text.widens_identity(text),
    )


def _type_line(data: dict[str, Any], front: dict[str, Any]) -> str:
    return front_face(_name(front, "type_line") or _name(data, "type_line"))


def _text(data: dict[str, Any], field: str) -> str:
    text = data.get(field) or ""
    if not isinstance(text, str):
        raise not_cards()
    return text


def _name(data: dict[str, Any], field: str) -> str:
    name = _text(data, field)
    if len(name) > _MAX_NAME_LENGTH:
        raise not_cards()
    return name and tidy(name)


def _objects(data: dict[str, Any], field: str) -> list[dict[str, Any]]:
    objects = data.get(field) or []
    if not (isinstance(objects, list) and all(isinstance(each, dict) for each in objects)):
        raise not_cards()
    return objects
