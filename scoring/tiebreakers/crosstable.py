"""Who met whom and how it ended, for the tiebreakers that go match by match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scoring.sheets import Array, Mark, Sheet, add_up

# By mark. Halves and quarters are exact as floats, so no sum of scores is rounded.
_SCORES = np.zeros(Mark.FORFEIT + 1)
_SCORES[[Mark.WIN, Mark.BYE, Mark.DRAW]] = 1, 1, 0.5


class Results(NamedTuple):
    """One round's, by player and version."""

    number: int
    marks: Array
    opponents: Sequence[Array]  # For each other seat, who sat there. The nobody, if no match counts.

    @property
    def scores(self) -> Array:
        """A win counts 1 and a draw a half, whatever they are worth in points."""
        return _SCORES.take(self.marks)


@dataclass(frozen=True)
class Crosstable:
    rounds: Sequence[Results]
    groups: Array | None = None  # In a round robin, a number for each player's group.

    @classmethod
    def of(cls, sheets: Sequence[Sheet], first_number: int) -> "Crosstable":
        rounds = []
        for number, sheet in enumerate(sheets, first_number):
            met, nobody = sheet.finished | sheet.forfeits, sheet.seating.nobody
            opponents = [np.where(met, each, nobody) for each in sheet.seating.opponents]
            rounds.append(Results(number, sheet.marks, opponents or [np.full(met.shape, nobody)]))
        return cls(rounds)

    def until(self, number: int) -> "Crosstable":
        return replace(self, rounds=[results for results in self.rounds if results.number <= number])

    @cached_property
    def scores(self) -> Array:
        return add_up(results.scores for results in self.rounds)

    @cached_property
    def most_matches(self) -> Array:
        """That anyone in the player's group has had, or else anyone at all."""
        matches = add_up(results.marks != Mark.NONE for results in self.rounds)
        if self.groups is None or not self.rounds:
            overall: Array = matches.max(axis=0, keepdims=True)
            return overall
        most = np.zeros(self.groups.max() + 1, dtype=int)
        np.maximum.at(most, self.groups, matches)
        return most.take(self.groups)
