"""Reading the catalog."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from interchange.decks.cards import Card, Catalog
from tournaments.models import CardCatalog, CatalogCard, Job
from tournaments.models.job import LOADING_CARDS, JobQuerySet

_KEYS_AT_ONCE = 30_000  # By default, SQLite takes 32,766 values in a query.
FRESH_FOR = timedelta(hours=24)  # Scryfall asks that what it sends is cached for this long.


@dataclass(frozen=True)
class StoredCatalog:
    """One load's cards. It goes on giving those if another load ends meanwhile."""

    catalog_id: int

    def find(self, keys: Collection[str]) -> Mapping[str, Card]:
        cards = CatalogCard.objects.filter(catalog=self.catalog_id).values_list("key", "data")
        wanted = list(keys)
        return {
            key: _card_from(json.loads(data))
            for start in range(0, len(wanted), _KEYS_AT_ONCE)
            for key, data in cards.filter(key__in=wanted[start : start + _KEYS_AT_ONCE])
        }

    def keys(self) -> Collection[str]:
        return set(CatalogCard.objects.filter(catalog=self.catalog_id).values_list("key", flat=True))


def _card_from(data: Mapping[str, Any]) -> Card:
    """A field that `Card` has gained since the load takes its default."""
    known: dict[str, Any] = {
        field.name: tuple(value) if isinstance(value := data[field.name], list) else value
        for field in fields(Card)
        if field.name in data
    }
    return Card(**known)


def catalog_in_use() -> CardCatalog | None:
    return CardCatalog.objects.filter(in_use=True).first()


def current_catalog() -> Catalog | None:
    """Return the cards to check lists against. Use it at once: a replaced catalog is deleted in minutes."""
    loaded = catalog_in_use()
    return StoredCatalog(loaded.pk) if loaded else None


def catalog_version() -> str:
    """Return text for cache keys that changes with each load. It is empty while there is no catalog."""
    loaded = catalog_in_use()
    return loaded.version.hex if loaded else ""


def next_download_at(loaded: CardCatalog | None) -> datetime | None:
    """Return when Scryfall may be asked again, or None if it may be now."""
    if loaded is None or loaded.source != CardCatalog.Source.DOWNLOAD:
        return None
    until = loaded.loaded_at + FRESH_FOR
    return until if loaded.loaded_at <= timezone.now() < until else None


def open_loads() -> JobQuerySet:
    return Job.objects.open().filter(kind__in=LOADING_CARDS).order_by("pk")
