"""From a snapshot to standings, explanations and odds."""

from scoring.base import Scoring
from scoring.compute import advancing, compute_standings, player_stats, winner, winners
from scoring.explanation import Explanation, Neighbour, PlayerRef, Section
from scoring.odds.chances import Chance, Odds, PlayerOdds
from scoring.odds.cut import cut_odds, divisions_with_odds, odds_available
from scoring.reasons import explain
from scoring.registry import SCORINGS, scoring_for
from scoring.standings import Column, Row, Standings, flat_rows
from scoring.stats import PlayerStats
from scoring.tiebreakers import TIEBREAKERS, Tiebreaker
from scoring.ties import Tie, open_tie

__all__ = [
    "SCORINGS",
    "TIEBREAKERS",
    "Chance",
    "Column",
    "Explanation",
    "Neighbour",
    "Odds",
    "PlayerOdds",
    "PlayerRef",
    "PlayerStats",
    "Row",
    "Scoring",
    "Section",
    "Standings",
    "Tie",
    "Tiebreaker",
    "advancing",
    "compute_standings",
    "cut_odds",
    "divisions_with_odds",
    "explain",
    "flat_rows",
    "odds_available",
    "open_tie",
    "player_stats",
    "scoring_for",
    "winner",
    "winners",
]
