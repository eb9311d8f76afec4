"""The points, which all fixed-points scorings count alike."""

from collections.abc import Iterable

from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.base import Scoring
from scoring.standings import Column
from scoring.swiss import Entry

MAX_POINTS = 1_000_000
POINTS_PARAM = {
    Outcome.WIN: "win_points",
    Outcome.DRAW: "draw_points",
    Outcome.BYE: "bye_points",
    Outcome.LOSS: "loss_points",
}


def point_params(win: int) -> tuple[Param, ...]:
    declared = (
        (Outcome.WIN, win, gettext_noop("Points for a win"), ""),
        (Outcome.DRAW, 1, gettext_noop("Points for a draw"), ""),
        (Outcome.BYE, win, gettext_noop("Points for a bye"), ""),
        (
            Outcome.LOSS,
            0,
            gettext_noop("Points for a loss"),
            gettext_noop("For a round played and lost. A game loss or a missed round scores nothing."),
        ),
    )
    return tuple(
        Param(POINTS_PARAM[outcome], Kind.INTEGER, default, label, help_, minimum=0, maximum=MAX_POINTS)
        for outcome, default, label, help_ in declared
    )


def points_for(entries: Iterable[Entry], params: Values) -> int:
    return sum(params[POINTS_PARAM[entry.outcome]] for entry in entries if not entry.forfeited)


class FixedPoints(Scoring):
    points_column = Column("points", gettext_noop("Pts"), gettext_noop("Points"))

    def round_worth(self, params: Values) -> float:
        worth: int = params["win_points"]
        return worth
