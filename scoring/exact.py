"""Means of fractions, taken in integers: adding `Fraction`s would be most of the cost of standings."""

import math
from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)


class Averager(Generic[K]):
    def __init__(self, values: Mapping[K, Fraction], empty: Fraction) -> None:
        self._scale = math.lcm(*{value.denominator for value in values.values()})
        self._scaled = {key: v.numerator * (self._scale // v.denominator) for key, v in values.items()}
        self._empty = empty

    def mean(self, keys: Collection[K]) -> Fraction:
        if not keys:
            return self._empty
        return Fraction(sum(map(self._scaled.__getitem__, keys)), self._scale * len(keys))


@lru_cache(maxsize=4096, typed=True)  # A field of any size has few distinct records.
def ratio(earned: float, possible: float) -> Fraction:
    """0 where nothing could be earned."""
    return Fraction(earned) / Fraction(possible) if possible else Fraction(0)
