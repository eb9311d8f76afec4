"""From finished events to a season's table and to ratings."""

from scoring.seasons.points import shown
from scoring.seasons.presets import DEFAULT_SEASON_PRESET, SEASON_PRESETS, SeasonPreset
from scoring.seasons.ratings import STARTING_RATING, Rating, rate
from scoring.seasons.reading import results_of
from scoring.seasons.results import EventResults, Match, Placement
from scoring.seasons.rows import EventScore, Part, SeasonRow
from scoring.seasons.rules import SEASON_PARAMS, Achievement, Adjustment, season_param, season_rules
from scoring.seasons.table import season_table, why_ahead

__all__ = [
    "DEFAULT_SEASON_PRESET",
    "SEASON_PARAMS",
    "SEASON_PRESETS",
    "STARTING_RATING",
    "Achievement",
    "Adjustment",
    "EventResults",
    "EventScore",
    "Match",
    "Part",
    "Placement",
    "Rating",
    "SeasonPreset",
    "SeasonRow",
    "rate",
    "results_of",
    "season_param",
    "season_rules",
    "season_table",
    "shown",
    "why_ahead",
]
