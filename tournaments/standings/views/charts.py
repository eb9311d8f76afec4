"""Coordinates for the charts that templates draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    round: int
    value: str
    labelled: bool


@dataclass(frozen=True)
class StackChart:
    """A wager stack at the start and after each round."""

    stacks: Sequence[float]

    width, height = 360, 170
    _LEFT, _RIGHT, _TOP, _BOTTOM = 26, 334, 24, 136
    _MOST_LABELS = 8

    @property
    def points(self) -> list[Point]:
        low, high = min(self.stacks), max(self.stacks)
        last = len(self.stacks) - 1
        every = last // self._MOST_LABELS + 1
        return [
            Point(
                x=round(self._LEFT + (self._RIGHT - self._LEFT) * number / last),
                y=round(
                    self._BOTTOM
                    - (self._BOTTOM - self._TOP) * ((stack - low) / (high - low) if high > low else 0.5)
                ),
                round=number,
                value=f"{stack:.0f}",
                labelled=(last - number) % every == 0,
            )
            for number, stack in enumerate(self.stacks)
        ]
