"""Points for each place at the table, shared evenly by those who share a place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Outcome
from scoring.arithmetic import Arithmetic, Floats
from scoring.base import Progress, Scores
from scoring.explanation import RESULT, ROUND, Cell, Section, section
from scoring.fixed.points import MAX_POINTS, POINTS, FixedPoints, adjustment_lines, tiebreak_params
from scoring.sheets import Array, Sheet, add_up
from scoring.standings import Row
from scoring.swiss import Entry, Swiss
from scoring.tiebreakers.places import finish_in_words, finish_of
from scoring.tiebreakers.settings import POD_FLOOR

PARTS = 60  # Of a point. Up to six players can share a sum of these exactly.

PLACE_POINTS = Param(
    "place_points",
    Kind.INTEGER,
    [6, 4, 2, 0],
    gettext_noop("Points for each place"),
    gettext_noop("First place first. Players who share a place share those places' points evenly."),
    minimum=0,
    maximum=MAX_POINTS,
    many=True,
)
SHORT_POD_POINTS = replace(
    PLACE_POINTS,
    name="short_pod_points",
    default=[],
    label=gettext_noop("Points for each place in a short pod"),
    help=gettext_noop(
        "For a pod below the preferred size, such as 6, 3, 0. Leave it blank for the same points."
    ),
)
POINTS_FOR_BYE = Param(
    "points_for_bye",
    Kind.INTEGER,
    None,
    gettext_noop("Points for a bye"),
    gettext_noop("Leave it blank for the points of first place."),
    minimum=0,
    maximum=MAX_POINTS,
)


def _points_at(swiss: Swiss, seats: int) -> list[int]:
    """For each place at a table of this size. Places past the end of the list get nothing."""
    short = seats < swiss.config.pod_sizes[0] and swiss.params[SHORT_POD_POINTS.name]
    return [*(short or swiss.params[PLACE_POINTS.name])[:seats], *[0] * seats][:seats]


def _for_bye(params: Values) -> int:
    stated = params[POINTS_FOR_BYE.name]
    return int(params[PLACE_POINTS.name][0] if stated is None else stated)


def _share(points: Sequence[int], place: int, sharing: int) -> Fraction:
    return Fraction(PARTS * sum(points[place - 1 : place - 1 + sharing]) // sharing, PARTS)


def _worth(swiss: Swiss, uid: str, entry: Entry) -> Fraction:
    if entry.outcome is Outcome.BYE:
        return Fraction(_for_bye(swiss.params))
    if entry.pod is None or (finish := finish_of(swiss, uid, entry)) is None:
        return Fraction(0)
    return _share(_points_at(swiss, len(entry.pod.players)), finish.place, finish.sharing)


def _parts(swiss: Swiss, sheet: Sheet) -> Array:
    """Each player's points in one round, in `PARTS`."""
    most = len(sheet.seating.seats)
    # By a table's size and a place: the points of all the places up to that one.
    running = np.zeros((most + 1, most + 1), dtype=np.int64)
    for seats in range(1, most + 1):
        running[seats, 1 : seats + 1] = np.cumsum(_points_at(swiss, seats))
    sizes, sharing = sheet.seating.by_player(sheet.seating.sizes), sheet.tally.sharing
    ahead = np.maximum(sheet.tally.place - 1, 0)
    pot = running[sizes, ahead + sharing] - running[sizes, ahead]
    parts: Array = PARTS * pot // np.maximum(sharing, 1) + PARTS * _for_bye(swiss.params) * sheet.byes
    return parts


def _plain(points: Fraction | float) -> float:
    """As the standings hold points. Equal fractions give equal floats, so ties stay ties."""
    return int(points) if points == int(points) else float(points)


class ByPlace(FixedPoints):
    name = "ScoringByPlace"
    label = gettext_noop("Points by place")
    pod_sizes = (3, 4, 5, 6)
    caps_games = True
    tiebreak_order = ("first_places", "opponent_point_rate", "second_places")
    params = (PLACE_POINTS, SHORT_POD_POINTS, POINTS_FOR_BYE, *tiebreak_params(pod_sizes, POD_FLOOR))

    def points(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Array:
        return self.points_in(swiss, sheets, Floats())

    def points_in(self, swiss: Swiss, sheets: Sequence[Sheet], arithmetic: Arithmetic) -> Array:
        return arithmetic.rates(add_up(_parts(swiss, sheet) for sheet in sheets), np.array([[PARTS]]))

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        scores = super().score(swiss, progress)
        return replace(scores, points=list(map(_plain, scores.points)))

    def earned(self, swiss: Swiss, uid: str, entries: Iterable[Entry]) -> float:
        return _plain(swiss.adjustments.get(uid, 0) + sum(_worth(swiss, uid, entry) for entry in entries))

    def gains(self, swiss: Swiss) -> Mapping[Outcome, Sequence[float]]:
        sizes = {*swiss.config.pod_sizes, *(len(pod.players) for r in swiss.rounds for pod in r.pending_pods)}
        gains: dict[Outcome, list[float]] = {
            outcome: [] for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
        }
        for points in (_points_at(swiss, seats) for seats in sizes):
            for place in range(1, len(points) + 1):
                for sharing in range(1, len(points) - place + 2):
                    outcome = Outcome.LOSS if place > 1 else Outcome.DRAW if sharing > 1 else Outcome.WIN
                    gains[outcome].append(float(_share(points, place, sharing)))
        return {outcome: own or [0] for outcome, own in gains.items()} | {
            Outcome.BYE: [_for_bye(swiss.params)]
        }

    def round_worth(self, params: Values) -> float:
        return float(max(params[PLACE_POINTS.name] + params[SHORT_POD_POINTS.name]))

    def points_section(self, swiss: Swiss, row: Row) -> Section:
        params = swiss.params
        template = gettext_noop(
            "The places are worth %(points)s, and a bye %(bye)s. Players who share a place share those "
            "places' points. Where only the winner was reported, the others share second."
        )
        listed = {
            name: ", ".join(map(str, params[name])) for name in (PLACE_POINTS.name, SHORT_POD_POINTS.name)
        }
        summary = Message(template, {"points": listed[PLACE_POINTS.name], "bye": _for_bye(params)})
        if short := listed[SHORT_POD_POINTS.name]:
            template = gettext_noop("%(rule)s In a short pod the places are worth %(points)s.")
            summary = Message(template, {"rule": summary, "points": short})
        lines: list[tuple[Cell, ...]] = [
            (str(e.number), finish_in_words(swiss, row.uid, e), POINTS.format(_worth(swiss, row.uid, e)))
            for e in swiss.entries(row.uid)
        ]
        lines += adjustment_lines(swiss, row.uid)
        return section(POINTS, row, summary, (ROUND, RESULT, POINTS.title), lines)
