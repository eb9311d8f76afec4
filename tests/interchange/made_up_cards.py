"""Cards in the shape of Scryfall's file, and lists to check against them."""

import io
import json

from interchange.decks.cards import MemoryCatalog
from interchange.decks.checking import check_deck
from interchange.decks.reading import read_decklist
from interchange.decks.scryfall import read_cards
from rulebook.deck_formats import DECK_FORMATS

LEGAL = {each.legality: "legal" for each in DECK_FORMATS.values() if each.legality}


def card(name, type_line="Instant", colors="", text="", legalities=LEGAL, **more):
    return {
        "object": "card",
        "name": name,
        "layout": "normal",
        "type_line": type_line,
        "oracle_text": text,
        "color_identity": list(colors),
        "legalities": legalities,
        **more,
    }


def legend(name, colors="", text="", **more):
    return card(name, "Legendary Creature — Human", colors, text, **more)


def json_lines(cards):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in cards).encode()


def catalog_of(*cards):
    return MemoryCatalog(read_cards(io.BytesIO(json_lines(cards))))


def checked(text, rules, catalog=None, commander=""):
    deck_format = DECK_FORMATS[rules]
    return check_deck(read_decklist(text, deck_format, commander), deck_format, catalog)


def problems(*args, **kwargs):
    return [str(problem.message) for problem in checked(*args, **kwargs).problems]


def codes(*args, **kwargs):
    return [problem.code for problem in checked(*args, **kwargs).problems]
