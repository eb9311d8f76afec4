"""Match points and the three percentages of the Magic Tournament Rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.base import Progress, Scores
from scoring.exact import Averager, ratio
from scoring.explanation import (
    NOTE,
    OPPONENT,
    RECORD,
    RESULT,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    record_of,
    result_of,
    section,
)
from scoring.fixed.meetings import Meetings
from scoring.fixed.points import (
    FixedPoints,
    floored,
    point_params,
    points_for,
    simulated_points,
    simulated_win_rates,
    win_rate,
)
from scoring.sheets import Array, PlayedSheet, add_up, divide
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss, games_of

GAME_WIN = 3  # Games score 3/1/0 whatever matches score.
BYE_GAMES = 2

OMW = Column(
    "omw",
    gettext_noop("OMW"),
    gettext_noop("Opponents' match-win percentage"),
    2,
    percent=True,
    exported=True,
)
GW = Column("gw", gettext_noop("GW"), gettext_noop("Game-win percentage"), 2, percent=True, exported=True)
OGW = Column(
    "ogw", gettext_noop("OGW"), gettext_noop("Opponents' game-win percentage"), 2, percent=True, exported=True
)


def _floor(swiss: Swiss) -> Fraction:
    return Fraction(swiss.params["tiebreak_floor"])


def _games(uid: str, entries: Sequence[Entry]) -> tuple[int, int]:
    """Game points earned, and on offer."""
    earned = played = 0
    for entry in entries:
        if entry.outcome is Outcome.BYE:
            earned += GAME_WIN * BYE_GAMES
            played += BYE_GAMES
        elif entry.pod:
            for winners in games_of(entry.pod):
                played += 1
                if uid in winners:
                    earned += GAME_WIN if len(winners) == 1 else 1
    return earned, GAME_WIN * played


def _opponents(uid: str, entries: Sequence[Entry]) -> tuple[str, ...]:
    """One for each meeting."""
    pods = [entry.pod for entry in entries if entry.pod and entry.outcome is not Outcome.BYE]
    return tuple([other for pod in pods for other in pod.players if other != uid])


def _opponents_section(swiss: Swiss, row: Row, column: Column, summary: str) -> Section:
    lines: list[tuple[Cell, ...]] = []
    for entry in swiss.entries(row.uid):
        opponents = _opponents(row.uid, [entry])
        if not opponents:
            lines.append((str(entry.number), result_of(entry), "", "", Message(gettext_noop("Not counted"))))
        for other in opponents:
            theirs = swiss.entries(other)
            rate = win_rate(theirs, swiss.params) if column is OMW else ratio(*_games(other, theirs))
            lines.append(
                (
                    str(entry.number),
                    PlayerRef(other),
                    record_of(theirs),
                    *floored(column, rate, _floor(swiss)),
                )
            )
    message = Message(summary, {"floor": swiss.params["tiebreak_floor"]})
    return section(column, row, message, (ROUND, OPPONENT, RECORD, VALUE_USED, NOTE), lines)


def _games_section(swiss: Swiss, row: Row) -> Section:
    entries = swiss.entries(row.uid)
    lines: list[tuple[Cell, ...]] = [
        (
            str(entry.number),
            result_of(entry),
            *map(str, _games(row.uid, [entry])),
            Message(gettext_noop("Counts as 2-0")) if entry.outcome is Outcome.BYE else "",
        )
        for entry in entries
    ]
    total = _games(row.uid, entries)
    _, note = floored(GW, ratio(*total), _floor(swiss))
    lines.append(("", Message(gettext_noop("Total")), *map(str, total), note))
    summary = Message(
        gettext_noop(
            "Game points over those on offer, at least %(floor)s. A game won is 3 and a game drawn is 1."
        ),
        {"floor": swiss.params["tiebreak_floor"]},
    )
    return section(
        GW, row, summary, (ROUND, RESULT, gettext_noop("Game points"), gettext_noop("On offer"), NOTE), lines
    )


class Duels(FixedPoints):
    name = "Scoring1v1"
    label = gettext_noop("Match points with OMW, GW and OGW")
    pod_sizes = (2,)
    params = (
        *point_params(win=3),
        Param(
            "tiebreak_floor",
            Kind.RATIO,
            "0.33",
            gettext_noop("Tiebreaker floor"),
            gettext_noop(
                "The least a percentage counts as. The Magic Tournament Rules say 0.33; Melee uses 1/3."
            ),
            minimum=0,
            maximum=1,
        ),
    )

    def columns(self, params: Values) -> tuple[Column, ...]:
        return OMW, GW, OGW

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        floor = _floor(swiss)
        points, opponents, match_rates, game_rates = [], [], {}, {}
        for uid in swiss.uids:
            entries = swiss.entries(uid)
            points.append(points_for(entries, swiss.params))
            opponents.append(_opponents(uid, entries))
            match_rates[uid] = max(floor, win_rate(entries, swiss.params))
            game_rates[uid] = max(floor, ratio(*_games(uid, entries)))
        tiebreakers = {
            OMW.key: list(map(Averager(match_rates, floor).mean, opponents)),
            GW.key: list(game_rates.values()),
            OGW.key: list(map(Averager(game_rates, floor).mean, opponents)),
        }
        note = Message(
            gettext_noop("Match-win and game-win percentages count as at least %(floor)s."),
            {"floor": swiss.params["tiebreak_floor"]},
        )
        return Scores(points, tiebreakers, (note,))

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        yield self.points_section(swiss, row)
        matches = gettext_noop(
            "The mean, over each match played, of the opponent's points as a share of those on offer in "
            "their own rounds. Each counts as at least %(floor)s, which is also the value with no opponents."
        )
        yield _opponents_section(swiss, row, OMW, matches)
        yield _games_section(swiss, row)
        games = gettext_noop(
            "The mean, over each match played, of the opponent's game-win percentage. "
            "Each counts as at least %(floor)s, which is also the value with no opponents."
        )
        yield _opponents_section(swiss, row, OGW, games)

    def simulate(self, swiss: Swiss, sheets: Sequence[PlayedSheet]) -> Iterator[Array]:
        floor = float(_floor(swiss))
        points = simulated_points(sheets, swiss.params)
        yield points
        met = Meetings(((sheet, ~sheet.byes) for sheet in sheets), distinct=False)
        match_rates = np.maximum(floor, simulated_win_rates(sheets, points, swiss.params))
        yield divide(met.total(match_rates), met.count, floor)
        bye_games = BYE_GAMES * add_up(sheet.byes for sheet in sheets)
        earned = add_up(GAME_WIN * sheet.games_won + sheet.games_drawn for sheet in sheets)
        played = add_up(sheet.games for sheet in sheets)
        game_rates = np.maximum(floor, divide(earned + GAME_WIN * bye_games, GAME_WIN * (played + bye_games)))
        yield game_rates
        yield divide(met.total(game_rates), met.count, floor)
