"""Points by the game, then strength of schedule and its extension, as Netrunner events publish them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from rulebook.config import SWISS
from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.rulesets.netrunner import Netrunner, possible_games
from rulebook.snapshot import Game, Outcome, outcome_of
from scoring.arithmetic import ZERO, Arithmetic, ratio
from scoring.base import Bounds
from scoring.explanation import (
    NOTE,
    OPPONENT,
    RESULT,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    result_of,
    section,
)
from scoring.fixed.points import MAX_POINTS, POINTS, FixedPoints, adjustment_lines, own_rounds
from scoring.meetings import Meetings
from scoring.sheets import Array, Sheet, add_up
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss

SOS = Column("sos", gettext_noop("SoS"), gettext_noop("Strength of schedule"), 3, exported=True)
ESOS = Column("esos", gettext_noop("eSoS"), gettext_noop("Extended strength of schedule"), 3, exported=True)


def _points(name: str, default: int, label: str, help_: str = "") -> Param:
    return Param(name, Kind.INTEGER, default, label, help_, minimum=0, maximum=MAX_POINTS)


def _worth(uid: str, games: Iterable[Game], params: Values) -> int:
    names = (
        "draw_points" if len(game.winners) > 1 else "timed_win_points" if game.timed else "win_points"
        for game in games
        if uid in game.winners
    )
    return sum(params[name] for name in names)


def _earned_in(uid: str, entry: Entry, params: Values) -> int:
    if entry.forfeited:
        return 0
    if entry.outcome is Outcome.BYE or entry.pod is None:
        return int(params["bye_points"])
    if entry.pod.points:
        return entry.pod.points[entry.pod.players.index(uid)]
    return _worth(uid, entry.pod.games or [Game(entry.pod.result)], params)


class ByTheGame(FixedPoints):
    name = "ScoringNetrunner"
    label = gettext_noop("Points by the game, with SoS and extended SoS")
    pod_sizes = (2,)
    adjusts_tiebreakers = True
    params = (
        _points("win_points", 3, gettext_noop("Points for a game won")),
        _points("timed_win_points", 2, gettext_noop("Points for a timed win")),
        _points("draw_points", 1, gettext_noop("Points for a game tied")),
        _points(
            "bye_points",
            6,
            gettext_noop("Points for a bye"),
            gettext_noop("Usually 6 where a round is two games, and 3 where it is one."),
        ),
    )

    def columns(self, params: Values) -> tuple[Column, ...]:
        return SOS, ESOS

    def round_worth(self, params: Values) -> float:
        return float(max(params["bye_points"], params["win_points"]))

    def points(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Array:
        return add_up(self._in_round(sheet, swiss.params) for sheet in sheets)

    def _in_round(self, sheet: Sheet, params: Values) -> Array:
        won, tied, _ = sheet.games().astype(int)
        timed, is_stated, stated = sheet.particulars().astype(int)
        by_games = (
            params["win_points"] * (won - timed)
            + params["timed_win_points"] * timed
            + params["draw_points"] * tied
        )
        played = np.where(is_stated, stated, by_games) * ~sheet.forfeits
        earned: Array = played + params["bye_points"] * sheet.byes
        return earned

    def earned(self, swiss: Swiss, uid: str, entries: Iterable[Entry]) -> int:
        return swiss.adjustments.get(uid, 0) + sum(_earned_in(uid, entry, swiss.params) for entry in entries)

    def gains(self, swiss: Swiss) -> Mapping[Outcome, Sequence[int]]:
        ruleset = Netrunner()
        match = ruleset.match(swiss.config, 1, SWISS, ("own", "other"))
        gains = {Outcome.BYE: [swiss.params["bye_points"]]}
        for count in range(1, match.params["games"] + 1):
            for games in possible_games(match.players, count):
                if match.params["timed_wins"] or not any(game.timed for game in games):
                    outcome = outcome_of("own", ruleset.result(match.players, games))
                    gains.setdefault(outcome, []).append(_worth("own", games, swiss.params))
        return gains

    def bounds(self, swiss: Swiss, number: int, unpaired: int) -> Bounds | None:
        # Another game's matches can run to any number of games.
        return super().bounds(swiss, number, unpaired) if swiss.config.ruleset == Netrunner.name else None

    def tiebreakers(
        self, swiss: Swiss, sheets: Sequence[Sheet], points: Array, arithmetic: Arithmetic
    ) -> Iterator[Array]:
        met = Meetings(((sheet, sheet.finished | sheet.forfeits) for sheet in sheets), distinct=False)
        # An adjustment can take points below 0, and the formula has no floor.
        rounds = own_rounds(sheets)
        averages = arithmetic.rates(points, rounds) - arithmetic.rates(-points, rounds)
        strength = arithmetic.mean(averages, met.total, met.count, ZERO)
        yield strength
        yield arithmetic.mean(strength, met.total, met.count, ZERO)

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        yield self._points_section(swiss, row)
        summary = gettext_noop(
            "The mean, over each round against an opponent, of that opponent's points per round. "
            "Their byes count as points and as rounds; rounds that they missed count as neither."
        )
        headers = (ROUND, OPPONENT, POINTS.title, gettext_noop("Rounds"), VALUE_USED)
        yield section(SOS, row, Message(summary), headers, self._schedule(swiss, row, SOS))
        summary = gettext_noop("The mean, over each round against an opponent, of that opponent's SoS.")
        yield section(
            ESOS, row, Message(summary), (ROUND, OPPONENT, SOS.label), self._schedule(swiss, row, ESOS)
        )

    def _points_section(self, swiss: Swiss, row: Row) -> Section:
        summary = gettext_noop(
            "A game won is worth %(win_points)s, a timed win %(timed_win_points)s, a tie %(draw_points)s "
            "and a bye %(bye_points)s."
        )
        as_filed = Message(gettext_noop("The score in the imported file"))
        lines: list[tuple[Cell, ...]] = [
            (
                str(entry.number),
                result_of(entry),
                str(_earned_in(row.uid, entry, swiss.params)),
                as_filed if entry.pod and entry.pod.points else "",
            )
            for entry in swiss.entries(row.uid)
        ]
        lines += [(*line, "") for line in adjustment_lines(swiss, row.uid)]
        message = Message(summary, dict(swiss.params))
        return section(POINTS, row, message, (ROUND, RESULT, POINTS.title, NOTE), lines)

    def _schedule(self, swiss: Swiss, row: Row, column: Column) -> Iterator[tuple[Cell, ...]]:
        for entry in swiss.entries(row.uid):
            opponents = entry.opponents(row.uid)
            if not opponents:
                blanks = ("", "") if column is SOS else ()
                yield str(entry.number), result_of(entry), *blanks, Message(gettext_noop("Not counted"))
            for other in opponents:
                if column is SOS:
                    points, rounds = self._record(swiss, other)
                    cells = (str(points), str(rounds), SOS.format(ratio(points, rounds)))
                    yield str(entry.number), PlayerRef(other), *cells
                else:
                    yield str(entry.number), PlayerRef(other), SOS.format(self._strength(swiss, other))

    def _record(self, swiss: Swiss, uid: str) -> tuple[int, int]:
        entries = swiss.entries(uid)
        return self.earned(swiss, uid, entries), len(entries)

    def _strength(self, swiss: Swiss, uid: str) -> Fraction:
        opponents = [other for entry in swiss.entries(uid) for other in entry.opponents(uid)]
        total = sum((ratio(*self._record(swiss, other)) for other in opponents), ZERO)
        return total / len(opponents) if opponents else ZERO
