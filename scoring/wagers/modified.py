"""Hareruya averaged over every order of the rounds, so that the order does not matter."""

from collections.abc import Sequence

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from scoring.base import Progress, ignore_progress
from scoring.sheets import Array
from scoring.wagers.hareruya import Hareruya
from scoring.wagers.orders import (
    Play,
    balanced_orders,
    over_permutations,
    over_sample,
    over_subsets,
    subset_applications,
)
from scoring.wagers.settlement import Settlement, Terms

MAX_EXACT_ROUNDS = 15
MAX_EXACT_NONLINEAR_ROUNDS = 8
MAX_EXACT_SIMULATED_ROUNDS = 7
SAMPLED_ORDERS = 16_384  # At 16 rounds, about the work of the exact mean at 15.
APPLICATION_COST = 0.25  # Settling a round once, against scoring one with fixed points.
HURRIED_WORK = 8_000_000  # Rounds settled, times players.
HURRIED_SHUFFLES = 2
MAX_HURRIED_NONLINEAR_ROUNDS = 5


class ModifiedHareruya(Hareruya):
    name = "ScoringModifiedHareruya"
    label = gettext_noop("Modified Hareruya")
    summary = gettext_noop(
        "Each player at a table wagers %(share)s%% of their stack. The rounds are replayed in every order, "
        "and each line is that round's mean over the orders, so the lines add up to the stack. "
        "What is received includes any dividend."
    )

    def average(
        self, play: Play, rounds: Sequence[Settlement], start: Array, progress: Progress
    ) -> tuple[Array, Message | None]:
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
            return over_sample(play, orders, start, progress), note
        if all(round_.linear for round_ in rounds):
            return over_subsets(play, count, start, progress), None
        if count <= MAX_EXACT_NONLINEAR_ROUNDS:
            return over_permutations(play, count, start, progress), None
        note = Message(
            gettext_noop(
                "These stacks are a close estimate: the bonus for a draw that leaves a player out "
                "is exact only up to %(limit)s rounds."
            ),
            {"limit": MAX_EXACT_NONLINEAR_ROUNDS},
        )
        return over_subsets(play, count, start, progress), note

    def hurried(self) -> "ModifiedHareruya":
        return _Hurried()

    def quick_average(self, rounds: Sequence[Settlement], start: Array) -> Array:
        def play(index: int, stacks: Array, share: float) -> Array:
            return rounds[index](stacks)

        if len(rounds) <= MAX_EXACT_SIMULATED_ROUNDS:
            return over_subsets(play, len(rounds), start, ignore_progress)
        return over_sample(play, balanced_orders(len(rounds), 1), start, ignore_progress)

    def simulation_cost(self, rounds: int) -> float:
        exact = rounds <= MAX_EXACT_SIMULATED_ROUNDS
        return APPLICATION_COST * (subset_applications(rounds) if exact else 2 * rounds**2)

    def simulation_notes(self, params: Values, rounds: int) -> tuple[Message, ...]:
        terms = Terms.of(params)
        if rounds <= MAX_EXACT_SIMULATED_ROUNDS and not (terms.bonus and terms.evenly < 1):
            return ()
        return (
            Message(gettext_noop("Simulated stacks only approach the exact mean over all round orders.")),
        )


class _Hurried(ModifiedHareruya):
    def average(
        self, play: Play, rounds: Sequence[Settlement], start: Array, progress: Progress
    ) -> tuple[Array, Message | None]:
        count = len(rounds)
        by_subsets = count <= MAX_EXACT_ROUNDS and all(round_.linear for round_ in rounds)
        is_light = by_subsets and subset_applications(count) * start.size <= HURRIED_WORK
        if is_light or count <= MAX_HURRIED_NONLINEAR_ROUNDS:
            return super().average(play, rounds, start, progress)
        note = Message(gettext_noop("These stacks are a quick estimate, from a sample of round orders."))
        return over_sample(play, balanced_orders(count, HURRIED_SHUFFLES), start, progress), note
