"""A round as arrays, so that numpy can score many versions of it at once.

The last axis of every array runs over the versions, and has length 1 where they all agree. After the
players comes one extra row, the nobody who fills empty seats; after the tables comes one empty table,
for everyone who is not seated.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulebook.snapshot import Pod, Round

Array = NDArray[Any]


class Lookup:
    """Picks rows (the axis before the last) by an index that may differ between versions."""

    def __init__(self, index: Array) -> None:
        self._versions = index.shape[-1]
        self._index = index[..., 0]
        self._flat = index * self._versions + np.arange(self._versions) if self._versions > 1 else index

    def __call__(self, values: Array) -> Array:
        if self._versions == 1:
            return values.take(self._index, axis=-2)
        if values.shape[-1] == 1:
            return values[..., 0].take(self._flat // self._versions, axis=-1)
        return values.reshape(*values.shape[:-2], -1).take(self._flat, axis=-1)


class Seating:
    def __init__(self, seats: Array, players: int) -> None:
        self.seats = seats  # Seat, table, version: the player who sits there.
        self.nobody = players
        _, tables, versions = seats.shape
        self.table = np.full((players + 1, versions), tables - 1)
        self.table[seats, np.arange(versions)] = np.arange(tables)[:, None]
        self.table[players] = tables - 1
        self.sizes = (seats != players).sum(axis=0)
        self.seated = self.table != tables - 1
        self.by_seat = Lookup(seats)  # Spreads players' values over the seats.
        self.by_player = Lookup(self.table)  # Hands each table's value to its players.

    @classmethod
    def of(cls, pods: Sequence[Pod], index: Mapping[str, int]) -> "Seating":
        width = max((len(pod.players) for pod in pods), default=1)
        tables = [*(pod.players for pod in pods), ()]
        seats = [[index[t[seat]] if seat < len(t) else len(index) for t in tables] for seat in range(width)]
        return cls(np.array(seats)[..., None], len(index))

    def total(self, values: Array) -> Array:
        """The sum at each table. The nobody's value must be 0."""
        totals: Array = self.by_seat(values).sum(axis=-3)
        return totals

    @cached_property
    def seat(self) -> Array:
        """Each player's seat, from 0."""
        seat = np.zeros_like(self.table)
        seat[self.seats, np.arange(seat.shape[-1])] = np.arange(len(self.seats))[:, None, None]
        return seat


@dataclass(frozen=True)
class Sheet:
    """The tables of one round that are no longer waited for. Masks have a row per player."""

    seating: Seating
    named: Array  # In their table's result.
    byes: Array
    forfeits: Array

    @classmethod
    def of(cls, round_: Round, index: Mapping[str, int]) -> "Sheet":
        excused = {*round_.byes, *round_.game_losses}
        pods = [pod for pod in round_.pods if pod.result or (pod.players and excused.issuperset(pod.players))]
        return cls(
            Seating.of(pods, index),
            mask((uid for pod in pods for uid in pod.result), index),
            mask(round_.byes, index),
            mask(round_.game_losses, index),
        )


def mask(uids: Iterable[str], index: Mapping[str, int]) -> Array:
    marked = np.zeros((len(index) + 1, 1), dtype=bool)
    if rows := [index[uid] for uid in uids]:
        marked[rows] = True
    return marked
