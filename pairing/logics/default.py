from collections.abc import Mapping
from random import Random

from pairing.field import Field
from pairing.logics.base import Pairing, Seating
from pairing.pods.costs import Costs
from pairing.pods.planning import best_round
from pairing.pods.shapes import Spread, least_spread, spread_of
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param

REMATCH_EXPONENT = Param(
    "rematch_penalty_exponent",
    Kind.INTEGER,
    2,
    gettext_noop("Rematch penalty exponent"),
    gettext_noop("The higher it is, the more a third meeting is avoided, even at the price of second ones."),
    minimum=1,
    maximum=4,
)
SMALL_POD_PENALTY = Param(
    "small_pod_penalty",
    Kind.INTEGER,
    10,
    gettext_noop("Short pod penalty"),
    gettext_noop("The cost of giving a player another short pod. Two players meeting again cost 2."),
    minimum=0,
    maximum=100,
)


class PairingDefault(Pairing):
    """Least history cost; then least spread of points; then best seat balance."""

    name = "PairingDefault"
    label = gettext_noop("By points")
    pod_sizes = (3, 4, 5, 6)
    params = (REMATCH_EXPONENT, SMALL_POD_PENALTY)
    by_points = True

    def seat(self, field: Field, random: Random) -> Seating:
        shape = Spread(field.scores, protect_top=not field.inputs.rounds_left)
        return Seating(*best_round(self.costs(field), shape, random))

    def costs(self, field: Field) -> Costs:
        params = field.inputs.params
        return Costs(field, params[REMATCH_EXPONENT.name], params[SMALL_POD_PENALTY.name])

    def forced(self, field: Field, seating: Seating) -> Mapping[str, bool]:
        spread = sum(spread_of(table, field.scores) for table in seating.tables)
        return {"pair_down": True} if spread == least_spread(seating.tables, field.scores) else {}
