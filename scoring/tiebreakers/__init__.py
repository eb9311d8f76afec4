"""The tiebreakers on offer. A new one is a `Tiebreaker` and an entry in `TIEBREAKERS`."""

from rulebook.registry import Registry
from scoring.tiebreakers import matches, percentages, places, pods, rounds, schedule, victory_points
from scoring.tiebreakers.base import Figures, Tiebreaker

__all__ = ["TIEBREAKERS", "Figures", "Tiebreaker"]

TIEBREAKERS: Registry[Tiebreaker] = Registry(
    percentages.OMW,
    percentages.GW,
    percentages.OGW,
    percentages.OOMW,
    percentages.OWP,
    percentages.OOWP,
    matches.HEAD_TO_HEAD,
    matches.HEAD_TO_HEAD_OF_TWO,
    matches.MATCHES_WON,
    schedule.BUCHHOLZ,
    matches.SONNEBORN_BERGER,
    matches.KOYA,
    schedule.SOS,
    schedule.ESOS,
    rounds.CTB,
    rounds.PML,
    rounds.OPML,
    rounds.OCTB,
    schedule.POOLED_OWP,
    schedule.POOLED_OOWP,
    rounds.LATE_LOSSES,
    rounds.ROUNDS_MISSED,
    pods.OPPONENT_WIN_RATE,
    pods.GAMES,
    pods.OPPONENT_POINT_RATE,
    pods.BEATEN,
    pods.AVERAGE_SEAT,
    places.FIRST_PLACES,
    places.SECOND_PLACES,
    places.THIRD_PLACES,
    places.TOTAL_SCORE,
    places.LOW_TOTAL_SCORE,
    victory_points.VP,
    victory_points.VP_SHARE,
)
