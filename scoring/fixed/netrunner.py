"""Points by the game, by default with strength of schedule and its extension, as in Netrunner."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rulebook.config import SWISS
from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.rulesets.netrunner import Netrunner, possible_games
from rulebook.snapshot import Game, Outcome, outcome_of
from scoring.base import Bounds
from scoring.explanation import NOTE, RESULT, ROUND, Cell, Section, result_of, section
from scoring.fixed.points import MAX_POINTS, POINTS, FixedPoints, adjustment_lines, tiebreak_params
from scoring.sheets import Array, Sheet, add_up
from scoring.standings import Row
from scoring.swiss import Entry, Swiss
from scoring.tiebreakers import schedule

SOS, ESOS = schedule.SOS.column, schedule.ESOS.column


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
    label = gettext_noop("Points by the game")
    pod_sizes = (2,)
    adjusts_tiebreakers = True
    tiebreak_order = (SOS.key, ESOS.key)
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
        *tiebreak_params(pod_sizes),
    )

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

    def points_section(self, swiss: Swiss, row: Row) -> Section:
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
        message = Message(summary, {name: v for name, v in swiss.params.items() if name.endswith("_points")})
        return section(POINTS, row, message, (ROUND, RESULT, POINTS.title, NOTE), lines)
