"""The smallest fair change to a published Swiss round. `docs/repair.md` defines both words."""

from pairing.repair.options import (
    Repair,
    Way,
    compromises_in,
    exchange,
    pair_again,
    seat_arrivals,
    seat_the_rest,
)
from pairing.repair.problem import Price
from pairing.repair.situation import Situation, situation_of

__all__ = [
    "Price",
    "Repair",
    "Situation",
    "Way",
    "compromises_in",
    "exchange",
    "pair_again",
    "seat_arrivals",
    "seat_the_rest",
    "situation_of",
]
