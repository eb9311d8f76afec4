"""Hareruya averaged over every order of the rounds, so that the order does not matter."""

from collections.abc import Sequence
from itertools import permutations

from rulebook.messages import Message, gettext_noop
from scoring.base import Progress
from scoring.sheets import Array
from scoring.wagers.hareruya import Hareruya
from scoring.wagers.orders import Means, balanced_orders, over_orders, over_subsets
from scoring.wagers.settlement import Settlement

MAX_EXACT_ROUNDS = 15
MAX_EXACT_NONLINEAR_ROUNDS = 8
SAMPLED_ORDERS = 8192


class ModifiedHareruya(Hareruya):
    name = "ScoringModifiedHareruya"
    label = gettext_noop("Modified Hareruya")

    def average(
        self, rounds: Sequence[Settlement], start: Array, progress: Progress
    ) -> tuple[Means, Message | None]:
        count = len(rounds)
        if count > MAX_EXACT_ROUNDS:
            orders = balanced_orders(count, SAMPLED_ORDERS // (2 * count))
            note = Message(
                gettext_noop(
                    "These stacks are an estimate: past %(limit)s rounds they are averaged over "
                    "a fixed sample of %(orders)s round orders."
                ),
                {"limit": MAX_EXACT_ROUNDS, "orders": len(orders)},
            )
            return over_orders(rounds, start, orders, progress), note
        if all(round_.linear for round_ in rounds):
            return over_subsets(rounds, start, progress), None
        if count <= MAX_EXACT_NONLINEAR_ROUNDS:
            return over_orders(rounds, start, permutations(range(count)), progress), None
        note = Message(
            gettext_noop(
                "These stacks are a close estimate: the bonus for a draw that leaves a player out "
                "is exact only up to %(limit)s rounds."
            ),
            {"limit": MAX_EXACT_NONLINEAR_ROUNDS},
        )
        return over_subsets(rounds, start, progress), note
