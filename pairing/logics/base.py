"""What a Swiss pairing logic has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from pairing.field import Field, Table
from rulebook.params import Param


class Seating(NamedTuple):
    tables: list[Table]  # In any order, as are their seats.
    byes: list[int]


class Pairing(ABC):
    name: str  # As the log writes it.
    label: str
    pod_sizes: tuple[int, ...]  # Those it can seat.
    params: tuple[Param, ...] = ()
    by_points: bool = False  # It seats equal scores together, so that unequal ones are a compromise.

    @abstractmethod
    def seat(self, field: Field, random: Random) -> Seating:
        """Fill the field's open and empty tables, and give those left over a bye."""

    def forced(self, field: Field, seating: Seating) -> Mapping[str, bool]:
        """By kind of compromise: True if this seating provably has no more than it must, False if it has.

        A kind about which nothing can be proved quickly is left out.
        """
        return {}

    def suits(self, pod_sizes: Sequence[int]) -> bool:
        return set(pod_sizes) <= set(self.pod_sizes)
