"""Coordinates for the chart of a rating, which a template draws as SVG."""

import datetime
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.seasons import STARTING_RATING
from tournaments.models import Rating
from tournaments.regulars.queries.directory import game_label


class Point(NamedTuple):
    x: int
    y: int
    value: int


@dataclass(frozen=True)
class RatingChart:
    """A rating at the start and after each event. A long history is thinned, and keeps its extremes."""

    rating: Rating

    width, height = 360, 170
    MOST_POINTS = 60
    _LEFT, _RIGHT, _TOP, _BOTTOM = 26, 334, 24, 130

    @property
    def game(self) -> str:
        return game_label(self.rating.game, self.rating.person.store_id)

    @property
    def first_day(self) -> datetime.date:
        return datetime.date.fromisoformat(self.rating.history[0][0])

    @property
    def last_day(self) -> datetime.date:
        return datetime.date.fromisoformat(self.rating.history[-1][0])

    @cached_property
    def points(self) -> list[Point]:
        values = [STARTING_RATING, *(value for _, value in self.rating.history)]
        low, high, last = min(values), max(values), len(values) - 1
        every = last // (self.MOST_POINTS - 3) + 1
        kept = {*range(0, last, every), last, values.index(low), values.index(high)}

        def share(value: float) -> float:
            return (value - low) / (high - low) if high > low else 0.5

        return [
            Point(
                x=round(self._LEFT + (self._RIGHT - self._LEFT) * number / last),
                y=round(self._BOTTOM - (self._BOTTOM - self._TOP) * share(values[number])),
                value=round(values[number]),
            )
            for number in sorted(kept)
        ]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def highest(self) -> Point:
        return max(self.points, key=lambda point: point.value)

    @property
    def lowest(self) -> Point:
        return min(self.points, key=lambda point: point.value)
