import codecs
import gzip
import io
import json
from itertools import permutations

import pytest

from interchange.decks import bulk_file
from interchange.decks.cards import Card, MemoryCatalog, card_key
from interchange.decks.scryfall import read_cards
from rulebook.messages import RuleError
from tests.cases import CASES, needs_cases
from tests.interchange.made_up_cards import card, catalog_of, json_lines

CARDS = [
    card("Jötun Spark", colors="RW", legalities={"modern": "banned", "legacy": "legal", "duel": "not_legal"}),
    card("Up // Down", "Instant // Sorcery", legalities={"legacy": "legal"}),
]
LINES = json_lines(CARDS)
ARRAY = json.dumps(CARDS).encode()


def read(data):
    return list(read_cards(io.BytesIO(data)))


def named(catalog, name):
    return next((each.name for each in catalog.find([card_key(name)]).values()), None)


@pytest.mark.parametrize(
    "data",
    [LINES, LINES.replace(b"\n", b"\r\n\r\n"), ARRAY, json.dumps(CARDS, indent=2).encode()],
    ids=["lines", "blank lines", "one line", "indented"],
)
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_shape_of_the_file_gives_the_same_cards(data, start, pack):
    assert read(pack(start + data)) == [
        Card("Jötun Spark", ("jotun spark",), "Instant", "WR", {"modern": "banned", "legacy": "legal"}),
        Card("Up // Down", ("up // down", "up", "down"), "Instant", "", {"legacy": "legal"}),
    ]


BAD_FILES = {
    "empty": (b"", "empty_card_file"),
    "empty array": (b"[]", "no_cards"),
    "only tokens": (json_lines([card("Elf", layout="token")]), "no_cards"),
    "a page": (b"<!doctype html>", "not_a_card_file"),
    "the list of bulk files": (b'{"object": "bulk_data", "name": "Oracle Cards"}', "not_a_card_file"),
    "rulings": (b'[{"object": "ruling", "comment": "No."}]', "not_a_card_file"),
    "names": (b'["Opt"]', "not_a_card_file"),
    "a name that is no text": (json_lines([card(7)]), "not_a_card_file"),
    "faces that are no objects": (json_lines([card("Opt", card_faces=[1])]), "not_a_card_file"),
    "a long name": (json_lines([card("x" * 301)]), "not_a_card_file"),
    "deep nesting": (b'{"name":' * 100, "not_a_card_file"),
    "cut lines": (LINES[:-9], "damaged_card_file"),
    "cut array": (ARRAY[:-1], "damaged_card_file"),
    "cut gzip": (gzip.compress(LINES)[:-4], "damaged_card_file"),
    "UTF-16": (LINES.decode().encode("utf-16"), "card_file_encoding"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(name):
    data, code = BAD_FILES[name]
    with pytest.raises(RuleError) as refusal:
        read(data)
    assert refusal.value.code == code


@pytest.mark.parametrize(("start", "filler"), [(b'{"name": "', b"a"), (LINES, b" "), (b"", b"[")])
def test_an_endless_file_is_refused_after_about_a_megabyte(start, filler):
    file = io.BytesIO(start + filler * 3 * bulk_file.MAX_OBJECT_BYTES)
    with pytest.raises(RuleError, match="not Scryfall's"):
        list(read_cards(file))
    assert file.tell() < 2 * bulk_file.MAX_OBJECT_BYTES


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED_BYTES", 50_000), ("MAX_OBJECTS", 100)])
def test_a_small_file_that_unpacks_to_too_much_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(bulk_file, limit, value)
    with pytest.raises(RuleError) as refusal:
        read(gzip.compress(LINES * 1000))
    assert refusal.value.code == "card_file_too_large"


def test_cards_are_given_before_the_file_has_been_read():
    data = json_lines(card(f"Card {number}") for number in range(2000))
    file = io.BytesIO(data)
    assert next(read_cards(file)).name == "Card 0"
    assert file.tell() < len(data) / 4


def test_the_real_card_keeps_its_name_in_any_order():
    rivals = [
        card("Growth Spurt"),
        card("Growth, Spurt", legalities={}),
        card("A-Growth Spurt"),
        card("Scholar // Growth Spurt"),
        card("Growth Spurt", "Token Creature", layout="token"),
    ]
    for order in permutations(rivals):
        cards = read(json_lines(order))
        assert {each.name: each.keys for each in cards} == {
            "Growth Spurt": ("growth spurt",),
            "Scholar // Growth Spurt": ("scholar // growth spurt", "scholar"),
        }


def test_a_front_face_beats_another_cards_back():
    assert named(catalog_of(card("Up // Down"), card("Down // Out")), "Down") == "Down // Out"


@needs_cases
def test_of_every_layout_only_what_goes_in_a_deck_is_a_card():
    with (CASES / "cards" / "scryfall-sample.jsonl").open("rb") as file:
        catalog = MemoryCatalog(read_cards(file))
    outside = [
        *("Angel", "Aeromoeba", "The Ring", "The Monarch", "Vizier of Many Faces", "Esper", "Morphic Tide"),
        *("Dungeon of the Mad Mage", "Narset Transcendent Emblem", "My Laughter Echoes"),
        *("Frenetic Efreet Avatar", "Brisela, Voice of Nightmares"),
    ]
    assert [name for name in outside if named(catalog, name)] == []
    assert named(catalog, "Ajani Goldmane // Ajani Goldmane") == "Ajani Goldmane"
    assert named(catalog, "Life/Death") == "Life // Death"
    assert named(catalog, "Beanstalk Giant") == "Beanstalk Giant // Fertile Footsteps"
    commanders = {
        each.keys[0].split()[0] for each in catalog.find(catalog.keys()).values() if each.can_command
    }
    assert commanders == {
        "bruna",
        "gisela",
        "snapdax",
        "okaun",
        "esika",
        "shaile",
        "chandra",
        "goldbug",
        "nicol",
    }
