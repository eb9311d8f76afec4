"""The points, which all fixed-points scorings count alike."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.arithmetic import Arithmetic, Exact, Floats, ratio
from scoring.base import TABLE_OUTCOMES, Bounds, Progress, Scores, Scoring
from scoring.explanation import RESULT, ROUND, Cell, Section, result_of, section
from scoring.sheets import MARKS, Array, Mark, Sheet, add_up
from scoring.sheets import own_rounds as own_rounds
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss, is_waiting

MAX_POINTS = 1_000_000
POINTS = Column("points", gettext_noop("Pts"), gettext_noop("Points"))
POINTS_PARAM = {
    Outcome.WIN: "win_points",
    Outcome.DRAW: "draw_points",
    Outcome.LOSS: "loss_points",
    Outcome.BYE: "bye_points",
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
            gettext_noop("For a round played and lost. A forfeit or a missed round scores nothing."),
        ),
    )
    return tuple(
        Param(POINTS_PARAM[outcome], Kind.INTEGER, default, label, help_, minimum=0, maximum=MAX_POINTS)
        for outcome, default, label, help_ in declared
    )


def points_for(entries: Iterable[Entry], params: Values) -> int:
    return sum(params[POINTS_PARAM[entry.outcome]] for entry in entries if not entry.forfeited)


def win_rate(entries: Sequence[Entry], params: Values) -> Fraction:
    """The share of the points on offer in the player's own rounds, before any floor."""
    return ratio(points_for(entries, params), params["win_points"] * len(entries))


def floored(column: Column, rate: Fraction, floor: Fraction) -> tuple[Cell, Cell]:
    """The value used, and a note if the floor raised it."""
    if rate >= floor:
        return column.format(rate), ""
    note = Message(gettext_noop("Raised to the floor from %(rate)s"), {"rate": column.format(rate)})
    return column.format(floor), note


def adjustment_lines(swiss: Swiss, uid: str) -> list[tuple[Cell, ...]]:
    """For the explanation of a player's points: one line, or none."""
    if uid not in swiss.adjustments:
        return []
    label = Message(gettext_noop("Adjustment"))
    if reason := swiss.adjustment_reasons.get(uid):
        label = Message(gettext_noop("Adjustment: %(reason)s"), {"reason": reason})
    return [("", label, f"{swiss.adjustments[uid]:+}")]


class FixedPoints(Scoring):
    points_column = POINTS
    takes_adjustments = True

    @abstractmethod
    def tiebreakers(
        self, swiss: Swiss, sheets: Sequence[Sheet], points: Array, arithmetic: Arithmetic
    ) -> Iterator[Array]:
        """One for each of `columns`."""

    def notes(self, params: Values) -> tuple[Message, ...]:
        return ()

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        points, *tiebreakers = map(swiss.listed, self._figures(swiss, swiss.sheets, Exact()))
        keys = [column.key for column in self.columns(swiss.params)]
        return Scores(points, dict(zip(keys, tiebreakers, strict=True)), self.notes(swiss.params))

    def simulate(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Iterator[Array]:
        return self._figures(swiss, sheets, Floats())

    def _figures(self, swiss: Swiss, sheets: Sequence[Sheet], arithmetic: Arithmetic) -> Iterator[Array]:
        earned = self.points(swiss, sheets)
        points = earned + swiss.adjustment_column if swiss.adjustments else earned
        yield points
        yield from self.tiebreakers(swiss, sheets, points if self.adjusts_tiebreakers else earned, arithmetic)

    def points(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Array:
        """Those that the rounds give, before any adjustment."""
        worth = np.zeros(Mark.FORFEIT + 1, dtype=np.int32)
        for outcome, name in POINTS_PARAM.items():
            worth[MARKS[outcome]] = swiss.params[name]
        return add_up(worth.take(sheet.marks) for sheet in sheets)

    def earned(self, swiss: Swiss, uid: str, entries: Iterable[Entry]) -> int:
        """One player's points with their adjustment, counting only these rounds."""
        return swiss.adjustments.get(uid, 0) + points_for(entries, swiss.params)

    def gains(self, swiss: Swiss) -> Mapping[Outcome, Sequence[int]]:
        """The points that a round with each outcome can bring."""
        return {outcome: [swiss.params[name]] for outcome, name in POINTS_PARAM.items()}

    def round_worth(self, params: Values) -> float:
        worth: int = params["win_points"]
        return worth

    def points_section(self, swiss: Swiss, row: Row) -> Section:
        summary = Message(
            gettext_noop(
                "A win is worth %(win_points)s, a draw %(draw_points)s, a loss %(loss_points)s "
                "and a bye %(bye_points)s."
            ),
            {name: swiss.params[name] for name in POINTS_PARAM.values()},
        )
        lines: list[tuple[Cell, ...]] = [
            (str(entry.number), result_of(entry), str(points_for([entry], swiss.params)))
            for entry in swiss.entries(row.uid)
        ]
        lines += adjustment_lines(swiss, row.uid)
        return section(POINTS, row, summary, (ROUND, RESULT, POINTS.title), lines)

    def bounds(self, swiss: Swiss, number: int, unpaired: int) -> Bounds | None:
        worth = self.gains(swiss)
        at_table = [points for outcome in TABLE_OUTCOMES for points in worth[outcome]]
        anything: Sequence[int] = [*at_table, *worth[Outcome.BYE]]
        coming = {len(swiss.rounds) + later: anything for later in range(1, unpaired + 1)}
        bounds = {}
        for uid in swiss.uids:
            pending = {round_.number for round_ in swiss.rounds if is_waiting(round_, uid)}
            # A bye gives way to the result of a table where the player also sits.
            settled = self.earned(swiss, uid, (e for e in swiss.entries(uid) if e.number not in pending))
            gains = dict.fromkeys(pending, at_table) | coming
            cases = {Outcome.PENDING: gains} | {
                outcome: gains | {number: worth[outcome]} if number in gains else gains
                for outcome in TABLE_OUTCOMES
            }
            bounds[uid] = {
                outcome: (settled + sum(map(min, case.values())), settled + sum(map(max, case.values())))
                for outcome, case in cases.items()
            }
        return bounds
