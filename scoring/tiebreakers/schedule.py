"""The strength of a player's schedule, by the opponents' points, with no floor or cap."""

from dataclasses import dataclass

import numpy as np

from rulebook.messages import Message, gettext_noop
from scoring.arithmetic import ratio
from scoring.explanation import OPPONENT, POINTS_TITLE, ROUND, VALUE_USED, Cell, Section, section
from scoring.sheets import Array
from scoring.standings import Column, Row
from scoring.tiebreakers.base import DUELS, Figures, Tiebreaker
from scoring.tiebreakers.opponents import OpponentsMean, Share, opponent_lines, opponents_mean
from scoring.tiebreakers.percentages import match_points

MOST_THOUSANDTHS = 999


class Buchholz(Tiebreaker):
    column = Column("buchholz", gettext_noop("Buch."), gettext_noop("Buchholz"), exported=True)
    description = gettext_noop("The sum of the opponents' points.")
    reach = 1

    def values(self, figures: Figures) -> Array:
        return figures.met.total(figures.points.astype(np.result_type(figures.points, np.int64)))

    def section(self, figures: Figures, row: Row) -> Section:
        summary = gettext_noop(
            "The sum, over each match played, of the opponent's points. A bye adds nothing."
        )
        lines = opponent_lines(figures, row.uid, lambda uid: (figures.points_of(uid),), 1)
        return section(self.column, row, Message(summary), (ROUND, OPPONENT, POINTS_TITLE), lines)


class StrengthOfSchedule(Tiebreaker):
    column = Column("sos", gettext_noop("SoS"), gettext_noop("Strength of schedule"), 3, exported=True)
    description = gettext_noop("The opponents' points per round.")
    reach = 1

    def values(self, figures: Figures) -> Array:
        # An adjustment can take points below 0, and the formula has no floor.
        rates, points, rounds = figures.arithmetic.rates, figures.points, figures.own_rounds
        averages = rates(points, rounds)
        return opponents_mean(figures, averages - rates(-points, rounds) if points.min() < 0 else averages)

    def section(self, figures: Figures, row: Row) -> Section:
        def cells(uid: str) -> tuple[Cell, ...]:
            points, rounds = figures.at(figures.points, uid), figures.at(figures.own_rounds, uid)
            return figures.points_of(uid), str(rounds), self.column.format(ratio(points, rounds))

        summary = gettext_noop(
            "The mean, over each round against an opponent, of that opponent's points per round. "
            "Their byes count as points and as rounds; rounds that they missed count as neither."
        )
        headers = (ROUND, OPPONENT, POINTS_TITLE, gettext_noop("Rounds"), VALUE_USED)
        return section(
            self.column, row, Message(summary), headers, opponent_lines(figures, row.uid, cells, 3)
        )


@dataclass(eq=False)
class Pooled(Tiebreaker):
    """Everyone's points over all that they could have earned, in whole thousandths."""

    column: Column
    description: str
    summary: str
    steps: int  # From the player to each opponent: 0 takes the opponent's own points, and 1 their opponents'.
    pod_sizes: tuple[int, ...] = DUELS

    def __post_init__(self) -> None:
        self.reach = self.steps + 1

    def values(self, figures: Figures) -> Array:
        earned, possible = map(figures.met.total, self._of_each_opponent(figures))
        thousandths = 1000 * earned.astype(np.int64) // np.maximum(possible, 1) * (possible > 0)
        kept: Array = np.clip(thousandths, 0, MOST_THOUSANDTHS)
        return kept

    def section(self, figures: Figures, row: Row) -> Section:
        share = self._of_each_opponent(figures)
        lines = opponent_lines(figures, row.uid, lambda uid: tuple(str(figures.at(a, uid)) for a in share), 2)
        headers = (ROUND, OPPONENT, POINTS_TITLE, gettext_noop("On offer"))
        return section(self.column, row, Message(self.summary), headers, lines)

    def _of_each_opponent(self, figures: Figures) -> Share:
        share = Share(*(array.astype(np.int64) for array in figures.shared(match_points)))
        for _ in range(self.steps):
            share = Share(*map(figures.met.total, share))
        return share


BUCHHOLZ = Buchholz()
SOS = StrengthOfSchedule()
ESOS = OpponentsMean(
    Column("esos", gettext_noop("eSoS"), gettext_noop("Extended strength of schedule"), 3, exported=True),
    gettext_noop("The mean of the opponents' strength of schedule."),
    SOS,
    gettext_noop("The mean, over each round against an opponent, of that opponent's SoS."),
)
POOLED_OWP = Pooled(
    Column("pooled_owp", gettext_noop("Opp. ‰"), gettext_noop("Opponents' pooled win rate"), exported=True),
    gettext_noop("All the opponents' points over all that they could have earned."),
    gettext_noop(
        "The opponents' points together, over those on offer in their own rounds. "
        "It is in thousandths, rounded down, and at most 999."
    ),
    steps=0,
)
POOLED_OOWP = Pooled(
    Column(
        "pooled_oowp",
        gettext_noop("Opp. opp. ‰"),
        gettext_noop("Opponents' opponents' pooled win rate"),
        exported=True,
    ),
    gettext_noop("The pooled win rate of all the opponents of the opponents."),
    gettext_noop(
        "The points of each opponent's opponents together, over those on offer in their own rounds. "
        "It is in thousandths, rounded down, and at most 999."
    ),
    steps=1,
)
