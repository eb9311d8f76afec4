"""From a snapshot to standings, explanations and odds."""

from scoring.base import Scoring
from scoring.compute import advancing, compute_standings, player_stats
from scoring.registry import SCORINGS, scoring_for
from scoring.standings import Column, Row, Standings, flat_rows
from scoring.stats import PlayerStats

__all__ = [
    "SCORINGS",
    "Column",
    "PlayerStats",
    "Row",
    "Scoring",
    "Standings",
    "advancing",
    "compute_standings",
    "flat_rows",
    "player_stats",
    "scoring_for",
]
