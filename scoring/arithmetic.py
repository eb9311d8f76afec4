"""Tiebreakers are written once, and worked in fractions for standings or in floats for simulations."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Protocol

import numpy as np

from scoring.sheets import Array

ZERO = Fraction(0)
_SMALL = 2**47  # 65,000 numbers below this add up within a machine integer.


def ratio(earned: float, possible: float) -> Fraction:
    """0 where nothing could be earned."""
    if isinstance(earned, int) and isinstance(possible, int) and possible:  # The quick way.
        return Fraction(earned, possible)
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
    ratios = [value.as_integer_ratio() for value in values]
    scale = math.lcm(*{denominator for _, denominator in ratios})
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


class Exact:
    dtype: type = object

    def rates(
        self, earned: Array, possible: Array, floor: Fraction = ZERO, cap: Fraction | None = None
    ) -> Array:
        return _for_each(_rate_between(floor, cap), earned, possible)

    def mean(self, values: Array, add: Callable[[Array], Array], count: Array, empty: Fraction) -> Array:
        numerators, scale = over_common_denominator(values.ravel().tolist())
        dtype = np.int64 if min(numerators) > -_SMALL and max(numerators) < _SMALL else object

        @cache
        def mean(total: int, picks: int) -> Fraction:
            return Fraction(total, scale * picks) if picks else empty

        return _for_each(mean, add(np.array(numerators, dtype=dtype).reshape(values.shape)), count)


@lru_cache(maxsize=16)
def _rate_between(floor: Fraction, cap: Fraction | None) -> Callable[[float, float], Fraction]:
    @lru_cache(maxsize=1024)  # Fractions are slow to make, and a field of any size has few distinct records.
    def rate(earned: float, possible: float) -> Fraction:
        floored = max(floor, ratio(earned, possible))
        return floored if cap is None else min(cap, floored)

    return rate


def _for_each(compute: Callable[[int, int], Fraction], first: Array, second: Array) -> Array:
    columns = (array[:, 0].tolist() for array in np.broadcast_arrays(first, second))
    return np.fromiter(map(compute, *columns), dtype=object)[:, None]


class Floats:
    dtype: type = float

    def rates(
        self, earned: Array, possible: Array, floor: Fraction = ZERO, cap: Fraction | None = None
    ) -> Array:
        rates: Array = np.maximum(float(floor), earned * ((possible > 0) / np.maximum(possible, 1)))
        return rates if cap is None else np.minimum(float(cap), rates)

    def mean(self, values: Array, add: Callable[[Array], Array], count: Array, empty: Fraction) -> Array:
        return np.where(count > 0, add(values) / np.maximum(count, 1), float(empty))
