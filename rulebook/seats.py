"""What a seat is worth, for the seat tiebreaker and for rotating seats."""

from collections.abc import Sequence

NO_HISTORY = 0.5  # The mean seat value of a player who has not sat yet.


def seat_values(size: int, win_rates: Sequence[float]) -> tuple[float, ...]:
    """From 1 for the first seat to 0 for the last, each step in proportion to that seat's win rate."""
    if size < 2:
        return (1.0,) * size
    rates = [*win_rates[:size], *[win_rates[-1]] * (size - 1 - len(win_rates))]
    total = sum(rates[1:])
    middle = (1 - sum(rates[1:seat]) / total if total else NO_HISTORY for seat in range(2, size))
    return (1.0, *middle, 0.0)
