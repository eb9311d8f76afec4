"""A round as arrays, so that numpy can score many versions of it at once.

The last axis of every array runs over the versions, and has length 1 where they all agree. After the
players comes one extra row, the nobody who fills empty seats; after the tables comes one empty table,
for everyone who is not seated.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebook.snapshot import Outcome, Pod, Round
from rulebook.tallies import places_at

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
    def of(cls, tables: Sequence[Sequence[str]], index: Mapping[str, int]) -> "Seating":
        nobody, sizes = len(index), list(map(len, tables))
        seats = np.full((len(tables) + 1, max([1, *sizes])), nobody)
        taken = np.arange(seats.shape[1]) < np.array([*sizes, 0])[:, None]
        seats[taken] = [index[uid] for table in tables for uid in table]
        return cls(np.ascontiguousarray(seats.T)[..., None], nobody)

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


class Mark:
    """A player's outcome, as arrays hold it."""

    NONE, WIN, DRAW, LOSS, BYE, FORFEIT = np.arange(6, dtype=np.int8)


MARKS = {Outcome.WIN: Mark.WIN, Outcome.DRAW: Mark.DRAW, Outcome.LOSS: Mark.LOSS, Outcome.BYE: Mark.BYE}


class SeatFigures(NamedTuple):
    """How each player finished at their table."""

    place: Array  # From 1. Where only the winner is known, the rest share second.
    sharing: Array  # How many have that place, the player included.
    score: Array
    has_score: Array  # 1 or 0.


@dataclass(frozen=True)
class Sheet:
    """One round, real or simulated. Its arrays have a row per player."""

    seating: Seating
    finished: Array  # Seated at a table that is decided.
    named: Array  # In its result, which after a double loss names nobody.
    listed_byes: Array
    forfeits: Array
    games: Callable[[], Array]  # Games won, drawn and played. Few scorings ask.
    particulars: Callable[[], Array]  # As `particulars_of` lists them.
    counted: Array | None = None  # Whose result counts for themselves, if not everyone's does.
    tallies: Callable[[], Array] = lambda: np.zeros((4, 1, 1), dtype=int)  # As `tallies_of` lists them.

    @staticmethod
    def of(round_: Round, index: Mapping[str, int], uncounted: Collection[str] = ()) -> "Sheet":
        seating = Seating.of([pod.players for pod in round_.pods], index)
        named = mask([uid for pod in round_.pods for uid in pod.result], index)

        def games() -> Array:
            won, drawn, played = [], [], []
            for pod in round_.pods:
                pod_games = games_of(pod)
                played.append(len(pod_games))
                for winners in pod_games:
                    if len(winners) == 1:
                        won.append(index[winners[0]])
                    else:
                        drawn += [index[uid] for uid in winners]
            counts = [np.bincount(np.array(rows, dtype=int), minlength=len(named)) for rows in (won, drawn)]
            return np.stack([*counts, seating.by_player(np.array([*played, 0])[:, None])[:, 0]])[..., None]

        def particulars() -> Array:
            facts = np.zeros((3, len(named), 1), dtype=int)
            for pod in round_.pods:
                if pod.points or any(game.timed for game in pod.games):
                    for seat, uid in enumerate(pod.players):
                        facts[:, index[uid], 0] = particulars_of(pod, seat)
            return facts

        tallies = partial(_round_tallies, round_, index)
        both_lost = [uid for pod in round_.pods if not pod.result and pod.double_loss for uid in pod.players]
        finished = seating.by_player(seating.total(named) > 0) | mask(both_lost, index)
        byes, forfeits = mask(round_.byes, index), mask(round_.game_losses, index)
        if not uncounted:
            return Sheet(seating, finished, named, byes, forfeits, games, particulars, None, tallies)
        counted = ~mask(uncounted, index)
        return Sheet(
            seating,
            finished & counted,
            named,
            byes & counted,
            forfeits & counted,
            games,
            particulars,
            counted,
            tallies,
        )

    @cached_property
    def tally(self) -> "SeatFigures":
        """Places and scores. All are 0 for anyone who has a match loss, or no result that counts."""
        return SeatFigures(*(self.tallies() * (self.finished & ~self.forfeits)))

    @cached_property
    def drawn_tables(self) -> Array:
        return self.seating.total(self.named) > 1

    @cached_property
    def won(self) -> Array:
        """Alone in their table's result, match loss or not."""
        won: Array = self.named & ~self.seating.by_player(self.drawn_tables)
        return won if self.counted is None else won & self.counted

    @cached_property
    def byes(self) -> Array:
        """Those that count: a match loss or a result comes first."""
        byes: Array = self.listed_byes & ~(self.finished | self.forfeits)
        return byes

    @cached_property
    def marks(self) -> Array:
        # A loss is one less for being named in the result, and one less again for being alone in it.
        named = self.named if self.counted is None else self.named & self.counted
        marks: Array = self.finished * Mark.LOSS + self.byes * Mark.BYE - named - self.won
        return np.where(self.forfeits, Mark.FORFEIT, marks) if self.forfeits.any() else marks


def games_of(pod: Pod) -> list[tuple[str, ...]]:
    """The winners of each game. A result that came without games is one game, and a double loss is none."""
    if not pod.result:
        return []
    return [game.winners for game in pod.games] or [pod.result]


def particulars_of(pod: Pod, seat: int) -> tuple[int, bool, int]:
    """A seat's timed wins, whether its points are stated apart from the games, and those points."""
    timed = sum(game.timed and game.winners == (pod.players[seat],) for game in pod.games)
    is_stated = bool(pod.points and pod.result)
    return timed, is_stated, pod.points[seat] if is_stated else 0


def tallies_of(pod: Pod, forfeits: Collection[str] = ()) -> list[tuple[int, int, int, bool]]:
    """By seat, the `SeatFigures` of a table that has a result."""
    places = list(places_at(pod.players, pod.result, pod.games, forfeits).values())
    scores = [[game.scores[uid] for game in pod.games if uid in game.scores] for uid in pod.players]
    return [(p, places.count(p), sum(own), bool(own)) for p, own in zip(places, scores, strict=True)]


def _round_tallies(round_: Round, index: Mapping[str, int]) -> Array:
    pods = [pod for pod in round_.pods if pod.result]
    facts = np.zeros((len(index) + 1, len(SeatFigures._fields)), dtype=int)
    if pods:
        seated = [index[uid] for pod in pods for uid in pod.players]
        facts[seated] = [seat for pod in pods for seat in tallies_of(pod, round_.forfeits)]
    return facts.T[..., None]


def mask(uids: Collection[str], index: Mapping[str, int]) -> Array:
    marked = np.zeros((len(index) + 1, 1), dtype=bool)
    if uids:
        marked.put([index[uid] for uid in uids], True)
    return marked


def add_up(arrays: Iterable[Array]) -> Array:
    return sum(arrays, np.zeros((1, 1), dtype=np.int16))


def own_rounds(sheets: Iterable[Sheet]) -> Array:
    return add_up(sheet.finished | sheet.byes | sheet.forfeits for sheet in sheets).astype(int)
