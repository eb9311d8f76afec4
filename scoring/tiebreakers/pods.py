"""Tiebreakers for pods, which count each opponent once: EDH_matchmaker's, and a TopDeck-style one."""

from collections.abc import Iterable

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from rulebook.snapshot import Pod
from scoring.arithmetic import ratio
from scoring.explanation import (
    NOTE,
    OPPONENT,
    POINTS_TITLE,
    RECORD,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    record_of,
    section,
)
from scoring.sheets import Array, add_up
from scoring.standings import Column, Row
from scoring.stats import PodFigures, exact_seat_values
from scoring.tiebreakers.base import PODS, Figures, Tiebreaker
from scoring.tiebreakers.percentages import match_points
from scoring.tiebreakers.settings import OPPONENTS_RATES, floor_of

OPPONENTS_IN_BYE = 3


def _pod_figures(figures: Figures) -> PodFigures:
    return PodFigures(figures.sheets, figures.arithmetic, figures.swiss.by_own_games)


def _played(figures: Figures, uid: str) -> list[tuple[str, Pod]]:
    """Finished pods, each with its round's number."""
    return [(str(e.number), e.pod) for e in figures.entries(uid) if e.pod and e.pod.decided]


def _first_meetings(uid: str, played: Iterable[tuple[str, Pod]]) -> dict[str, str]:
    """Each distinct opponent, with the round in which they first come up."""
    rounds: dict[str, str] = {}
    for number, pod in played:
        rounds |= {other: number for other in pod.players if other != uid and other not in rounds}
    return rounds


class OpponentWinRate(Tiebreaker):
    column = Column(
        "opponent_win_rate",
        gettext_noop("Opp. win"),
        gettext_noop("Opponent win rate"),
        2,
        percent=True,
        compared_at=4,
    )
    description = gettext_noop(
        "How well the opponents did, with a bye as three weak ones, in TopDeck's style."
    )
    pod_sizes = PODS
    settings = OPPONENTS_RATES
    reach = 1

    def values(self, figures: Figures) -> Array:
        rates = figures.shared(match_points).rates_as_opponents(figures)
        met = figures.shared(_pod_figures).met
        stand_ins = OPPONENTS_IN_BYE * add_up(sheet.byes for sheet in figures.sheets)

        def add(values: Array) -> Array:
            total: Array = met.total(values) + stand_ins * values[-1]  # The nobody's rate is the floor.
            return total

        return figures.arithmetic.mean(rates, add, met.count + stand_ins, figures.limits.floor)

    def section(self, figures: Figures, row: Row) -> Section:
        share = figures.shared(match_points)
        lines: list[tuple[Cell, ...]] = [
            (
                PlayerRef(other),
                record_of(figures.entries(other)),
                *share.used(figures, self.column, other, as_opponent=True),
            )
            for other in _first_meetings(row.uid, _played(figures, row.uid))
        ]
        stand_in = (
            Message(gettext_noop("Stand-in")),
            "",
            self.column.format(figures.limits.floor),
            Message(gettext_noop("For a bye")),
        )
        lines += [stand_in] * OPPONENTS_IN_BYE * row.byes
        template = gettext_noop(
            "The mean, over distinct opponents, of their points as a share of those on offer in their own "
            "rounds. Each counts as at least %(floor)s, and a bye adds three at %(floor)s. "
            "It is compared at four decimals."
        )
        summary = Message(template, {"floor": floor_of(figures.swiss.params)})
        return section(self.column, row, summary, (OPPONENT, RECORD, VALUE_USED, NOTE), lines)

    def notes(self, params: Values) -> tuple[Message, ...]:
        template = gettext_noop(
            "Opponent win rate is TopDeck-style: each opponent counts as at least %(floor)s, "
            "and a bye as three opponents at %(floor)s."
        )
        return (Message(template, {"floor": floor_of(params)}),)


class GamesPlayed(Tiebreaker):
    column = Column("games", gettext_noop("Games"), gettext_noop("Games played"))
    description = gettext_noop("Favours those who played over those who had a bye or missed a round.")
    pod_sizes = PODS
    reach = 0

    def values(self, figures: Figures) -> Array:
        return figures.shared(_pod_figures).games

    def section(self, figures: Figures, row: Row) -> Section:
        summary = gettext_noop("Finished pods. A bye is not one, so on equal points it ranks below playing.")
        lines = ((number, str(pod.table)) for number, pod in _played(figures, row.uid))
        return section(self.column, row, Message(summary), (ROUND, gettext_noop("Table")), lines)


class OpponentPointRate(Tiebreaker):
    column = Column(
        "opponent_point_rate", gettext_noop("Opp. pts"), gettext_noop("Opponent point rate"), 2, percent=True
    )
    description = gettext_noop("The opponents' points as a share of a win in every round, with no floor.")
    pod_sizes = PODS
    reach = 1

    def values(self, figures: Figures) -> Array:
        pods = figures.shared(_pod_figures)
        return pods.opponent_point_rates(pods.point_rates(figures.points, figures.round_worth))

    def section(self, figures: Figures, row: Row) -> Section:
        by_own_games = figures.swiss.by_own_games
        possible = figures.round_worth * len(figures.sheets)
        lines = []
        for other in _first_meetings(row.uid, _played(figures, row.uid)):
            theirs, points = figures.entries(other), figures.at(figures.points, other)
            rate = ratio(points, figures.round_worth * len(theirs) if by_own_games else possible)
            lines.append(
                (PlayerRef(other), record_of(theirs), figures.points_of(other), self.column.format(rate))
            )
        summary = Message(
            gettext_noop(
                "The mean, over distinct opponents, of their points as a share of %(possible)s: a win in "
                "every round so far. There is no floor, and a bye adds no opponent."
            ),
            {"possible": possible},
        )
        if by_own_games:
            summary = Message(
                gettext_noop(
                    "The mean, over distinct opponents, of their points as a share of a win in all their "
                    "games."
                )
            )
        return section(self.column, row, summary, (OPPONENT, RECORD, POINTS_TITLE, VALUE_USED), lines)


class PlayersBeaten(Tiebreaker):
    column = Column("beaten", gettext_noop("Beaten"), gettext_noop("Players beaten"))
    description = gettext_noop("How many different players were in the pods won.")
    pod_sizes = PODS
    reach = 0

    def values(self, figures: Figures) -> Array:
        return figures.shared(_pod_figures).beaten()

    def section(self, figures: Figures, row: Row) -> Section:
        won = ((number, pod) for number, pod in _played(figures, row.uid) if pod.result == (row.uid,))
        lines = ((number, PlayerRef(other)) for other, number in _first_meetings(row.uid, won).items())
        summary = gettext_noop("Distinct players in the pods won. A draw beats nobody.")
        return section(self.column, row, Message(summary), (ROUND, OPPONENT), lines)


class AverageSeat(Tiebreaker):
    column = Column(
        "average_seat",
        gettext_noop("Seat"),
        gettext_noop("Average seat"),
        2,
        percent=True,
        lower_is_better=True,
    )
    description = gettext_noop("Favours those who had the later seats in turn order.")
    pod_sizes = PODS
    reach = 0

    def values(self, figures: Figures) -> Array:
        return figures.shared(_pod_figures).average_seats(figures.swiss.config)

    def section(self, figures: Figures, row: Row) -> Section:
        seats = [(n, pod.players.index(row.uid), len(pod.players)) for n, pod in _played(figures, row.uid)]
        values = exact_seat_values(figures.swiss.config, {size for *_, size in seats})
        lines = ((n, f"{seat + 1}/{size}", self.column.format(values[seat, size])) for n, seat, size in seats)
        summary = gettext_noop(
            "The mean advantage of the seats played, from the first seat's full value to none for the last. "
            "Lower ranks higher. With no finished pod it is a half."
        )
        return section(self.column, row, Message(summary), (ROUND, gettext_noop("Seat"), VALUE_USED), lines)


OPPONENT_WIN_RATE = OpponentWinRate()
GAMES = GamesPlayed()
OPPONENT_POINT_RATE = OpponentPointRate()
BEATEN = PlayersBeaten()
AVERAGE_SEAT = AverageSeat()
