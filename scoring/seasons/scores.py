"""What one placement is worth, part by part."""

from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal

from rulebook.params import Values
from scoring.seasons.points import as_decimal, in_full, shown, to_hundredths
from scoring.seasons.results import BYE, DRAW, WIN, Placement
from scoring.seasons.rows import Part, Source
from scoring.seasons.rules import Achievement

_NOTHING = Decimal(0)


class Scorer:
    """Scores placements under checked rules."""

    def __init__(self, rules: Values, achievements: Iterable[Achievement]) -> None:
        self._place_points = [as_decimal(points) for points in rules["place_points"]]
        self._players_needed: dict[int, int] = dict(enumerate(rules["place_attendance"], 1))
        self._shares_places: bool = rules["share_level_places"]
        self._factor = as_decimal(rules["match_points_factor"])
        self._attendance = Source.ATTENDED.part(as_decimal(rules["attendance_points"]))
        self._played = as_decimal(rules["match_played_points"])
        self._won = as_decimal(rules["match_won_points"])
        self._drawn = as_decimal(rules["match_drawn_points"])
        self._match_limit: int | None = rules["matches_counted"] or None
        self._achievements = {achievement.key: achievement for achievement in achievements}
        self._known: dict[Hashable, tuple[Part, ...]] = {}

    def parts(self, placement: Placement, players: int) -> tuple[Part, ...]:
        """The points for a placement in an event of so many `players`, before the event's weight."""
        # A long season repeats the same few results, and their rows can share the parts.
        place = min(placement.place, len(self._place_points) + 1)
        key = (place, *placement.level_places, players, placement.points, placement.played)
        if key not in self._known:
            self._known[key] = (
                *self._for_place(placement, players),
                *self._for_points(placement.points),
                *([self._attendance] if self._attendance.points else []),
                *self._for_matches(placement.played),
            )
        return self._known[key] + tuple(self._for_achievements(placement))

    def _for_place(self, placement: Placement, players: int) -> Iterator[Part]:
        place, last_paid = placement.place, len(self._place_points)
        if self._shares_places and placement.level_places:
            first, last = placement.level_places
            if pot := sum(self._paid(each, players) for each in range(first, min(last, last_paid) + 1)):
                share = to_hundredths(Decimal(pot) / (last - first + 1))
                yield Source.SHARED.part(share, first=first, last=last)
        elif place <= last_paid and self._place_points[place - 1]:
            if points := self._paid(place, players):
                yield Source.PLACE.part(points, place=place)
            else:
                needed = self._players_needed[place]
                yield Source.TOO_FEW.part(_NOTHING, place=place, needed=needed, players=players)

    def _paid(self, place: int, players: int) -> Decimal:
        return self._place_points[place - 1] if players >= self._players_needed.get(place, 0) else _NOTHING

    def _for_points(self, points: Decimal) -> Iterator[Part]:
        if self._factor == 1:
            yield Source.POINTS.part(points)
        elif self._factor:
            yield Source.SCALED.part(
                points * self._factor, points=shown(points), factor=in_full(self._factor)
            )

    def _for_matches(self, played: str) -> Iterator[Part]:
        if not (self._played or self._won or self._drawn):
            return
        counted = played[: self._match_limit]
        for source, points, count in (
            (Source.PLAYED, self._played, len(counted)),
            (Source.WON, self._won, counted.count(WIN) + counted.count(BYE)),
            (Source.DRAWN, self._drawn, counted.count(DRAW)),
        ):
            if points and count:
                yield source.part(points * count, count=count)
        if left_out := len(played) - len(counted):
            yield Source.OVER_CAP.part(_NOTHING, limit=self._match_limit, count=left_out)

    def _for_achievements(self, placement: Placement) -> Iterator[Part]:
        for key, count in sorted(placement.achievements.items()):
            # An event that has moved keeps its claims from the other season's list.
            if count and (achievement := self._achievements.get(key)):
                yield Source.ACHIEVED.part(achievement.points * count, name=achievement.name, count=count)
