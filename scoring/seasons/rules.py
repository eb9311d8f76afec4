"""What a season awards points for."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve

MAX_POINTS = 1_000_000
MAX_EVENTS = 10_000


@dataclass(frozen=True, slots=True)
class Achievement:
    key: str
    name: str
    points: Decimal  # Negative for what the league discourages.


@dataclass(frozen=True, slots=True)
class Adjustment:
    person: str
    points: Decimal
    reason: str


def _points(name: str, label: str, help_: str = "") -> Param:
    return Param(name, Kind.NUMBER, 0, label, help_, minimum=0, maximum=MAX_POINTS)


def _count(name: str, label: str, help_: str, most: int) -> Param:
    return Param(name, Kind.INTEGER, 0, label, help_, minimum=0, maximum=most)


SEASON_PARAMS: tuple[Param, ...] = (
    Param(
        "place_points",
        Kind.NUMBER,
        [],
        gettext_noop("Points by place"),
        gettext_noop("For first, second and so on in an event's final standings, such as 10, 6, 4."),
        minimum=0,
        maximum=MAX_POINTS,
        many=True,
    ),
    Param(
        "match_points_factor",
        Kind.NUMBER,
        1,
        gettext_noop("Factor for an event's own points"),
        gettext_noop("1 counts the points in the event's standings as they are, and 0 leaves them out."),
        minimum=0,
        maximum=MAX_POINTS,
    ),
    _points(
        "attendance_points",
        gettext_noop("Points for attending"),
        gettext_noop("For playing at least one round of an event."),
    ),
    _count(
        "best",
        gettext_noop("Best scores that count"),
        gettext_noop("How many of a person's events add to their total. 0 counts them all."),
        MAX_EVENTS,
    ),
    _count(
        "minimum_events",
        gettext_noop("Events needed to qualify"),
        gettext_noop("People with fewer are listed, but do not qualify."),
        MAX_EVENTS,
    ),
    Param(
        "place_attendance",
        Kind.INTEGER,
        [],
        gettext_noop("Players needed for each place"),
        gettext_noop("With 0, 4, 8, second place scores only with 4 players or more, and third with 8."),
        minimum=0,
        maximum=MAX_PLAYERS,
        many=True,
    ),
    Param(
        "share_level_places",
        Kind.BOOLEAN,
        False,
        gettext_noop("Level players share their places' points"),
        gettext_noop("For players whom no tiebreaker separates. Otherwise the standings' order decides."),
    ),
    _points("match_played_points", gettext_noop("Points for each match played")),
    _points(
        "match_won_points",
        gettext_noop("Points for each match won"),
        gettext_noop("A bye counts as a match played and won."),
    ),
    _points("match_drawn_points", gettext_noop("Points for each match drawn")),
    _count(
        "matches_counted",
        gettext_noop("Matches that count in an event"),
        gettext_noop("Only this many of a person's first matches score as played, won or drawn. 0 is all."),
        MAX_ROUNDS,
    ),
    _points(
        "perfect_attendance_points",
        gettext_noop("Bonus for perfect attendance"),
        gettext_noop("For playing in every event of the season so far."),
    ),
)

_BY_NAME = {param.name: param for param in SEASON_PARAMS}


def season_param(name: str) -> Param:
    if name not in _BY_NAME:
        raise RuleError(
            "unknown_setting",
            gettext_noop("A season has no setting “%(name)s”. It has: %(names)s."),
            name=str(name)[:40],
            names=", ".join(_BY_NAME),
        )
    return _BY_NAME[name]


def season_rules(values: Values) -> dict[str, Any]:
    """Every setting of a season, checked, with its default where `values` has none."""
    for name in values:
        season_param(name)
    return resolve(SEASON_PARAMS, values)
