"""Starting points for a new season. A preset only fills in settings and achievements; all stay editable."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rulebook.messages import gettext_noop
from rulebook.params import Values
from rulebook.registry import Registry
from scoring.seasons.rules import Achievement, season_rules


@dataclass(frozen=True, slots=True)
class SeasonPreset:
    name: str
    label: str
    summary: str
    rules: Values
    achievements: tuple[Achievement, ...] = ()


def _league(**values: object) -> dict[str, Any]:
    """Rules that score an event afresh, whatever its own points."""
    return season_rules({"match_points_factor": 0, **values})


# The places in each of Pokémon's bands, and the players that an event needs for the band to score.
_POKEMON_BANDS = ((1, 0), (1, 4), (2, 8), (4, 17), (8, 33), (16, 65), (32, 129))


def _championship_points(*points_by_band: int) -> dict[str, Any]:
    places = [
        (points, needed)
        for points, (size, needed) in zip(points_by_band, _POKEMON_BANDS, strict=False)
        for _ in range(size)
    ]
    return _league(
        place_points=[points for points, _ in places],
        place_attendance=[needed for _, needed in places],
        best=4,
    )


_SECOND = gettext_noop("Second in the pod")
_ELIMINATION = Achievement("elimination", gettext_noop("Eliminated a player"), Decimal(1))
_FIRST_BLOOD = Achievement("first-blood", gettext_noop("Dealt the first combat damage"), Decimal(1))
_RESCUE = Achievement("rescue", gettext_noop("Saved another player"), Decimal(2))
_EARLY_WIN = Achievement("early-win", gettext_noop("Won too early"), Decimal(-2))

DEFAULT_SEASON_PRESET = "match-points"

SEASON_PRESETS = Registry(
    SeasonPreset(
        DEFAULT_SEASON_PRESET,
        gettext_noop("Match points"),
        gettext_noop("Adds up the points from every event's standings."),
        season_rules({}),
    ),
    SeasonPreset(
        "pod-places",
        gettext_noop("Places in the pod"),
        gettext_noop(
            "A win is 6 points and a draw 3, in up to four matches. Players claim second and third. "
            "For events that score by place, choose “Match points”."
        ),
        _league(match_won_points=6, match_drawn_points=3, matches_counted=4),
        (
            Achievement("second", _SECOND, Decimal(4)),
            Achievement("third", gettext_noop("Third in the pod"), Decimal(2)),
            Achievement("shared-second", gettext_noop("Shared second and third"), Decimal(3)),
            Achievement("shared-by-three", gettext_noop("Shared second to fourth"), Decimal(2)),
            Achievement("shared-third", gettext_noop("Shared third and fourth"), Decimal(1)),
        ),
    ),
    SeasonPreset(
        "eliminations",
        gettext_noop("Eliminations"),
        gettext_noop(
            "A win is 2 points. Attending, a draw and each elimination are 1. An early win costs 2."
        ),
        _league(attendance_points=1, match_won_points=2, match_drawn_points=1),
        (_ELIMINATION, _EARLY_WIN),
    ),
    SeasonPreset(
        "participation",
        gettext_noop("Taking part"),
        gettext_noop("Playing is 1 point and winning 2 more, in up to two matches. Never missing adds 2."),
        _league(match_played_points=1, match_won_points=2, matches_counted=2, perfect_attendance_points=2),
        (Achievement("second", _SECOND, Decimal(1)), _FIRST_BLOOD, _RESCUE),
    ),
    SeasonPreset(
        "achievements",
        gettext_noop("Achievements only"),
        gettext_noop("Every point comes from a list of achievements, some of them negative. Edit the list."),
        _league(),
        (
            Achievement("win", gettext_noop("Won the pod"), Decimal(3)),
            _ELIMINATION,
            _FIRST_BLOOD,
            _RESCUE,
            Achievement("weekly", gettext_noop("Met this week's challenge"), Decimal(2)),
            _EARLY_WIN,
            Achievement("endless-combo", gettext_noop("Used an infinite combo"), Decimal(-2)),
        ),
    ),
    SeasonPreset(
        "pokemon-challenge",
        gettext_noop("Pokémon League Challenge"),
        gettext_noop("Championship Points from 15 down, by place and attendance. The best four count."),
        _championship_points(15, 12, 10, 8, 6, 4),
    ),
    SeasonPreset(
        "pokemon-cup",
        gettext_noop("Pokémon League Cup"),
        gettext_noop("Championship Points from 50 down, by place and attendance. The best four count."),
        _championship_points(50, 40, 32, 25, 20, 16, 13),
    ),
)
