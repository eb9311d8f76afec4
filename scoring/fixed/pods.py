"""Fixed points for pods, with EDH_matchmaker's tiebreakers or a TopDeck-style one ahead of them."""

from collections.abc import Sequence
from fractions import Fraction

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.base import Progress, Scores
from scoring.exact import Averager, ratio
from scoring.fixed.points import FixedPoints, point_params, points_for
from scoring.standings import Column, Value
from scoring.stats import finished_pods, opponents_in, pod_stats
from scoring.swiss import Entry, Swiss

WIN_RATE_FLOOR = Fraction(1, 5)
OPPONENTS_IN_BYE = 3
_STAND_IN = ""  # The UID of an opponent whom a bye adds.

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


def uses_win_rate(params: Values) -> bool:
    return bool(params["tiebreakers"] == OPPONENT_WIN_RATE.key)


def win_rate(entries: Sequence[Entry], params: Values) -> Fraction:
    """Before the floor."""
    return ratio(points_for(entries, params), params["win_points"] * len(entries))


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
        return (OPPONENT_WIN_RATE, *USUAL_COLUMNS) if uses_win_rate(params) else USUAL_COLUMNS

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        points = {uid: points_for(swiss.entries(uid), swiss.params) for uid in swiss.uids}
        stats = pod_stats(swiss.config, swiss.rounds, points, self.round_worth(swiss.params)).values()
        tiebreakers: dict[str, Sequence[Value]] = {
            column.key: [getattr(player, column.key) for player in stats] for column in USUAL_COLUMNS
        }
        notes: tuple[Message, ...] = ()
        if uses_win_rate(swiss.params):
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
