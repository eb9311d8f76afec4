"""What was played and how it did, in one event or in many."""

from scoring.metagame.counting import count_decks, count_seats
from scoring.metagame.counts import DeckCounts, SeatCounts
from scoring.metagame.names import Decks, archetype_for, deck_names
from scoring.metagame.rates import FEWEST_TRIALS, Rate
from scoring.metagame.summary import DeckLine, Field, Matchup, PodSeats, field_of, seats_of

__all__ = [
    "FEWEST_TRIALS",
    "DeckCounts",
    "DeckLine",
    "Decks",
    "Field",
    "Matchup",
    "PodSeats",
    "Rate",
    "SeatCounts",
    "archetype_for",
    "count_decks",
    "count_seats",
    "deck_names",
    "field_of",
    "seats_of",
]
