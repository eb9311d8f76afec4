"""What a person's page holds, for each of those who may read it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, QuerySet, Value

from scoring import seasons
from tournaments.core.visibility import standings_shown
from tournaments.models import Person, PersonRecord, Placement, Player, Rating, Season, SeasonRow, Store
from tournaments.regulars.queries.lookups import entries_of, with_merged
from tournaments.regulars.queries.publicity import public_placements, with_public_page

MOST_SEASONS = 10
MOST_OPEN_ENTRIES = 5
MOST_PUBLIC_OPPONENTS = 50  # Each has to be checked for privacy before they can be paged.


class Reader(Enum):
    STAFF = auto()
    SELF = auto()
    PUBLIC = auto()


class Played(NamedTuple):
    """One finished event of a person's. With its standings hidden, it has no place and no record."""

    event_id: int
    slug: str
    name: str
    date: datetime.date
    player_uid: str
    player_count: int
    place: int | None
    wins: int | None
    losses: int | None
    draws: int | None
    division: str = ""  # Then `player_count` and `place` count within it.


class Opponent(NamedTuple):
    person: Person
    meetings: int
    wins: int
    losses: int
    draws: int


class InSeason(NamedTuple):
    season: Season
    rank: int
    total: str
    qualified: bool
    division: str
    division_rank: int


@dataclass(frozen=True)
class Profile:
    store: Store
    person: Person  # Not one who is merged into another.
    reader: Reader

    @cached_property
    def record(self) -> PersonRecord | None:
        return PersonRecord.objects.filter(person=self.person).first()

    @property
    def placements(self) -> QuerySet[Placement]:
        """The finished events, the latest first. Pass each row of a page to `played`."""
        rows = public_placements() if self.reader is Reader.PUBLIC else Placement.objects.all()
        event = "results__tournament"
        shown = ExpressionWrapper(standings_shown(event), BooleanField())
        return (
            rows.filter(person__in=with_merged(self.person), results__tournament__deleted_at=None)
            .annotate(
                slug=F(f"{event}__slug"),
                name=F(f"{event}__name"),
                date=F("results__date"),
                player_count=F("results__player_count"),
                division_sizes=F("results__division_sizes"),
                shown=shown if self.reader is Reader.SELF else Value(True),
            )
            .only("results", "player_uid", "division", "place", "outcomes")
            .order_by("-date", "-results")
        )

    @property
    def open_entries(self) -> list[Player]:
        """For staff, the entries in events that are not finished."""
        if self.reader is not Reader.STAFF:
            return []
        entries = entries_of(self.person).filter(tournament__finished=False, tournament__deleted_at=None)
        return list(entries.select_related("tournament").order_by("-pk")[:MOST_OPEN_ENTRIES])

    @property
    def seasons(self) -> list[InSeason]:
        rows = SeasonRow.objects.filter(person=self.person, season__deleted=False)
        if self.reader is Reader.PUBLIC:
            rows = rows.filter(season__listed=True)
        latest = rows.select_related("season").order_by("-season")[:MOST_SEASONS]
        read = ((row.season, seasons.SeasonRow.from_json(row.data | {"scores": []})) for row in latest)
        return [
            InSeason(
                season, row.rank, seasons.shown(row.total), row.qualified, row.division, row.division_rank
            )
            for season, row in read
        ]

    @property
    def ratings(self) -> list[Rating]:
        if self.reader is not Reader.STAFF and not self.store.shows_ratings:
            return []
        return list(self.person.ratings.order_by("-matches", "game"))

    @property
    def head_to_head(self) -> list[list[int]]:
        """The lines of `PersonRecord.head_to_head` that the reader may see. Pass a page to `opponents`."""
        lines: list[list[int]] = self.record.head_to_head if self.record else []
        if self.reader is not Reader.PUBLIC:
            return lines
        lines = lines[:MOST_PUBLIC_OPPONENTS]
        people = with_public_page(Person.objects.filter(pk__in=[line[0] for line in lines]))
        shown = set(people.values_list("pk", flat=True))
        return [line for line in lines if line[0] in shown]


def played(placement: Placement) -> Played:
    """Return a row of `Profile.placements` as it is shown."""
    row = vars(placement)
    result = (placement.place, *map(placement.outcomes.count, "WLD")) if row["shown"] else (None,) * 4
    event = (placement.results_id, row["slug"], row["name"], row["date"])
    count = row["division_sizes"].get(placement.division, row["player_count"])
    return Played(*event, placement.player_uid, count, *result)._replace(division=placement.division)


def opponents(lines: Sequence[Sequence[int]]) -> list[Opponent]:
    """Return these lines with their people. Anyone erased since they were computed is left out."""
    people = Person.objects.filter(erased=False).in_bulk([line[0] for line in lines])
    return [Opponent(people[pk], *counts) for pk, *counts in lines if pk in people]
