"""An event's rows as plain data, which snapshots and hand-over files are made of.

A dump maps a model's name to its `columns` and `rows`. It is a stored format: a column that is missing
takes its default, so adding a field is safe, but renaming one needs a step in `rows_in`.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

from django.apps import apps
from django.db import models

from tournaments.core.encoding import RowEncoder
from tournaments.models import Account, Tournament

Dump = dict[str, Any]
Model = type[models.Model]
_ROWS_AT_ONCE = 1000

# Each model that holds part of an event, parents first, and the lookup that leads to the event.
PLAY = {
    "tournament": "pk",
    "player": "tournament",
    "teammember": "player__tournament",
    "groupseat": "player__tournament",
    "phaseclock": "tournament",
    "reservation": "player__tournament",
    "queueentry": "player__tournament",
    "penalty": "player__tournament",
    "round": "tournament",
    "mark": "round__tournament",
    "pod": "round__tournament",
    "seat": "round__tournament",
    "game": "pod__round__tournament",
    "gamerecord": "pod__round__tournament",
    "report": "author__tournament",
    "judgecall": "pod__round__tournament",
    "extension": "pod__round__tournament",
    "deckcheck": "player__tournament",
    "claim": "player__tournament",
    "handout": "player__tournament",
}
# These only move forward, so a snapshot has none and restoring one leaves them alone.
LASTING = {
    "credential": "tournament",
    "announcement": "tournament",
    "change": "tournament",
    "change_players": "change__tournament",
}

# An event's place in its store.
STORE_COLUMNS = (
    "store_id",
    "listed",
    "public_joining",
    "series_id",
    "previous_id",
    "season_id",
    "weight",
    "playoff_of_id",
)
# What is true of one copy and not of the event. The history's rows name ids that mean nothing elsewhere.
_LOCAL_COLUMNS = {
    "tournament": {"frozen", "deleted_at", "queue_due_at", "announced_until", *STORE_COLUMNS},
    "change": {"rows", "row_count", "undoes_id", "revision"},
}


def model_named(name: str) -> Model:
    model: Model = apps.get_model("tournaments", name)
    return model


@cache
def fields_of(name: str) -> Mapping[str, "models.Field[Any, Any]"]:
    """Return a model's dumped fields by column, without links to accounts, which stay on the server."""
    return {
        field.attname: field
        for field in model_named(name)._meta.concrete_fields
        if field.related_model is not Account and field.attname not in _LOCAL_COLUMNS.get(name, ())
    }


def rows_of(tournament: Tournament, name: str) -> models.QuerySet[Any]:
    return model_named(name)._base_manager.filter(**{(PLAY | LASTING)[name]: tournament.pk}).order_by("pk")


def dump(tournament: Tournament, names: Iterable[str]) -> Dump:
    """Return the event's rows of these models. The caller holds the event's lock or a consistent read."""
    columns = {name: list(fields_of(name)) for name in names}
    return {
        name: {"columns": listed, "rows": list(rows_of(tournament, name).values_list(*listed))}
        for name, listed in columns.items()
    }


def encoded(data: Any) -> bytes:
    return json.dumps(data, cls=RowEncoder, separators=(",", ":")).encode()


def unpacked(packed: bytes | memoryview) -> Dump:
    """Decode a dump as a snapshot stores it."""
    data: Dump = json.loads(zlib.decompress(packed))
    return data


def encoded_in_parts(tournament: Tournament, names: Iterable[str]) -> Iterator[bytes]:
    """Yield `encoded(dump(...))` in chunks, so that a large event is never in memory whole."""
    for place, name in enumerate(names):
        columns = list(fields_of(name))
        yield b'%s%s:{"columns":%s,"rows":[' % (b"," if place else b"{", encoded(name), encoded(columns))
        rows, comma = rows_of(tournament, name).values_list(*columns).iterator(_ROWS_AT_ONCE), b""
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            yield comma + encoded(some)[1:-1]
            comma = b","
        yield b"]}"
    yield b"}"


def rows_in(data: Mapping[str, Any], name: str) -> Iterator[dict[str, Any]]:
    """Yield each of a model's rows in a dump by column, with the values as the model holds them."""
    fields = fields_of(name)
    table = data.get(name, {"columns": [], "rows": []})
    for row in table["rows"]:
        values = zip(table["columns"], row, strict=True)
        yield {column: fields[column].to_python(value) for column, value in values if column in fields}
