"""Tiebreakers are written once, and worked in fractions for standings or in floats for simulations."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Protocol

import numpy as np

from scoring.sheets import Array

ZERO = Fraction(0)


def ratio(earned: float, possible: float) -> Fraction:
    """0 where nothing could be earned."""
    return Fraction(earned) / Fraction(possible) if possible else ZERO


class Arithmetic(Protocol):
    dtype: type

    def rates(
        self, earned: Array, possible: Array, floor: Fraction = ZERO, cap: Fraction | None = None
    ) -> Array:
        """At most `cap`, and at least `floor`, which is also the rate where nothing was possible."""

    def mean(self, values: Array, add: Callable[[Array], Array], count: Array, empty: Fraction) -> Array:
        """`add` sums each player's `count` picks from `values`."""


def over_common_denominator(values: Sequence[Fraction | float]) -> tuple[list[int], int]:
    """Numerators, and their denominator. Integers add and compare many times faster than fractions."""
    scale = math.lcm(*{value.as_integer_ratio()[1] for value in values})
    ratios = (value.as_integer_ratio() for value in values)
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


class Exact:
    dtype: type = object

    def rates(
        self, earned: Array, possible: Array, floor: Fraction = ZERO, cap: Fraction | None = None
    ) -> Array:
        @cache  # A field of any size has few distinct records.
        def rate(earned: float, possible: float) -> Fraction:
            floored = max(floor, ratio(earned, possible))
            return floored if cap is None else min(cap, floored)

        return _column([rate(*pair) for pair in _pairs(earned, possible)])

    def mean(self, values: Array, add: Callable[[Array], Array], count: Array, empty: Fraction) -> Array:
        numerators, scale = over_common_denominator(values.ravel().tolist())
        pairs = _pairs(add(_column(numerators).reshape(values.shape)), count)
        return _column([Fraction(total, scale * picks) if picks else empty for total, picks in pairs])


def _pairs(first: Array, second: Array) -> Iterator[tuple[int, int]]:
    return zip(*(array[:, 0].tolist() for array in np.broadcast_arrays(first, second)), strict=True)


def _column(values: list[Fraction] | list[int]) -> Array:
    return np.fromiter(values, dtype=object, count=len(values))[:, None]


class Floats:
    dtype: type = float

    def rates(
        self, earned: Array, possible: Array, floor: Fraction = ZERO, cap: Fraction | None = None
    ) -> Array:
        rates: Array = np.maximum(float(floor), earned * ((possible > 0) / np.maximum(possible, 1)))
        return rates if cap is None else np.minimum(float(cap), rates)

    def mean(self, values: Array, add: Callable[[Array], Array], count: Array, empty: Fraction) -> Array:
        return np.where(count > 0, add(values) / np.maximum(count, 1), float(empty))
