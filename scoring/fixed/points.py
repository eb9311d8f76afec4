"""The points, which all fixed-points scorings count alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.arithmetic import Arithmetic, Exact, Floats
from scoring.base import TABLE_OUTCOMES, Bounds, Progress, Scores, Scoring
from scoring.explanation import POINTS_TITLE, RESULT, ROUND, Cell, Section, result_of, section
from scoring.sheets import MARKS, Array, Mark, Sheet, add_up
from scoring.sheets import own_rounds as own_rounds
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss, is_waiting
from scoring.tiebreakers import TIEBREAKERS, Figures, Tiebreaker
from scoring.tiebreakers.settings import FLOOR, chosen_order, setting_notes, settings_for

MAX_POINTS = 1_000_000
POINTS = Column("points", gettext_noop("Pts"), POINTS_TITLE)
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


def tiebreak_params(pod_sizes: Iterable[int], floor: Param = FLOOR) -> tuple[Param, ...]:
    """The settings of the tiebreakers, with a choice of those that suit all of these tables."""
    sizes = set(pod_sizes)
    return settings_for((each.column for each in TIEBREAKERS.values() if sizes <= {*each.pod_sizes}), floor)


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
    tiebreak_order: tuple[str, ...] = ()  # The keys of its own tiebreakers.

    def own_order(self, params: Values) -> Sequence[str]:
        """The keys that apply where the event has chosen none."""
        return self.tiebreak_order

    def chain(self, params: Values) -> tuple[Tiebreaker, ...]:
        """The tiebreakers, in the order they apply."""
        chosen = chosen_order(params)
        return tuple(TIEBREAKERS[key] for key in (self.own_order(params) if chosen is None else chosen))

    def columns(self, params: Values) -> tuple[Column, ...]:
        return tuple(each.column for each in self.chain(params))

    def own_columns(self, params: Values) -> tuple[Column, ...]:
        return tuple(each.column for each in self.chain(params) if each.suits_round_robin)

    def tiebreakers(
        self, swiss: Swiss, sheets: Sequence[Sheet], points: Array, arithmetic: Arithmetic
    ) -> Iterator[Array]:
        """One for each of `columns`."""
        figures = Figures(self, swiss, sheets, arithmetic, self.chain(swiss.params), points)
        return map(figures.of, figures.chain)

    def notes(self, params: Values) -> tuple[Message, ...]:
        notes = [note for each in self.chain(params) for note in each.notes(params)]
        read = (name for each in self.chain(params) for name in each.settings)
        return *{note.template: note for note in notes}.values(), *setting_notes(params, read)

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        yield self.points_section(swiss, row)
        chain = self.chain(swiss.params)
        reaches = [each.reach for each in chain if each.reach is not None]
        if len(reaches) == len(chain):  # A page waits for this, so a large field must not slow it.
            swiss = swiss.around(row.uid, max(reaches, default=0))
        figures = Figures(self, swiss, swiss.sheets, Exact(), chain)
        yield from (figures.section(each, row) for each in figures.chain)

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        points, *tiebreakers = map(swiss.listed, self._figures(swiss, swiss.sheets, Exact()))
        keys = [column.key for column in self.columns(swiss.params)]
        return Scores(points, dict(zip(keys, tiebreakers, strict=True)), self.notes(swiss.params))

    def simulate(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Iterator[Array]:
        return self._figures(swiss, sheets, Floats())

    def _figures(self, swiss: Swiss, sheets: Sequence[Sheet], arithmetic: Arithmetic) -> Iterator[Array]:
        earned = self.points_in(swiss, sheets, arithmetic)
        points = earned + swiss.adjustment_column if swiss.adjustments else earned
        yield points
        yield from self.tiebreakers(swiss, sheets, points if self.adjusts_tiebreakers else earned, arithmetic)

    def points(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Array:
        worth = np.zeros(Mark.FORFEIT + 1, dtype=np.int32)
        for outcome, name in POINTS_PARAM.items():
            worth[MARKS[outcome]] = swiss.params[name]
        return add_up(worth.take(sheet.marks) for sheet in sheets)

    def earned(self, swiss: Swiss, uid: str, entries: Iterable[Entry]) -> float:
        """One player's points with their adjustment, counting only these rounds."""
        return swiss.adjustments.get(uid, 0) + points_for(entries, swiss.params)

    def gains(self, swiss: Swiss) -> Mapping[Outcome, Sequence[float]]:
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
        anything: Sequence[float] = [*at_table, *worth[Outcome.BYE]]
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
