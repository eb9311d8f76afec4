"""The rows that a store's results add up to: seasons' tables, people's records and ratings."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from scoring import seasons
from scoring.seasons.records import person_records
from tournaments.core.loading import consistent_read
from tournaments.models import Person, PersonRecord, Rating, Season, SeasonRow, Tournament
from tournaments.seasons.computing.placements import people_keys, stored_divisions, stored_results


@dataclass(frozen=True)
class Inputs:
    """All that the totals rest on, as of one moment."""

    events: Sequence[seasons.EventResults]
    keys: Mapping[int, str]
    erased: frozenset[str]
    seasons: Sequence[Season]  # With their achievements and adjustments.
    season_of: Mapping[int, int | None]  # By event.
    divisions: Mapping[int, Mapping[str, str]]  # By event, then by person.


def read_inputs(store_id: int) -> Inputs:
    with consistent_read():
        keys = people_keys(store_id)
        erased = Person.objects.filter(store=store_id, erased=True).values_list("pk", flat=True)
        held = Season.objects.filter(store=store_id, deleted=False)
        return Inputs(
            stored_results(store_id, keys),
            keys,
            frozenset(map(str, erased)),
            list(held.prefetch_related("achievements", "adjustments")),
            dict(Tournament.objects.filter(store=store_id).values_list("pk", "season")),
            stored_divisions(store_id, keys),
        )


def season_rows(inputs: Inputs) -> Iterator[SeasonRow]:
    events = defaultdict(list)
    divisions: defaultdict[int | None, dict[str, str]] = defaultdict(dict)  # A person's latest stands.
    for event in inputs.events:
        season_id = inputs.season_of.get(int(event.key))
        events[season_id].append(event)
        divisions[season_id] |= inputs.divisions.get(int(event.key), {})
    for season in inputs.seasons:
        achievements = [seasons.Achievement(a.uid, a.name, a.points) for a in season.achievements.all()]
        adjustments = [
            seasons.Adjustment(inputs.keys[each.person_id], each.points, each.reason)
            for each in sorted(season.adjustments.all(), key=lambda each: each.pk)
        ]
        table = seasons.season_table(
            season.rules, events[season.pk], achievements, adjustments, divisions[season.pk]
        )
        for position, row in enumerate(table, 1):
            yield SeasonRow(
                season_id=season.pk,
                person_id=int(row.person),
                position=position,
                division=row.division,
                data=row.to_json(),
            )


def record_rows(inputs: Inputs) -> Iterator[PersonRecord]:
    for person, record in person_records(inputs.events).items():
        if person in inputs.erased:
            continue
        against = [
            [int(other), met.meetings, met.wins, met.losses, met.draws]
            for other, met in record.against.items()
            if other not in inputs.erased
        ]
        yield PersonRecord(
            person_id=int(person),
            events=record.events,
            events_won=record.events_won,
            wins=record.wins,
            losses=record.losses,
            draws=record.draws,
            last_played=datetime.date.fromisoformat(record.last_played),
            head_to_head=sorted(against, key=lambda line: (-line[1], line[0])),
        )


def rating_rows(inputs: Inputs, events: Iterable[seasons.EventResults]) -> Iterator[Rating]:
    """Yield the ratings after `events`, which are those of `inputs`. The erased are rated, and get no row."""
    dates = {event.key: event.date for event in inputs.events}
    for game, ratings in seasons.rate(events).items():
        for person, rating in ratings.items():
            if person not in inputs.erased:
                history = [[dates[event], round(value, 1)] for event, value in rating.history]
                yield Rating(
                    person_id=int(person),
                    game=game,
                    value=rating.value,
                    matches=rating.matches,
                    history=history,
                )
