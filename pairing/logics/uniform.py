from random import Random

from pairing.field import Field
from pairing.logics.base import Pairing, Seating
from pairing.pods.costs import Costs
from pairing.pods.search import improve
from pairing.pods.shapes import Shape
from rulebook.messages import gettext_noop


class PairingRandom(Pairing):
    """Every seating is equally likely. Only tags are heeded; points and history are not."""

    name = "PairingRandom"
    label = gettext_noop("At random")
    pod_sizes = (2, 3, 4, 5, 6)
    by_lot = True

    def seat(self, field: Field, random: Random) -> Seating:
        byes, players = field.take_byes()
        shape = Shape([0] * len(field.entrants))
        tables = shape.first_seating(field, players, random)
        return Seating(improve(tables, Costs(field, repeat_exponent=None), shape, random), byes)
