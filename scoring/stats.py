"""Figures that look only at finished pods: ScoringDefault's tiebreakers, and the log's export fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from rulebook.config import Config
from rulebook.rulesets.commander import seat_win_rates
from rulebook.seats import NO_HISTORY, seat_values
from scoring.arithmetic import ZERO, Arithmetic
from scoring.meetings import Meetings
from scoring.sheets import Array, Sheet, add_up, own_rounds


@dataclass(frozen=True, slots=True)
class PlayerStats:
    pods_won: int
    beaten: int  # Distinct players.
    point_rate: Fraction
    opponent_point_rate: Fraction
    opponents: int  # Distinct players.
    games: int  # Finished pods.
    average_seat: Fraction


def exact_seat_values(config: Config, sizes: Iterable[int]) -> dict[tuple[int, int], Fraction]:
    """By the seat's index from 0, and the pod's size."""
    rates = seat_win_rates(config)
    # Recovers the true ratio for rates of up to six decimals, so that 2/3 + 1/3 ties with 1 + 0.
    return {
        (seat, size): Fraction(value).limit_denominator(10**7)
        for size in sizes
        for seat, value in enumerate(seat_values(size, rates))
    }


@dataclass(frozen=True)
class PodFigures:
    sheets: Sequence[Sheet]
    arithmetic: Arithmetic
    by_own_games: bool = False

    @cached_property
    def games(self) -> Array:
        return add_up(sheet.finished for sheet in self.sheets)

    @cached_property
    def met(self) -> Meetings:
        return Meetings(((sheet, sheet.finished) for sheet in self.sheets), distinct=True)

    def pods_won(self) -> Array:
        return add_up(sheet.won for sheet in self.sheets)

    def beaten(self) -> Array:
        return Meetings(((sheet, sheet.won) for sheet in self.sheets), distinct=True).count

    def point_rates(self, points: Array, round_worth: float) -> Array:
        """Out of every round so far, so a player who missed some is diluted, unless `by_own_games`."""
        rounds = own_rounds(self.sheets) if self.by_own_games else len(self.sheets)
        return self.arithmetic.rates(points, np.where(self.games > 0, round_worth * rounds, 0))

    def opponent_point_rates(self, point_rates: Array) -> Array:
        return self.arithmetic.mean(point_rates, self.met.total, self.met.count, ZERO)

    def average_seats(self, config: Config) -> Array:
        sizes = {size for sheet in self.sheets for size in sheet.seating.sizes[:, 0].tolist()}
        table = np.zeros((max(sizes, default=0) + 1,) * 2, dtype=self.arithmetic.dtype)
        for seat, value in exact_seat_values(config, sizes).items():
            table[seat] = value

        def add(values: Array) -> Array:
            # A size of 0 picks a value of 0.
            return add_up(
                values[s.seating.seat, s.seating.by_player(s.seating.sizes) * s.finished] for s in self.sheets
            )

        return self.arithmetic.mean(table, add, self.games, Fraction(NO_HISTORY))
