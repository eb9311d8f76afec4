"""Season points are decimals, so that totals are exact and equal ones tie."""

from decimal import ROUND_HALF_UP, Context, Decimal

# Wide enough that no sum or product of allowed values is rounded.
EXACT = Context(prec=120, rounding=ROUND_HALF_UP)

_HUNDREDTH = Decimal("0.01")


def as_decimal(number: float | Decimal) -> Decimal:
    """The number as it was typed: 0.1, not the binary fraction nearest to it."""
    return Decimal(str(number))


def to_hundredths(points: Decimal) -> Decimal:
    return points.quantize(_HUNDREDTH, context=EXACT)


def in_full(points: Decimal) -> str:
    """Every digit, with no trailing zeros and no exponent."""
    return f"{points.normalize(EXACT):f}" if points else "0"


def shown(points: Decimal) -> str:
    """Points as people read them: at most two decimals, with no trailing zeros and no exponent."""
    return in_full(to_hundredths(points))
