"""ScoringDefault's tiebreakers: their columns, and how each is explained."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Pod
from scoring.arithmetic import ratio
from scoring.explanation import (
    NOTE,
    OPPONENT,
    RECORD,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    record_of,
    section,
)
from scoring.fixed.points import POINTS, floored, points_for, win_rate
from scoring.standings import Column, Row
from scoring.stats import exact_seat_values
from scoring.swiss import Swiss

WIN_RATE_FLOOR = Fraction(1, 5)
OPPONENTS_IN_BYE = 3

OPPONENT_WIN_RATE = Column(
    "opponent_win_rate",
    gettext_noop("Opp. win"),
    gettext_noop("Opponent win rate"),
    2,
    percent=True,
    compared_at=4,
)
GAMES = Column("games", gettext_noop("Games"), gettext_noop("Games played"))
OPPONENT_POINT_RATE = Column(
    "opponent_point_rate", gettext_noop("Opp. pts"), gettext_noop("Opponent point rate"), 2, percent=True
)
BEATEN = Column("beaten", gettext_noop("Beaten"), gettext_noop("Players beaten"))
AVERAGE_SEAT = Column(
    "average_seat", gettext_noop("Seat"), gettext_noop("Average seat"), 2, percent=True, lower_is_better=True
)
USUAL_COLUMNS = (GAMES, OPPONENT_POINT_RATE, BEATEN, AVERAGE_SEAT)


def _played(swiss: Swiss, uid: str) -> list[tuple[str, Pod]]:
    """Finished pods, each with its round's number."""
    return [(str(entry.number), entry.pod) for entry in swiss.entries(uid) if entry.pod and entry.pod.result]


def _first_meetings(uid: str, played: Iterable[tuple[str, Pod]]) -> dict[str, str]:
    """Each distinct opponent, with the round in which they first come up."""
    rounds: dict[str, str] = {}
    for number, pod in played:
        rounds |= {other: number for other in pod.players if other != uid and other not in rounds}
    return rounds


def win_rate_section(swiss: Swiss, row: Row) -> Section:
    lines: list[tuple[Cell, ...]] = []
    for other in _first_meetings(row.uid, _played(swiss, row.uid)):
        theirs = swiss.entries(other)
        used = floored(OPPONENT_WIN_RATE, win_rate(theirs, swiss.params), WIN_RATE_FLOOR)
        lines.append((PlayerRef(other), record_of(theirs), *used))
    stand_in = (
        Message(gettext_noop("Stand-in")),
        "",
        OPPONENT_WIN_RATE.format(WIN_RATE_FLOOR),
        Message(gettext_noop("For a bye")),
    )
    lines += [stand_in] * OPPONENTS_IN_BYE * row.byes
    summary = gettext_noop(
        "The mean, over distinct opponents, of their points as a share of those on offer in their own "
        "rounds. Each counts as at least 0.2, and a bye adds three at 0.2. It is compared at four decimals."
    )
    return section(OPPONENT_WIN_RATE, row, Message(summary), (OPPONENT, RECORD, VALUE_USED, NOTE), lines)


def usual_sections(swiss: Swiss, row: Row) -> Iterator[Section]:
    uid, played = row.uid, _played(swiss, row.uid)
    summary = Message(
        gettext_noop("Finished pods. A bye is not one, so on equal points it ranks below playing.")
    )
    yield section(
        GAMES, row, summary, (ROUND, gettext_noop("Table")), ((n, str(pod.table)) for n, pod in played)
    )

    possible = swiss.params["win_points"] * len(swiss.rounds)
    lines = []
    for other in _first_meetings(uid, played):
        theirs = swiss.entries(other)
        points = points_for(theirs, swiss.params)
        rate = win_rate(theirs, swiss.params) if swiss.by_own_games else ratio(points, possible)
        lines.append((PlayerRef(other), record_of(theirs), str(points), OPPONENT_POINT_RATE.format(rate)))
    summary = Message(
        gettext_noop(
            "The mean, over distinct opponents, of their points as a share of %(possible)s: a win in every "
            "round so far. There is no floor, and a bye adds no opponent."
        ),
        {"possible": possible},
    )
    if swiss.by_own_games:
        summary = Message(
            gettext_noop(
                "The mean, over distinct opponents, of their points as a share of a win in all their games."
            )
        )
    yield section(OPPONENT_POINT_RATE, row, summary, (OPPONENT, RECORD, POINTS.title, VALUE_USED), lines)

    beaten = _first_meetings(uid, ((number, pod) for number, pod in played if pod.result == (uid,)))
    summary = Message(gettext_noop("Distinct players in the pods won. A draw beats nobody."))
    yield section(
        BEATEN, row, summary, (ROUND, OPPONENT), ((n, PlayerRef(other)) for other, n in beaten.items())
    )

    seats = [(number, pod.players.index(uid), len(pod.players)) for number, pod in played]
    values = exact_seat_values(swiss.config, {size for *_, size in seats})
    summary = Message(
        gettext_noop(
            "The mean advantage of the seats played, from the first seat's full value to none for the last. "
            "Lower ranks higher. With no finished pod it is a half."
        )
    )
    yield section(
        AVERAGE_SEAT,
        row,
        summary,
        (ROUND, gettext_noop("Seat"), VALUE_USED),
        ((n, f"{seat + 1}/{size}", AVERAGE_SEAT.format(values[seat, size])) for n, seat, size in seats),
    )
