"""A season's table as data: what the maths produces, and what the database stores."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from typing import Any

from rulebook.messages import Message, gettext_noop
from scoring.seasons.points import in_full


class Source(Enum):
    """What points can be for. Stored rows hold the name, which is much shorter than the text."""

    PLACE = gettext_noop("Place %(place)s")
    SHARED = gettext_noop("Places %(first)s to %(last)s, shared")
    TOO_FEW = gettext_noop("Place %(place)s needs %(needed)s players, and the event had %(players)s")
    POINTS = gettext_noop("The event's points")
    SCALED = gettext_noop("The event's points: %(points)s × %(factor)s")
    ATTENDED = gettext_noop("Attending")
    PLAYED = gettext_noop("Matches played: %(count)s")
    WON = gettext_noop("Matches won: %(count)s")
    DRAWN = gettext_noop("Matches drawn: %(count)s")
    OVER_CAP = gettext_noop("Matches after the first %(limit)s: %(count)s")
    ACHIEVED = gettext_noop("%(name)s × %(count)s")
    PERFECT = gettext_noop("Perfect attendance")
    ADJUSTED = gettext_noop("Adjustment: %(reason)s")

    def part(self, worth: Decimal, /, **params: object) -> "Part":
        return Part(Message(self.value, params), worth)


_NAMES = {source.value: source.name for source in Source}
_TEMPLATES = {source.name: source.value for source in Source}


@dataclass(frozen=True, slots=True)
class Part:
    """Some points, and what they are for."""

    message: Message
    points: Decimal

    def to_json(self) -> list[Any]:
        template = self.message.template
        return [_NAMES.get(template, template), in_full(self.points), dict(self.message.params)]

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> "Part":
        name, points, params = data
        return cls(Message(_TEMPLATES.get(name, name), params), Decimal(points))


@dataclass(frozen=True, slots=True)
class EventScore:
    event: str  # Its key.
    place: int
    score: Decimal  # The sum of the parts, times the weight.
    counted: bool  # It is among the person's best.
    weight: Decimal
    parts: tuple[Part, ...]

    def to_json(self) -> list[Any]:
        parts = [part.to_json() for part in self.parts]
        return [self.event, self.place, in_full(self.score), self.counted, in_full(self.weight), parts]

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> "EventScore":
        event, place, score, counted, weight, parts = data
        return cls(event, place, Decimal(score), counted, Decimal(weight), tuple(map(Part.from_json, parts)))


@dataclass(frozen=True, slots=True)
class SeasonRow:
    person: str
    rank: int
    level: bool  # Someone else has the same rank.
    qualified: bool
    total: Decimal  # The counted scores and the extras.
    events: int
    events_won: int
    scores: tuple[EventScore, ...]  # In order of date.
    extras: tuple[Part, ...]  # Bonuses and adjustments.
    # The person's age division, if they have one, and `rank` and `level` among its people.
    division: str = ""
    division_rank: int = 0
    division_level: bool = False

    def in_division(self) -> "SeasonRow":
        """The row as its division's table has it."""
        return replace(self, rank=self.division_rank, level=self.division_level)

    def to_json(self) -> dict[str, Any]:
        own = ("division", "division_rank", "division_level") if self.division else ()
        return {
            **{name: getattr(self, name) for name in own},
            "person": self.person,
            "rank": self.rank,
            "level": self.level,
            "qualified": self.qualified,
            "total": in_full(self.total),
            "events": self.events,
            "events_won": self.events_won,
            "scores": [score.to_json() for score in self.scores],
            "extras": [part.to_json() for part in self.extras],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], events: Container[str] | None = None) -> "SeasonRow":
        """Read a row. With `events`, only the scores under those keys: a row can have hundreds."""
        scores = [score for score in data["scores"] if events is None or score[0] in events]
        read = {
            "total": Decimal(data["total"]),
            "scores": tuple(map(EventScore.from_json, scores)),
            "extras": tuple(map(Part.from_json, data["extras"])),
        }
        values: dict[str, Any] = {**data, **read}
        return cls(**values)
