"""Who is still tied with whom, part of the way down a chain of tiebreakers."""

from itertools import takewhile

import numpy as np

from scoring.sheets import Array
from scoring.standings import FLOAT_HALF, Column
from scoring.tiebreakers.base import Figures, Tiebreaker

FLOAT_DECIMALS = 11  # Simulated values that agree this far stand for the same fraction.


def level_before(figures: Figures, tiebreaker: Tiebreaker) -> Array:
    """By player and version, a number for each tie on points and on all that comes before `tiebreaker`.

    No tie crosses a group, a division or a version, and the nobody is in one alone.
    """
    before = takewhile(lambda each: each is not tiebreaker, figures.chain)
    keys = [_keys(figures.scoring.points_column, figures.ranked_points), *_fields(figures)]
    keys += [_keys(each.column, figures.of(each)) for each in before]
    stacked = np.array(np.broadcast_arrays(*keys))
    order = np.lexsort(stacked, axis=0)
    in_order = np.take_along_axis(stacked, order[None], axis=1)
    starts = np.ones(order.shape, dtype=bool)
    starts[1:] = (in_order[:, 1:] != in_order[:, :-1]).any(axis=0)
    ties = np.empty_like(order)
    np.put_along_axis(ties, order, starts.T.cumsum().reshape(starts.T.shape).T, axis=0)
    return ties


def _fields(figures: Figures) -> list[Array]:
    swiss, groups = figures.swiss, figures.crosstable.groups
    numbers = {name: number for number, name in enumerate(dict.fromkeys(swiss.divisions.values()), 1)}
    fields = np.zeros((len(swiss.uids) + 1, 1), dtype=int)
    fields[[swiss.index[uid] for uid in swiss.divisions], 0] = [numbers[n] for n in swiss.divisions.values()]
    # The disqualified have no place to tie for, but a round robin's table keeps their results.
    unranked = [len(swiss.uids), *(swiss.index[uid] for uid in swiss.disqualified if groups is None)]
    fields[unranked, 0] = -1 - np.arange(len(unranked))
    return [fields] if groups is None else [fields, groups]


def _keys(column: Column, values: Array) -> Array:
    """Numbers that are equal where the column has a tie."""
    if values.dtype == object:
        places: dict[int, int] = {}
        keys = column.sort_keys(values[:, 0].tolist())
        return np.array([places.setdefault(key, len(places)) for key in keys])[:, None]
    if values.dtype != float:
        return values
    decimals = FLOAT_DECIMALS if column.compared_at is None else column.compared_at
    rounded: Array = np.floor(values * 10**decimals + FLOAT_HALF)
    return rounded
