"""The columns of ScoringDefault's tiebreakers, under their released names."""

from scoring.tiebreakers import pods

OPPONENT_WIN_RATE = pods.OPPONENT_WIN_RATE.column
GAMES = pods.GAMES.column
OPPONENT_POINT_RATE = pods.OPPONENT_POINT_RATE.column
BEATEN = pods.BEATEN.column
AVERAGE_SEAT = pods.AVERAGE_SEAT.column
USUAL_COLUMNS = (GAMES, OPPONENT_POINT_RATE, BEATEN, AVERAGE_SEAT)
