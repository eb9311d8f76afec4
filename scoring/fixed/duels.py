"""Match points, by default with the three percentages of the Magic Tournament Rules."""

from dataclasses import replace

from rulebook.messages import gettext_noop
from scoring.fixed.points import FixedPoints, point_params, tiebreak_params
from scoring.tiebreakers import percentages
from scoring.tiebreakers.settings import FLOOR

OMW, GW, OGW = percentages.OMW.column, percentages.GW.column, percentages.OGW.column


class Duels(FixedPoints):
    name = "Scoring1v1"
    label = gettext_noop("Match points")
    pod_sizes = (2,)
    tiebreak_order = (OMW.key, GW.key, OGW.key)
    params = (*point_params(win=3), *tiebreak_params(pod_sizes, replace(FLOOR, omit_default=False)))
