"""Fixed points for pods, with EDH_matchmaker's tiebreakers or a TopDeck-style one ahead of them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.seats import NO_HISTORY
from rulebook.snapshot import Outcome
from scoring.base import Progress, Scores
from scoring.exact import Averager
from scoring.explanation import Section
from scoring.fixed.meetings import Meetings
from scoring.fixed.pod_tiebreakers import (
    OPPONENT_WIN_RATE,
    OPPONENTS_IN_BYE,
    USUAL_COLUMNS,
    WIN_RATE_FLOOR,
    usual_sections,
    win_rate_section,
)
from scoring.fixed.points import (
    FixedPoints,
    point_params,
    points_for,
    simulated_points,
    simulated_win_rates,
    win_rate,
)
from scoring.sheets import Array, PlayedSheet, add_up, divide
from scoring.standings import Column, Row, Value
from scoring.stats import exact_seat_values, finished_pods, opponents_in, pod_stats
from scoring.swiss import Swiss

_STAND_IN = ""  # The UID of an opponent whom a bye adds.


def _uses_win_rate(params: Values) -> bool:
    return bool(params["tiebreakers"] == OPPONENT_WIN_RATE.key)


def _opponent_win_rates(swiss: Swiss) -> list[Fraction]:
    rates, byes = {_STAND_IN: WIN_RATE_FLOOR}, {}
    for uid in swiss.uids:
        entries = swiss.entries(uid)
        rates[uid] = max(WIN_RATE_FLOOR, win_rate(entries, swiss.params))
        byes[uid] = sum(entry.outcome is Outcome.BYE for entry in entries)
    averager = Averager(rates, WIN_RATE_FLOOR)
    return [
        averager.mean(
            [*opponents_in(uid, finished_pods(uid, swiss.rounds)), *[_STAND_IN] * OPPONENTS_IN_BYE * count]
        )
        for uid, count in byes.items()
    ]


def _simulated_seat_values(swiss: Swiss, sheet: PlayedSheet) -> Array:
    seating = sheet.seating
    values = np.zeros((len(seating.seats), len(seating.seats) + 1))
    for seat, value in exact_seat_values(swiss.config, set(seating.sizes[:, 0].tolist()) - {0}).items():
        values[seat] = value
    seat_values: Array = values[seating.seat, seating.by_player(seating.sizes)] * sheet.finished
    return seat_values


class Pods(FixedPoints):
    name = "ScoringDefault"
    label = gettext_noop("Fixed points")
    pod_sizes = (3, 4, 5, 6)
    params = (
        *point_params(win=7),
        Param(
            "tiebreakers",
            Kind.CHOICE,
            "default",
            gettext_noop("Tiebreakers"),
            choices={
                "default": gettext_noop("Games played, opponent point rate, players beaten, average seat"),
                OPPONENT_WIN_RATE.key: gettext_noop("TopDeck-style opponent win rate, then those"),
            },
        ),
    )

    def columns(self, params: Values) -> tuple[Column, ...]:
        return (OPPONENT_WIN_RATE, *USUAL_COLUMNS) if _uses_win_rate(params) else USUAL_COLUMNS

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        points = {uid: points_for(swiss.entries(uid), swiss.params) for uid in swiss.uids}
        stats = pod_stats(swiss.config, swiss.rounds, points, self.round_worth(swiss.params)).values()
        tiebreakers: dict[str, Sequence[Value]] = {
            column.key: [getattr(player, column.key) for player in stats] for column in USUAL_COLUMNS
        }
        notes: tuple[Message, ...] = ()
        if _uses_win_rate(swiss.params):
            tiebreakers[OPPONENT_WIN_RATE.key] = _opponent_win_rates(swiss)
            notes = (
                Message(
                    gettext_noop(
                        "Opponent win rate is TopDeck-style: each opponent counts as at least 0.2, "
                        "and a bye as three opponents at 0.2."
                    )
                ),
            )
        return Scores(list(points.values()), tiebreakers, notes)

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        yield self.points_section(swiss, row)
        if _uses_win_rate(swiss.params):
            yield win_rate_section(swiss, row)
        yield from usual_sections(swiss, row)

    def simulate(self, swiss: Swiss, sheets: Sequence[PlayedSheet]) -> Iterator[Array]:
        points = simulated_points(sheets, swiss.params)
        yield points
        met = Meetings(((sheet, sheet.finished) for sheet in sheets), distinct=True)
        if _uses_win_rate(swiss.params):
            floor = float(WIN_RATE_FLOOR)
            rates = np.maximum(floor, simulated_win_rates(sheets, points, swiss.params))
            stand_ins = OPPONENTS_IN_BYE * add_up(sheet.byes for sheet in sheets)
            yield divide(met.total(rates) + floor * stand_ins, met.count + stand_ins, floor)
        games = add_up(sheet.finished for sheet in sheets)
        yield games
        yield divide(met.total(points), met.count * float(swiss.params["win_points"] * len(sheets)))
        yield Meetings(((sheet, sheet.won) for sheet in sheets), distinct=True).count
        yield divide(add_up(_simulated_seat_values(swiss, sheet) for sheet in sheets), games, NO_HISTORY)
