"""Podium's extension tags, for what a match is beyond its games."""

from enum import StrEnum

PREFIX = "Podium_"
KIND = "Podium_Kind"
STAGE = "Podium_Stage"  # In the playoff: how many players were left.
THIRD_PLACE = "Podium_ThirdPlace"  # On the match for it.
TABLE = "Podium_Table"
GAMES_TO_WIN = "Podium_GamesToWin"
STATUSES = ("Podium_Player1Status", "Podium_Player2Status")  # Only for a player who is disqualified.
RECORDER = "Podium"  # The `Recorder` of a game that has a result and no moves.


class Kind(StrEnum):
    INTENTIONAL_DRAW = "intentional draw"
    WALKOVER = "walkover"
    MATCH_RESULT = "match result"  # The one game stands for a match whose games nobody noted.
