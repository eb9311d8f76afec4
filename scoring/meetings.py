"""Sums over each player's opponents."""

from collections.abc import Iterable

import numpy as np

from scoring.sheets import Array, Lookup, Sheet, add_up


class Meetings:
    """Whom each player met, in the rounds and versions where the mask that comes with the sheet is set."""

    def __init__(self, rounds: Iterable[tuple[Sheet, Array]], distinct: bool) -> None:
        nobody, met = 0, []
        for sheet, counts in rounds:
            nobody = sheet.seating.nobody
            met += [np.where(counts, opponents, nobody) for opponents in sheet.seating.opponents]
        met = _without_repeats(met, nobody) if distinct else met
        self._opponents = [Lookup(opponents.astype(np.intp, copy=False)) for opponents in met]
        self.count = add_up(opponents != nobody for opponents in met)

    def total(self, values: Array) -> Array:
        values = values.copy()
        values[-1] = 0
        return add_up(pick(values) for pick in self._opponents)


def _without_repeats(met: list[Array], nobody: int) -> list[Array]:
    # Where the versions agree, sorting finds repeats. The rest are few, and are compared with all before.
    agreed = np.sort([opponents for opponents in met if opponents.shape[-1] == 1], axis=0).astype(np.int16)
    agreed[1:][agreed[1:] == agreed[:-1]] = nobody
    distinct = list(agreed)
    for opponents in (opponents.astype(np.int16) for opponents in met if opponents.shape[-1] > 1):
        repeat = np.zeros(opponents.shape, dtype=bool)
        for earlier in distinct:
            repeat |= opponents == earlier
        distinct.append(np.where(repeat, nobody, opponents))
    return distinct
