"""Match points and the three percentages of the Magic Tournament Rules."""

from fractions import Fraction
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.base import Progress, Scores
from scoring.exact import Averager, ratio
from scoring.fixed.points import FixedPoints, point_params, points_for
from scoring.standings import Column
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


class Tally(NamedTuple):
    points: int
    match_rate: Fraction  # Both rates are before the floor.
    game_rate: Fraction
    opponents: tuple[str, ...]  # One entry per meeting.


def _games(uid: str, entry: Entry) -> tuple[int, int]:
    """Game points, and games played."""
    if entry.outcome is Outcome.BYE:
        return GAME_WIN * BYE_GAMES, BYE_GAMES
    if entry.pod is None or not entry.pod.result:
        return 0, 0
    games = [game.winners for game in entry.pod.games] or [entry.pod.result]
    return sum(GAME_WIN if len(winners) == 1 else 1 for winners in games if uid in winners), len(games)


def _opponents(uid: str, entry: Entry) -> list[str]:
    if entry.pod is None or entry.outcome is Outcome.BYE:
        return []
    return [other for other in entry.pod.players if other != uid]


def _tally(swiss: Swiss, uid: str) -> Tally:
    entries = swiss.entries(uid)
    points = points_for(entries, swiss.params)
    games = [_games(uid, entry) for entry in entries]
    return Tally(
        points,
        ratio(points, swiss.params["win_points"] * len(entries)),
        ratio(sum(earned for earned, _ in games), GAME_WIN * sum(played for _, played in games)),
        tuple(other for entry in entries for other in _opponents(uid, entry)),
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
        floor = Fraction(swiss.params["tiebreak_floor"])
        tallies = {uid: _tally(swiss, uid) for uid in swiss.uids}
        game_rates = {uid: max(floor, tally.game_rate) for uid, tally in tallies.items()}
        matches = Averager({uid: max(floor, tally.match_rate) for uid, tally in tallies.items()}, floor)
        games = Averager(game_rates, floor)
        note = Message(
            gettext_noop("Match-win and game-win percentages count as at least %(floor)s."),
            {"floor": swiss.params["tiebreak_floor"]},
        )
        return Scores(
            [tally.points for tally in tallies.values()],
            {
                OMW.key: [matches.mean(tally.opponents) for tally in tallies.values()],
                GW.key: list(game_rates.values()),
                OGW.key: [games.mean(tally.opponents) for tally in tallies.values()],
            },
            notes=(note,),
        )
