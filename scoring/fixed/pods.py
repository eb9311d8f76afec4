"""Fixed points for pods, with EDH_matchmaker's tiebreakers or a TopDeck-style one ahead of them."""

from collections.abc import Iterator, Sequence

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from scoring.arithmetic import Arithmetic
from scoring.explanation import Section
from scoring.fixed.pod_tiebreakers import (
    OPPONENT_WIN_RATE,
    OPPONENTS_IN_BYE,
    USUAL_COLUMNS,
    WIN_RATE_FLOOR,
    usual_sections,
    win_rate_section,
)
from scoring.fixed.points import FixedPoints, own_rounds, point_params
from scoring.sheets import Array, Sheet, add_up
from scoring.standings import Column, Row
from scoring.stats import PodFigures
from scoring.swiss import Swiss


def _uses_win_rate(params: Values) -> bool:
    return bool(params["tiebreakers"] == OPPONENT_WIN_RATE.key)


def _opponent_win_rates(figures: PodFigures, points: Array, win_points: int) -> Array:
    rates = figures.arithmetic.rates(points, win_points * own_rounds(figures.sheets), WIN_RATE_FLOOR)
    stand_ins = OPPONENTS_IN_BYE * add_up(sheet.byes for sheet in figures.sheets)

    def add(values: Array) -> Array:
        total: Array = figures.met.total(values) + stand_ins * values[-1]  # The nobody's rate is the floor.
        return total

    return figures.arithmetic.mean(rates, add, figures.met.count + stand_ins, WIN_RATE_FLOOR)


class Pods(FixedPoints):
    name = "ScoringDefault"
    label = gettext_noop("Fixed points")
    pod_sizes = (3, 4, 5, 6)
    caps_games = True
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
    )

    def columns(self, params: Values) -> tuple[Column, ...]:
        return (OPPONENT_WIN_RATE, *USUAL_COLUMNS) if _uses_win_rate(params) else USUAL_COLUMNS

    def notes(self, params: Values) -> tuple[Message, ...]:
        template = gettext_noop(
            "Opponent win rate is TopDeck-style: each opponent counts as at least 0.2, "
            "and a bye as three opponents at 0.2."
        )
        return (Message(template),) if _uses_win_rate(params) else ()

    def tiebreakers(
        self, swiss: Swiss, sheets: Sequence[Sheet], points: Array, arithmetic: Arithmetic
    ) -> Iterator[Array]:
        figures, win_points = PodFigures(sheets, arithmetic, swiss.by_own_games), swiss.params["win_points"]
        if _uses_win_rate(swiss.params):
            yield _opponent_win_rates(figures, points, win_points)
        yield figures.games
        yield figures.opponent_point_rates(figures.point_rates(points, win_points))
        yield figures.beaten()
        yield figures.average_seats(swiss.config)

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        yield self.points_section(swiss, row)
        if _uses_win_rate(swiss.params):
            yield win_rate_section(swiss, row)
        yield from usual_sections(swiss, row)
