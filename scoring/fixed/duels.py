"""Match points and the three percentages of the Magic Tournament Rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Outcome
from scoring.arithmetic import Arithmetic, ratio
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
from scoring.fixed.points import (
    FixedPoints,
    floored,
    own_rounds,
    point_params,
    win_rate,
)
from scoring.meetings import Meetings
from scoring.sheets import Array, Sheet, add_up, games_of
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss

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


def _opponents_section(swiss: Swiss, row: Row, column: Column, summary: str) -> Section:
    lines: list[tuple[Cell, ...]] = []
    for entry in swiss.entries(row.uid):
        opponents = entry.opponents(row.uid)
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
    if (ruleset := RULESETS.get(swiss.config.ruleset)) and ruleset.seat_ruleset:
        summary = Message(gettext_noop("%(rule)s Each seat's match counts as one game."), {"rule": summary})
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

    def own_columns(self, params: Values) -> tuple[Column, ...]:
        return (GW,)

    def notes(self, params: Values) -> tuple[Message, ...]:
        template = gettext_noop("Match-win and game-win percentages count as at least %(floor)s.")
        return (Message(template, {"floor": params["tiebreak_floor"]}),)

    def tiebreakers(
        self, swiss: Swiss, sheets: Sequence[Sheet], points: Array, arithmetic: Arithmetic
    ) -> Iterator[Array]:
        floor = _floor(swiss)
        met = Meetings(((sheet, sheet.finished | sheet.forfeits) for sheet in sheets), distinct=False)
        match_rates = arithmetic.rates(points, swiss.params["win_points"] * own_rounds(sheets), floor)
        yield arithmetic.mean(match_rates, met.total, met.count, floor)

        games = [sheet.games() for sheet in sheets]
        bye_games = BYE_GAMES * add_up(sheet.byes for sheet in sheets)
        earned = GAME_WIN * bye_games + add_up(GAME_WIN * won + drawn for won, drawn, _ in games)
        played = bye_games + add_up(count for *_, count in games)
        game_rates = arithmetic.rates(earned, GAME_WIN * played, floor)
        yield game_rates
        yield arithmetic.mean(game_rates, met.total, met.count, floor)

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
