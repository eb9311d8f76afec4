"""A round robin's own tiebreakers, under their released names."""

from scoring.tiebreakers.matches import HEAD_TO_HEAD, KOYA, MATCHES_WON, SONNEBORN_BERGER

TIEBREAKERS = {each.name: each for each in (HEAD_TO_HEAD, MATCHES_WON, SONNEBORN_BERGER, KOYA)}
