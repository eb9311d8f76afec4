from random import Random

from pairing.field import Field
from pairing.logics.base import Pairing, Seating
from pairing.pods.planning import best_round
from pairing.pods.shapes import Crowding
from rulebook.messages import gettext_noop


class PairingSnake(Pairing):
    """No avoidable repeat; then the leaders spread over the pods; then short pods in turn."""

    name = "PairingSnake"
    label = gettext_noop("Leaders apart")
    pod_sizes = (3, 4, 5, 6)

    def seat(self, field: Field, random: Random) -> Seating:
        return Seating(*best_round(self.costs(field), Crowding(field.scores), random))
