"""Counting a store's results again, as a background task runs it."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import F, Model, QuerySet
from django.utils import timezone

from interchange.memory import collector_paused
from tournaments.core.code_version import CODE_VERSION
from tournaments.core.encoding import RowEncoder
from tournaments.core.store_editing import locked_store
from tournaments.models import PersonRecord, Rating, SeasonMetagame, SeasonRow, Store
from tournaments.seasons.computing import metagames, placements, totals

T = TypeVar("T")

HEARTBEAT_SECONDS = 5
_ROWS_AT_ONCE = 500


def refresh(store_id: int) -> None:
    """Bring the store's results, tables, records and ratings up to date.

    A run stores no more once the store's `Recount` rows differ from those that it began with. They do after
    a change, which leaves the store stale, and after another run has stored something. Merely starting stops
    no other run: two workers would stop each other's for ever.
    """
    store = Store.objects.filter(pk=store_id).first()
    if store is None:
        return
    # With none, this run could not tell that another had come and gone.
    seen = _recounts(store) or {store.recounts.create().pk}
    placements.withdraw_results(store_id)
    for tournament in _keeping_claim(store, list(placements.without_results(store_id))):
        placements.store_results(tournament)
    _store_totals(store, seen)


@collector_paused()
def _store_totals(store: Store, seen: set[int]) -> None:
    inputs = totals.read_inputs(store.pk)

    # The tables go first, since a room may be watching one.
    tables = _Difference.of(SeasonRow.objects.filter(season__store=store), totals.season_rows(inputs))
    with locked_store(store):
        if _recounts(store) != seen:
            return
        if tables.save():
            seen.add(store.recounts.create().pk)  # Another run's difference is now out of date.
            _tell_pages(store)

    records = _Difference.of(PersonRecord.objects.filter(person__store=store), totals.record_rows(inputs))
    rated = totals.rating_rows(inputs, _keeping_claim(store, inputs.events))
    ratings = _Difference.of(Rating.objects.filter(person__store=store), rated)
    decks = _Difference.of(
        SeasonMetagame.objects.filter(season__store=store), metagames.rows_for(inputs.seasons)
    )
    with locked_store(store):
        if _recounts(store) == seen:
            records.save()
            ratings.save()
            decks.save()
            store.recounts.filter(pk__in=seen).delete()
            Store.objects.filter(pk=store.pk).update(computed_version=CODE_VERSION)
            _tell_pages(store)


def _recounts(store: Store) -> set[int]:
    return set(store.recounts.values_list("pk", flat=True))


def _tell_pages(store: Store) -> None:
    store.seasons.update(revision=F("revision") + 1)


def _keeping_claim(store: Store, items: Iterable[T]) -> Iterator[T]:
    """Yield the items, and show now and then that the task is alive."""
    shown_at = time.monotonic()
    for item in items:
        if time.monotonic() - shown_at >= HEARTBEAT_SECONDS:
            shown_at = time.monotonic()
            Store.objects.filter(pk=store.pk).update(claimed_at=timezone.now())
        yield item


@dataclass(frozen=True)
class _Difference:
    """The few rows that a recount changes, found first so that the lock is held only to write them."""

    stored: QuerySet[Any]
    outdated: Sequence[int]
    missing: Sequence[Model]

    @classmethod
    def of(cls, stored: QuerySet[Any], wanted: Iterable[Model]) -> "_Difference":
        columns = [field.attname for field in stored.model._meta.concrete_fields if field.attname != "id"]
        # As text, which can be a key although a column holds JSON.
        missing = {_as_text([getattr(row, column) for column in columns]): row for row in wanted}
        rows = stored.values_list("pk", *columns).iterator(_ROWS_AT_ONCE)
        outdated = [pk for pk, *values in rows if missing.pop(_as_text(values), None) is None]
        return cls(stored, outdated, list(missing.values()))

    def save(self) -> bool:
        """Write the difference, and return whether there was any."""
        rows = self.stored.model._base_manager
        for start in range(0, len(self.outdated), _ROWS_AT_ONCE):
            rows.filter(pk__in=self.outdated[start : start + _ROWS_AT_ONCE]).delete()
        rows.bulk_create(self.missing, batch_size=_ROWS_AT_ONCE)
        return bool(self.outdated or self.missing)


def _as_text(values: list[Any]) -> str:
    return json.dumps(values, cls=RowEncoder, sort_keys=True)
