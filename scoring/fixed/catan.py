"""Catan: a point for a win, and then victory points and places."""

from dataclasses import replace

from rulebook.messages import gettext_noop
from rulebook.rulesets.catan import Catan
from scoring.fixed.points import FixedPoints, point_params, tiebreak_params
from scoring.tiebreakers.settings import POD_FLOOR


class ByWins(FixedPoints):
    name = Catan.default_scoring
    label = gettext_noop("Points for wins")
    pod_sizes = Catan.pod_sizes
    rulesets = (Catan.name,)
    caps_games = True
    tiebreak_order = ("vp", "vp_share", "second_places", "third_places")
    params = (
        *(replace(param, default=int(param.name == "win_points")) for param in point_params(win=1)),
        *tiebreak_params(pod_sizes, POD_FLOOR),
    )
