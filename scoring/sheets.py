"""A round as arrays, so that numpy can score many versions of it at once.

The last axis of every array runs over the versions, and has length 1 where they all agree. After the
players comes one extra row, the nobody who fills empty seats; after the tables comes one empty table,
for everyone who is not seated.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulebook.snapshot import Pod, Round

Array = NDArray[Any]


class Lookup:
    """Picks rows (the axis before the last) by an index that may differ between versions."""

    def __init__(self, index: Array) -> None:
        self._index = index
        self._versions = versions = index.shape[-1]
        self._flat = index * versions + np.arange(versions) if versions > 1 else index[..., 0]

    def __call__(self, values: Array) -> Array:
        picked: Array
        if self._versions == 1:
            picked = values.take(self._flat, axis=-2)
        elif values.shape[-1] == 1:
            picked = values[..., 0].take(self._index, axis=-1)
        else:
            picked = values.reshape(*values.shape[:-2], -1).take(self._flat, axis=-1)
        return picked


class Seating:
    def __init__(self, seats: Array, players: int) -> None:
        self.seats = seats  # By seat, table and version: the player who sits there.
        self.nobody = players
        empty_table = seats.shape[1] - 1
        self.table = self._for_players(np.arange(empty_table + 1)[:, None], empty_table)
        self.sizes = (seats != players).sum(axis=0)
        self.seated = self.table != empty_table
        self.by_seat = Lookup(seats)  # Spreads players' values over the seats.
        self.by_player = Lookup(self.table)  # Hands each table's value to its players.

    @classmethod
    def of(cls, pods: Sequence[Pod], index: Mapping[str, int]) -> "Seating":
        tables = [*(map(index.__getitem__, pod.players) for pod in pods), [len(index)]]
        return cls(np.array(list(zip_longest(*tables, fillvalue=len(index))))[..., None], len(index))

    def total(self, values: Array) -> Array:
        """The sum at each table. The nobody's value must be 0."""
        totals: Array = np.add.reduce(self.by_seat(values), axis=-3)
        return totals

    @cached_property
    def seat(self) -> Array:
        """Each player's seat, from 0."""
        return self._for_players(np.arange(len(self.seats))[:, None, None], 0)

    @cached_property
    def opponents(self) -> list[Array]:
        """For each other seat at the table, who sits there."""
        shifts = range(1, len(self.seats))
        return [self._for_players(np.roll(self.seats, shift, axis=0), self.nobody) for shift in shifts]

    def _for_players(self, by_seat: Array, unseated: int) -> Array:
        versions = self.seats.shape[-1]
        values = np.full((self.nobody + 1, versions), unseated)
        values[self.seats, np.arange(versions)] = by_seat
        values[self.nobody] = unseated
        return values


@dataclass(frozen=True)
class Sheet:
    """The tables of one round that are no longer waited for. Masks have a row per player."""

    seating: Seating
    named: Array  # In their table's result.
    forfeits: Array

    @staticmethod
    def of(round_: Round, pods: Sequence[Pod], index: Mapping[str, int]) -> "Sheet":
        named = mask((uid for pod in pods for uid in pod.result), index)
        return Sheet(Seating.of(pods, index), named, mask(round_.game_losses, index))


class Mark(IntEnum):
    """A player's outcome, as arrays hold it."""

    NONE = 0
    WIN = 1
    DRAW = 2
    LOSS = 3
    BYE = 4
    FORFEIT = 5


@dataclass(frozen=True)
class PlayedSheet(Sheet):
    """A whole round played to its end, really or in simulation."""

    marks: Array
    byes: Array  # Those that count.
    finished: Array  # Seated at a table that has a result.
    won: Array  # Alone in that result, game loss or not.
    games_won: Array
    games_drawn: Array
    games: Array


def mask(uids: Iterable[str], index: Mapping[str, int]) -> Array:
    marked = np.zeros((len(index) + 1, 1), dtype=bool)
    if rows := [index[uid] for uid in uids]:
        marked[rows, 0] = True
    return marked


def divide(earned: Array, possible: Array | int, empty: float = 0) -> Array:
    """`empty` where nothing was possible."""
    return np.where(possible > 0, earned / np.maximum(possible, 1), empty)


def add_up(arrays: Iterable[Array]) -> Array:
    return sum(arrays, np.zeros((1, 1), dtype=np.int16))
