"""What a Swiss pairing logic has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Final, Literal, NamedTuple

from pairing.field import Field, Table
from pairing.pods.costs import Costs
from rulebook.config import Config
from rulebook.params import Param

LOOK_AHEAD: Final = "look_ahead"

Proof = bool | Literal["look_ahead"] | None


class Seating(NamedTuple):
    tables: list[Table]  # In any order, as are their seats, unless the logic `keeps_order`.
    byes: list[int]


class Pairing(ABC):
    name: str  # As the log writes it.
    label: str
    pod_sizes: tuple[int, ...]  # Those it can seat.
    params: tuple[Param, ...] = ()
    by_points: bool = False  # It seats equal scores together, so that unequal ones are a compromise.
    by_lot: bool = False  # It does not look for a better round, so none of its rounds is the best found.
    by_rank: bool = False  # Nor does it, since the standings fix every seat.
    plans_games: int = 0  # How many rounds in a row it plans together. It is told who has had which seat.
    keeps_order: bool = False  # It gives its tables, and the seats at each, in their order.
    rulesets: tuple[str, ...] = ()  # The names of the only games that it is offered for, if not all.

    @abstractmethod
    def seat(self, field: Field, random: Random) -> Seating:
        """Fill the field's open and empty tables, and give those left over a bye.

        One that `keeps_order` gives the closed tables too.
        """

    def costs(self, field: Field) -> Costs:
        """How it weighs shared tags, repeats and short pods against each other."""
        return Costs(field, repeat_exponent=1)

    def forced(self, field: Field, seating: Seating) -> Mapping[str, Proof]:
        """By kind of compromise: True if no seating has less of it, and False if a better seating has.

        None says that no seating is better, although one may have less, and `LOOK_AHEAD` that the better
        ones spoil a later round. A kind about which nothing can be proved quickly is left out.
        """
        return {}

    def is_offered(self, config: Config) -> bool:
        return self.suits(config.pod_sizes) and (not self.rulesets or config.ruleset in self.rulesets)

    def suits(self, pod_sizes: Sequence[int]) -> bool:
        return set(pod_sizes) <= set(self.pod_sizes)
