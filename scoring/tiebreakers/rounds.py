"""Tiebreakers that go by a player's own rounds: Flesh and Blood's, and Yu-Gi-Oh!'s last."""

from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Outcome
from scoring.explanation import RESULT, ROUND, VALUE_USED, Cell, Section, result_of, section
from scoring.sheets import Array, Mark, Sheet, add_up
from scoring.standings import Column, Row
from scoring.tiebreakers.base import Figures, Tiebreaker
from scoring.tiebreakers.opponents import NOT_COUNTED, OpponentsMean

CARRIED_OVER = 4  # Each round divides the cumulative figure by this.


def _lost(sheet: Sheet) -> Array:
    lost: Array = (sheet.marks == Mark.LOSS) | (sheet.marks == Mark.FORFEIT)
    return lost


def _running_points(figures: Figures) -> list[Array]:
    """Those played for, after each round."""
    sheets = figures.sheets
    so_far = (sheets[: count + 1] for count in range(len(sheets)))
    return [figures.scoring.points_in(figures.swiss, some, figures.arithmetic) for some in so_far]


class Cumulative(Tiebreaker):
    column = Column("ctb", gettext_noop("CTB"), gettext_noop("Cumulative tiebreaker"), 4, exported=True)
    description = gettext_noop("Favours those who won early and lost late.")
    reads_round_numbers = True
    reach = 0

    def values(self, figures: Figures) -> Array:
        dtype = figures.arithmetic.dtype  # The weights outgrow 64 bits.
        running = figures.shared(_running_points)
        total = add_up(points.astype(dtype) * CARRIED_OVER**age for age, points in enumerate(running))
        scale: Array = np.full((1, 1), CARRIED_OVER ** max(0, len(running) - 1), dtype=dtype)
        return figures.arithmetic.rates(total, scale)

    def section(self, figures: Figures, row: Row) -> Section:
        lines: list[tuple[Cell, ...]] = []
        value = Fraction(0)
        for number, running in enumerate(figures.shared(_running_points), figures.swiss.skipped + 1):
            points = figures.at(running, row.uid)
            value = value / CARRIED_OVER + points
            lines.append(
                (str(number), figures.scoring.points_column.format(points), self.column.format(value))
            )
        summary = gettext_noop("After each round it is a quarter of what it was, plus the points so far.")
        headers = (ROUND, gettext_noop("Points so far"), self.column.label)
        return section(self.column, row, Message(summary), headers, lines)


class MatchesLost(Tiebreaker):
    column = Column(
        "pml",
        gettext_noop("PML"),
        gettext_noop("Percentage of matches lost"),
        2,
        percent=True,
        lower_is_better=True,
        exported=True,
    )
    description = gettext_noop("Favours those who lost fewer of their matches.")
    reach = 0

    def values(self, figures: Figures) -> Array:
        played = figures.own_rounds - add_up(sheet.byes for sheet in figures.sheets)
        return figures.arithmetic.rates(add_up(map(_lost, figures.sheets)), played)

    def section(self, figures: Figures, row: Row) -> Section:
        lines = (
            (
                str(entry.number),
                result_of(entry),
                NOT_COUNTED if entry.outcome is Outcome.BYE else str(int(entry.outcome is Outcome.LOSS)),
            )
            for entry in figures.entries(row.uid)
        )
        summary = gettext_noop(
            "Losses as a share of the matches played. A bye is not one. Lower ranks higher."
        )
        return section(self.column, row, Message(summary), (ROUND, RESULT, VALUE_USED), lines)


class LateLosses(Tiebreaker):
    column = Column("late_losses", gettext_noop("Late"), gettext_noop("Lateness of losses"), exported=True)
    description = gettext_noop("Favours those whose losses came in later rounds.")
    reads_round_numbers = True
    reach = 0

    def values(self, figures: Figures) -> Array:
        numbered = enumerate(figures.sheets, figures.swiss.skipped + 1)
        return add_up(_lost(sheet) * number**2 for number, sheet in numbered)

    def section(self, figures: Figures, row: Row) -> Section:
        lost = (entry for entry in figures.entries(row.uid) if entry.outcome is Outcome.LOSS)
        lines = ((str(entry.number), result_of(entry), str(entry.number**2)) for entry in lost)
        summary = gettext_noop(
            "The sum of the squares of the numbers of the rounds lost. Higher ranks higher."
        )
        return section(self.column, row, Message(summary), (ROUND, RESULT, VALUE_USED), lines)


class RoundsMissed(Tiebreaker):
    column = Column(
        "rounds_missed",
        gettext_noop("Missed"),
        gettext_noop("Rounds missed"),
        lower_is_better=True,
        exported=True,
    )
    description = gettext_noop("Ranks those who came late below those who were there from the start.")
    settings = ()
    reads_round_numbers = True
    reach = 0

    def values(self, figures: Figures) -> Array:
        return figures.rounds_missed

    def section(self, figures: Figures, row: Row) -> Section:
        rounds = zip(figures.swiss.rounds, figures.swiss.places, strict=True)
        absent = [round_.number for round_, placed in rounds if not figures.at(placed, row.uid)]
        lines = ((str(number), "1") for number in absent[: figures.at(figures.rounds_missed, row.uid)])
        summary = gettext_noop("The rounds that the player missed before coming in, or before coming back.")
        return section(self.column, row, Message(summary), (ROUND, VALUE_USED), lines)


CTB = Cumulative()
PML = MatchesLost()
OPML = OpponentsMean(
    Column(
        "opml",
        gettext_noop("OPML"),
        gettext_noop("Opponents' percentage of matches lost"),
        2,
        percent=True,
        lower_is_better=True,
        exported=True,
    ),
    gettext_noop("Favours those whose opponents lost fewer of their matches."),
    PML,
    gettext_noop("The mean, over each match played, of the opponent's PML. Lower ranks higher."),
)
OCTB = OpponentsMean(
    Column("octb", gettext_noop("OCTB"), gettext_noop("Opponents' cumulative tiebreaker"), 4, exported=True),
    gettext_noop("Favours those whose opponents won early and often."),
    CTB,
    gettext_noop("The mean, over each match played, of the opponent's CTB."),
)
LATE_LOSSES = LateLosses()
ROUNDS_MISSED = RoundsMissed()
