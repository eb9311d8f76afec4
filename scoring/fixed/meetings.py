"""Means over opponents, for many simulated versions of an event at once."""

from collections.abc import Iterable

import numpy as np

from scoring.sheets import Array, Lookup, PlayedSheet, add_up


class Meetings:
    """Whom each player met, in the rounds and versions where the mask that comes with the sheet is set."""

    def __init__(self, rounds: Iterable[tuple[PlayedSheet, Array]], distinct: bool) -> None:
        self._opponents: list[Array] = []
        counted = []
        for sheet, counts in rounds:
            nobody, earlier = sheet.seating.nobody, list(self._opponents) if distinct else []
            for opponents in sheet.seating.opponents:
                new = counts & (opponents != nobody)
                for met in earlier:
                    new = new & (opponents != met)
                # The narrow type makes those comparisons several times faster.
                self._opponents.append(np.where(new, opponents, nobody).astype(np.int16))
                counted.append(new)
        self.count = add_up(counted)

    def total(self, values: Array) -> Array:
        values = values.copy()
        values[-1] = 0
        return add_up(Lookup(opponents.astype(np.intp))(values) for opponents in self._opponents)
