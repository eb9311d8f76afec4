"""In a small field, the best round now can leave no way to pair the later ones without a rematch."""

from contextlib import suppress
from copy import copy
from itertools import combinations
from random import Random
from typing import NamedTuple

from pairing.duels.future import Future, pairs_of
from pairing.duels.graphs import Budget, OutOfStepsError
from pairing.duels.ladder import Pair
from pairing.duels.matching import Cost, cheapest_matching, total
from pairing.duels.planning import Plan
from pairing.duels.ranking import cheapest_first
from pairing.field import Field

RANKING_STEPS = 600_000  # For putting the possible rounds in order of cost.
SEARCH_STEPS = 600_000  # For planning the later rounds after each of them in turn.
BLOSSOM_STEPS = 300_000  # For the turns of `_good_enough`. Each counts as the cube of its nodes.
MOST_TURNS = 10


class Aims(NamedTuple):
    cost: Cost
    # No round is taken for the later ones' sake that has more of these two.
    graver: Cost  # It outweighs the rest of `cost`.
    traded: Cost = lambda first, second: 0  # `cost` weighs it against other things.


class Choice(NamedTuple):
    pairs: list[Pair]
    is_proven: bool = True


def future_of(field: Field) -> Future:
    inputs = field.inputs
    byes = map(inputs.index_of.__getitem__, inputs.arrangement.byes)
    return Future(inputs, pairs_of(field.closed_tables, byes))


def look_ahead(field: Field, best: list[Pair], aims: Aims, random: Random) -> Choice:
    """Return `best`, unless it spoils the later rounds and others do not: then the cheapest of those.

    `random` is left as it is, so that a round that stands also keeps its seats and tables.
    """
    if len(best) < 2:
        return Choice(best)
    future = future_of(field)
    if future.is_playable_after(best):
        return Choice(best)
    return _Search(future, best, aims, copy(random)).choose()


class _Search:
    def __init__(self, future: Future, best: list[Pair], aims: Aims, random: Random) -> None:
        self.future, self.best, self.aims, self.random = future, best, aims, random
        self.nodes = sorted(node for pair in best for node in pair)
        self.gravest, self.traded = total(aims.graver, best), total(aims.traded, best)

    def choose(self) -> Choice:
        future = self.future
        # A round of everyone, with nothing repeated, is one more round of the same plan.
        is_whole = len(self.nodes) == future.size and all(self._is_new(pair) for pair in self.best)
        plan: Plan | None = []
        with suppress(OutOfStepsError):
            plan = future.planner().plan(future.unmet, future.rounds + is_whole)
        if plan is None:
            return Choice(self.best)
        try:
            return Choice(self._cheapest() or self.best)
        except OutOfStepsError:
            return Choice(self._good_enough(plan[is_whole:]) or self.best, is_proven=False)

    def _is_new(self, pair: Pair) -> bool:
        return self.future.after([pair]) != self.future.unmet

    def _is_allowed(self, pairs: list[Pair]) -> bool:
        return (
            total(self.aims.graver, pairs) <= self.gravest and total(self.aims.traded, pairs) <= self.traded
        )

    def _cheapest(self) -> list[Pair] | None:
        cost, graver, _ = self.aims
        costs = {pair: cost(*pair) for pair in combinations(self.nodes, 2) if self._is_allowed([pair])}
        planner = self.future.planner(SEARCH_STEPS)
        for pairs in cheapest_first(self.nodes, costs, self.random, Budget(RANKING_STEPS)):
            if total(graver, pairs) > self.gravest:
                break
            if self._is_allowed(pairs) and planner.holds(self.future.after(pairs), self.future.rounds):
                return pairs
        return None

    def _good_enough(self, later: Plan) -> list[Pair] | None:
        """Take turns: the cheapest round that keeps to a plan of the later ones, then a new plan after it."""
        future, found = self.future, []
        planner = future.planner(SEARCH_STEPS)
        with suppress(OutOfStepsError):
            for _ in range(min(MOST_TURNS, 1 + BLOSSOM_STEPS // len(self.nodes) ** 3)):
                pairs = self._cheapest_beside(later)
                if self._is_allowed(pairs) and (plan := planner.plan(future.after(pairs), future.rounds)):
                    found.append(pairs)
                    later = plan
                else:
                    later = planner.plan(future.unmet, future.rounds) or []
        return min(found, key=lambda pairs: total(self.aims.cost, pairs), default=None)

    def _cheapest_beside(self, later: Plan) -> list[Pair]:
        reserved = {tuple(sorted(edge)) for edges in later for edge in edges}
        costs = {pair: self.aims.cost(*pair) for pair in combinations(self.nodes, 2)}
        barred = 1 + sum(map(abs, costs.values()))

        def cost(first: int, second: int) -> int:
            is_reserved = not reserved.isdisjoint(self.future.edges([(first, second)]))
            return costs[first, second] + is_reserved * barred

        return cheapest_matching(self.nodes, cost, self.random)
