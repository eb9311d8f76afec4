"""The shapes that many tiebreakers have: a mean over the opponents, of a rate or of another tiebreaker."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from scoring.arithmetic import ZERO, ratio
from scoring.explanation import OPPONENT, ROUND, Cell, PlayerRef, Section, result_of, section
from scoring.sheets import Array
from scoring.standings import Column, Row
from scoring.tiebreakers.base import Figures, Tiebreaker

NOT_COUNTED = Message(gettext_noop("Not counted"))


class Share(NamedTuple):
    """A rate for each player, before any floor or cap."""

    earned: Array
    possible: Array

    def own_rates(self, figures: Figures) -> Array:
        floor, cap, _ = figures.limits
        return figures.arithmetic.rates(self.earned, self.possible, floor, cap)

    def rates_as_opponents(self, figures: Figures) -> Array:
        rates, (floor, _, dropped_cap) = self.own_rates(figures), figures.limits
        if dropped_cap is None or not figures.has_left.any():
            return rates
        gone = figures.has_left[:, 0]
        rates[gone] = figures.arithmetic.rates(self.earned[gone], self.possible[gone], floor, dropped_cap)
        return rates

    def used(self, figures: Figures, column: Column, uid: str, *, as_opponent: bool) -> tuple[Cell, Cell]:
        """The value used, and a note if a limit changed it."""
        rate = ratio(figures.at(self.earned, uid), figures.at(self.possible, uid))
        floor, cap, dropped_cap = figures.limits
        has_left = as_opponent and dropped_cap is not None and figures.at(figures.has_left, uid)
        if has_left and dropped_cap is not None and rate > dropped_cap:
            value, note = dropped_cap, gettext_noop("Lowered from %(rate)s, because they left")
        elif cap is not None and rate > cap:
            value, note = cap, gettext_noop("Lowered to the cap from %(rate)s")
        elif rate < floor:
            value, note = floor, gettext_noop("Raised to the floor from %(rate)s")
        else:
            return column.format(rate), ""
        return column.format(value), Message(note, {"rate": column.format(rate)})


def opponents_mean(figures: Figures, values: Array, empty: Fraction = ZERO) -> Array:
    return figures.arithmetic.mean(values, figures.met.total, figures.met.count, empty)


def opponent_lines(
    figures: Figures, uid: str, cells: Callable[[str], tuple[Cell, ...]], width: int
) -> Iterator[tuple[Cell, ...]]:
    """A line for each opponent, with the round and their `width` cells, and one for each round with none."""
    for entry in figures.entries(uid):
        opponents = entry.opponents(uid)
        if not opponents:
            yield str(entry.number), result_of(entry), *[""] * (width - 1), NOT_COUNTED
        for other in opponents:
            yield str(entry.number), PlayerRef(other), *cells(other)


@dataclass(eq=False)
class OpponentsMean(Tiebreaker):
    """The mean, over each match, of the opponent's value in another tiebreaker."""

    column: Column
    description: str
    source: Tiebreaker
    summary: str
    has_floor: bool = False  # Whether the floor, and not 0, is the value with no opponents.

    def __post_init__(self) -> None:
        self.pod_sizes, self.settings = self.source.pod_sizes, self.source.settings
        self.reads_round_numbers = self.source.reads_round_numbers
        self.reach = None if self.source.reach is None else self.source.reach + 1

    def values(self, figures: Figures) -> Array:
        return opponents_mean(figures, figures.of(self.source), self._with_no_opponents(figures))

    def values_of(self, figures: Figures, who: Array) -> Array:
        met, empty = figures.met, self._with_no_opponents(figures)
        theirs = figures.of(self.source)
        return figures.arithmetic.mean(theirs, lambda values: met.total(values) * who, met.count * who, empty)

    def _with_no_opponents(self, figures: Figures) -> Fraction:
        return figures.limits.floor if self.has_floor else ZERO

    def section(self, figures: Figures, row: Row) -> Section:
        theirs, values = self.source.column, figures.of(self.source)
        lines = opponent_lines(figures, row.uid, lambda uid: (theirs.format(figures.at(values, uid)),), 1)
        return section(self.column, row, Message(self.summary), (ROUND, OPPONENT, theirs.label), lines)

    def notes(self, params: Values) -> tuple[Message, ...]:
        return self.source.notes(params)
