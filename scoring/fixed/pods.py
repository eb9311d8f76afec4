"""Fixed points for pods, by default with EDH_matchmaker's tiebreakers."""

from collections.abc import Sequence

from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values
from scoring.fixed.pod_tiebreakers import OPPONENT_WIN_RATE, USUAL_COLUMNS
from scoring.fixed.points import FixedPoints, point_params, tiebreak_params
from scoring.tiebreakers.settings import POD_FLOOR


class Pods(FixedPoints):
    name = "ScoringDefault"
    label = gettext_noop("Fixed points")
    pod_sizes = (3, 4, 5, 6)
    caps_games = True
    tiebreak_order = tuple(column.key for column in USUAL_COLUMNS)
    params = (
        *point_params(win=7),
        Param(
            "tiebreakers",
            Kind.CHOICE,
            "default",
            gettext_noop("Tiebreakers"),
            choices={
                "default": gettext_noop("Games played, opponent point rate, players beaten, average seat"),
                OPPONENT_WIN_RATE.key: gettext_noop("TopDeck-style opponent win rate first"),
            },
        ),
        *tiebreak_params(pod_sizes, POD_FLOOR),
    )

    def own_order(self, params: Values) -> Sequence[str]:
        first = [OPPONENT_WIN_RATE.key] if params["tiebreakers"] == OPPONENT_WIN_RATE.key else []
        return (*first, *self.tiebreak_order)
