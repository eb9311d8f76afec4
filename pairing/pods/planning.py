"""A round of pods that heeds history, from the first seating to the last refinement."""

from random import Random

from pairing.field import Table
from pairing.pods.costs import Costs
from pairing.pods.lookahead import look_ahead
from pairing.pods.search import improve
from pairing.pods.shapes import Shape
from pairing.pods.trades import balance_seats


def best_round(costs: Costs, shape: Shape, random: Random) -> tuple[list[Table], list[int]]:
    """The tables and the byes."""
    byes, players = costs.field.take_byes()
    tables = improve(shape.first_seating(costs.field, players, random), costs, shape, random)
    tables = look_ahead(tables, costs, shape, random)
    balance_seats(tables, costs, shape, random)
    return tables, byes
