"""How even a seating leaves the players' seats at the end of the Swiss rounds.

At each table the best seat goes to the worst history. That alone cannot even seats out: four players who
are level before the last round still take four different seats. So the last round prefers pods that hold one
player who is owed the first seat, one who is owed the last, and so on. Earlier rounds have no such
preference, because the last needs players who are owed different seats.
"""

from collections.abc import Sequence
from statistics import fmean

from pairing.inputs import Inputs
from rulebook.seats import seat_values

PRECISION = 10**9


class SeatBalance:
    def __init__(self, inputs: Inputs) -> None:
        self.matters = bool(inputs.seat_win_rates) and inputs.number > 1 and not inputs.rounds_left
        self._inputs = inputs
        self._means = [entrant.mean_seat_value for entrant in inputs.entrants]
        self._misses: dict[int, list[list[int]]] = {}

    def of_table(self, table: Sequence[int]) -> int:
        """The squared distances of its players' final mean seat values from the fair one."""
        if not self.matters:
            return 0
        misses = self._misses.get(len(table)) or self._misses_at(len(table))
        return sum(
            [misses[player][seat] for seat, player in enumerate(sorted(table, key=self._means.__getitem__))]
        )

    def _misses_at(self, size: int) -> list[list[int]]:
        inputs = self._inputs
        fair = fmean(seat_values(inputs.pod_sizes[0], inputs.seat_win_rates))
        values = seat_values(size, inputs.seat_win_rates)
        gaps = ([(e.seat_total + value) / (e.games + 1) - fair for value in values] for e in inputs.entrants)
        self._misses[size] = [[round(gap * gap * PRECISION) for gap in by_seat] for by_seat in gaps]
        return self._misses[size]
