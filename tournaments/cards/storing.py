"""Writing a catalog's rows, in steps so short that a room's reports never wait long on SQLite."""

import json
import os
from contextlib import suppress
from dataclasses import fields
from datetime import datetime, timedelta
from itertools import islice
from typing import IO

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import Error, transaction
from django.utils import timezone

from interchange.decks.cards import Card
from interchange.decks.scryfall import read_cards
from rulebook.messages import Message, gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.queueing import let_others_write
from tournaments.core.signals import catalog_changed
from tournaments.jobs.progress import Progress, Report
from tournaments.models import CardCatalog, CatalogCard

CARDS_AT_ONCE = 500
LONGEST_FILLING = timedelta(hours=1)  # After it, a half-filled catalog was left by a process that died.
READERS_GRACE = timedelta(minutes=5)  # For a check that began before its catalog was replaced.
_ROWS_DELETED_AT_ONCE = 1000
_PAUSE_SECONDS = 0.05


def fill(
    file: IO[bytes], source: CardCatalog.Source, published_at: datetime | None, report: Report
) -> CardCatalog:
    """Store the file's cards as a catalog that is not in use yet."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    catalog = CardCatalog.objects.create(
        source=source, published_at=published_at, delete_after=timezone.now() + LONGEST_FILLING
    )
    try:
        cards = read_cards(file)
        while batch := list(islice(cards, CARDS_AT_ONCE)):
            CatalogCard.objects.bulk_create(row for card in batch for row in _rows_for(card, catalog))
            catalog.card_count += len(batch)
            so_far = {"count": intcomma(catalog.card_count)}
            message = Message(gettext_noop("Reading the cards: %(count)s so far."), so_far)
            report(Progress(message, 100 * file.tell() // size))
            let_others_write(_PAUSE_SECONDS)
    except BaseException:
        with suppress(Error):
            CardCatalog.objects.filter(pk=catalog.pk).update(delete_after=timezone.now())
        raise
    return catalog


def _rows_for(card: Card, catalog: CardCatalog) -> list[CatalogCard]:
    values = {field.name: getattr(card, field.name) for field in fields(card)}
    data = json.dumps(values, separators=(",", ":"))
    return [CatalogCard(catalog=catalog, key=key, data=data) for key in card.keys]


@transaction.atomic
def put_in_use(catalog: CardCatalog) -> None:
    """Swap a catalog that has been filled for the one in use."""
    retire()
    still_whole = CardCatalog.objects.filter(pk=catalog.pk, delete_after__gt=timezone.now())
    if not still_whole.update(
        in_use=True, delete_after=None, card_count=catalog.card_count, loaded_at=timezone.now()
    ):
        raise ConflictError(
            "job_expired",
            gettext_noop("The server did not get this done in time, and nothing was changed. Try again."),
        )


def retire() -> None:
    CardCatalog.objects.filter(in_use=True).update(in_use=False, delete_after=timezone.now() + READERS_GRACE)
    catalog_changed.send(CardCatalog)


def purge() -> None:
    """Delete the catalogs that were replaced, removed or never finished."""
    for catalog in list(CardCatalog.objects.filter(delete_after__lte=timezone.now())):
        while ids := list(catalog.cards.order_by("pk").values_list("pk", flat=True)[:_ROWS_DELETED_AT_ONCE]):
            CatalogCard.objects.filter(pk__in=ids).delete()
            let_others_write(_PAUSE_SECONDS)
        catalog.delete()
