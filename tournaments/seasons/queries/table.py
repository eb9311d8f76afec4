"""Reading a season's stored table, and explaining one of its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import reduce

from django.db.models import QuerySet

from rulebook.messages import Message, gettext_noop
from rulebook.names import fold
from scoring import seasons
from scoring.seasons.points import EXACT
from tournaments.core.errors import MissingError
from tournaments.models import FinalResults, Person, Season, SeasonRow
from tournaments.regulars.queries.lookups import find_person
from tournaments.seasons.queries.events import counted_events


@dataclass(frozen=True, slots=True)
class Line:
    """A row of the table with its person."""

    person: Person
    position: int
    row: seasons.SeasonRow
    events_needed: int  # How many more would qualify them.

    @classmethod
    def of(cls, stored: SeasonRow, events: Iterable[FinalResults] | None = None) -> "Line":
        """Read a stored row, with its scores in these `events` or else in all."""
        keys = None if events is None else {str(results.pk) for results in events}
        row = seasons.SeasonRow.from_json(stored.data, keys)
        # Until the table catches up with a change of the rules, the two can disagree.
        needed = 0 if row.qualified else max(stored.season.rules.get("minimum_events", 0) - row.events, 1)
        return cls(stored.person, stored.position, row, needed)

    def within(self, division: str | None) -> "Line":
        """Return the line as the table of its division has it, if that one is asked for."""
        return (
            replace(self, row=self.row.in_division()) if division and division == self.row.division else self
        )

    @property
    def extra(self) -> Decimal:
        """Bonuses and adjustments together."""
        return _sum(part.points for part in self.row.extras)

    @property
    def left_out(self) -> Decimal:
        """The sum of the scores that are not among the best."""
        return _sum(score.score for score in self.row.scores if not score.counted)

    def scores_in(self, events: Iterable[FinalResults]) -> list[seasons.EventScore | None]:
        by_event = {score.event: score for score in self.row.scores}
        return [by_event.get(str(results.pk)) for results in events]


def _sum(numbers: Iterable[Decimal]) -> Decimal:
    return reduce(EXACT.add, numbers, Decimal(0))


def rows_of(season: Season, search: str = "", division: str | None = None) -> QuerySet[SeasonRow]:
    """Return the table's rows in order. `search` is part of a name, whatever its case and accents."""
    rows = season.rows.select_related("person").order_by("position")
    rows = rows.filter(division=division) if division else rows
    return rows.filter(person__search_name__contains=fold(search)) if search else rows


def divisions_in(season: Season) -> list[str]:
    """Return the divisions that the table's people are in, youngest first as the latest event has them."""
    names = set(season.rows.exclude(division="").order_by().values_list("division", flat=True).distinct())
    latest = names and season.tournaments.filter(settings__has_key="divisions").order_by("pk").last()
    known = [name for name in latest.division_names if name in names] if latest else []
    return known + sorted(names.difference(known))


def line_of(season: Season, person: Person) -> Line | None:
    stored = rows_of(season).filter(person=person.merged_into_id or person.pk).first()
    return Line.of(stored) if stored else None


def find_line(season: Season, person_uid: str) -> Line:
    if (line := line_of(season, find_person(season.store, person_uid))) is None:
        raise MissingError("not_in_table", gettext_noop("That person is not in this season's table."))
    return line


@dataclass(frozen=True, slots=True)
class Neighbour:
    line: Line
    is_level: bool
    why: Message  # With the upper row's figure first.


@dataclass(frozen=True, slots=True)
class Explanation:
    line: Line
    # The latest first. An event is None from the moment that it leaves the season until the table catches up.
    scores: Sequence[tuple[FinalResults | None, seasons.EventScore]]
    above: Neighbour | None
    below: Neighbour | None


def explain(season: Season, line: Line) -> Explanation:
    played = counted_events(season).filter(pk__in=[int(score.event) for score in line.row.scores])
    events = {str(results.pk): results for results in played}
    above = below = None
    for other in map(Line.of, rows_of(season).filter(position__in=(line.position - 1, line.position + 1))):
        is_level = other.row.rank == line.row.rank
        if other.position < line.position:
            above = Neighbour(other, is_level, seasons.why_ahead(other.row, line.row))
        else:
            below = Neighbour(other, is_level, seasons.why_ahead(line.row, other.row))
    scores = [(events.get(score.event), score) for score in reversed(line.row.scores)]
    return Explanation(line, scores, above, below)
