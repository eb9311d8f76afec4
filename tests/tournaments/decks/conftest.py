import io
import json

import pytest

from tests.events import event
from tests.scryfall import card
from tournaments.cards.commands import load_as_operator


@pytest.fixture
def modern(store):
    """A to D play Modern, and round 1 is not paired yet."""
    room = store(event("mtg", "ABCD", n_rounds=3, top_cut=0))
    room.set({"options.deck_format": "modern"})
    return room


@pytest.fixture
def commander(store):
    return store(event("commander", "ABCD"))


@pytest.fixture
def load_catalog(db):
    """Loads a few cards. It takes the legality of Lightning Bolt in Modern."""

    def load(bolt="legal"):
        legal = {"modern": "legal", "commander": "legal"}
        cards = [
            card("Lightning Bolt", legalities=legal | {"modern": bolt}),
            *(card(name, legalities=legal, type_line="Basic Land") for name in ("Island", "Mountain")),
            card("Talrand, Sky Summoner", legalities=legal, type_line="Legendary Creature"),
        ]
        load_as_operator(io.BytesIO("\n".join(map(json.dumps, cards)).encode()), "cards.jsonl")

    return load
