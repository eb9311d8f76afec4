"""Catan's tiebreakers: victory points, and their share of each table's."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from rulebook.config import SWISS
from rulebook.messages import Message, gettext_noop
from rulebook.params import resolve
from rulebook.rulesets.catan import VICTORY_POINTS
from scoring.arithmetic import ZERO
from scoring.explanation import NOTE, ROUND, VALUE_USED, Cell, Section, result_of, section
from scoring.sheets import Array, SeatFigures, Sheet, add_up
from scoring.standings import Column, Row
from scoring.swiss import Swiss
from scoring.tiebreakers.base import Figures, Tiebreaker

FULL_TABLE = 4
SCORED = gettext_noop("Victory points")


def _target(swiss: Swiss, index: int) -> int:
    """The victory points that win the game of this sheet, which may be one still to be played."""
    real = swiss.rounds[index] if index < len(swiss.rounds) else None
    number, stage = (real.number, real.stage) if real else (swiss.skipped + index + 1, SWISS)
    target: int = resolve([VICTORY_POINTS], swiss.config.match_params(number, stage))[VICTORY_POINTS.name]
    return target


def _table_totals(sheet: Sheet) -> tuple[Array, Array]:
    """By player: the sum of the scores at their table, and what it adds for seats that have none.

    A score stays in the sum even if its player has a match loss, so a penalty moves nobody else's share.
    """
    reported, seating = SeatFigures(*sheet.tallies()), sheet.seating
    total, scores = seating.total(reported.score), seating.total(reported.has_score)
    mean = (2 * total + scores) // np.maximum(2 * scores, 1)  # Rounded half up.
    return seating.by_player(total), seating.by_player(mean * np.maximum(FULL_TABLE - scores, 0))


def _games(figures: Figures, uid: str) -> Iterator[tuple[str, int, int | Message]]:
    """Each round's number, the index of its sheet, and the player's score or why they have none."""
    for entry in figures.entries(uid):
        index = entry.number - figures.swiss.skipped - 1
        tally = figures.sheets[index].tally
        if figures.at(tally.has_score, uid):
            yield str(entry.number), index, figures.at(tally.score, uid)
        else:
            yield (
                str(entry.number),
                index,
                Message(gettext_noop("%(result)s, with no score"), {"result": result_of(entry)}),
            )


class VictoryPoints(Tiebreaker):
    column = Column("vp", gettext_noop("VP"), SCORED, exported=True)
    description = gettext_noop("Victory points over all games, with none counted past those that win a game.")
    pod_sizes = (3, 4)
    settings = ()
    reach = 0

    def values(self, figures: Figures) -> Array:
        sheets = enumerate(figures.sheets)
        return add_up(np.minimum(sheet.tally.score, _target(figures.swiss, index)) for index, sheet in sheets)

    def section(self, figures: Figures, row: Row) -> Section:
        lines: list[tuple[Cell, ...]] = [
            (number, score, "0")
            if isinstance(score, Message)
            else (number, str(score), str(min(score, _target(figures.swiss, index))))
            for number, index, score in _games(figures, row.uid)
        ]
        summary = gettext_noop("The sum over all games. A game adds no more than it takes to win it.")
        return section(self.column, row, Message(summary), (ROUND, SCORED, VALUE_USED), lines)


class TableShare(Tiebreaker):
    column = Column(
        "vp_share", gettext_noop("VP%"), gettext_noop("Share of the tables' victory points"), 4, exported=True
    )
    description = gettext_noop("Favours those who scored more of the victory points at their tables.")
    pod_sizes = (3, 4)
    settings = ()
    reach = 0

    def values(self, figures: Figures) -> Array:
        arithmetic, sheets = figures.arithmetic, figures.sheets
        if not sheets:
            return arithmetic.rates(np.zeros((1, 1), dtype=int), np.ones((1, 1), dtype=int))
        return add_up(arithmetic.rates(sheet.tally.score, np.add(*_table_totals(sheet))) for sheet in sheets)

    def section(self, figures: Figures, row: Row) -> Section:
        lines: list[tuple[Cell, ...]] = []
        for number, index, score in _games(figures, row.uid):
            if isinstance(score, Message):
                lines.append((number, score, self.column.format(0), ""))
                continue
            total, added = (figures.at(part, row.uid) for part in _table_totals(figures.sheets[index]))
            share = Fraction(score, total + added) if total + added > 0 else ZERO
            note = Message(gettext_noop("%(points)s added for a short table"), {"points": added})
            lines.append(
                (number, f"{score} / {total + added}", self.column.format(share), note if added else "")
            )
        summary = gettext_noop(
            "The sum over all games of the player's share of their table's victory points. A table of three "
            "adds a fourth score, which is the mean of the three, rounded half up."
        )
        return section(self.column, row, Message(summary), (ROUND, SCORED, VALUE_USED, NOTE), lines)


VP = VictoryPoints()
VP_SHARE = TableShare()
