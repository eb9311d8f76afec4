"""What was played and how it did, in one event or in many."""

from scoring.metagame.counting import count_event
from scoring.metagame.counts import Counts
from scoring.metagame.formats import format_key, format_name
from scoring.metagame.names import Decks, archetype_for, deck_names, sides_of
from scoring.metagame.rates import FEWEST_TRIALS, Rate
from scoring.metagame.summary import DeckLine, Field, Matchup, Metagame, PodSeats, metagame_of

__all__ = [
    "FEWEST_TRIALS",
    "Counts",
    "DeckLine",
    "Decks",
    "Field",
    "Matchup",
    "Metagame",
    "PodSeats",
    "Rate",
    "archetype_for",
    "count_event",
    "deck_names",
    "format_key",
    "format_name",
    "metagame_of",
    "sides_of",
]
