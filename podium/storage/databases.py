"""What differs between SQLite and PostgreSQL when a whole database is handled."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLiteDatabase

Database = BaseDatabaseWrapper
Model = type[models.Model]

_BATCH_ROWS = 200  # A row can hold a snapshot of a whole event.
_WAIT_SECONDS = 20


class DamagedDatabaseError(sqlite3.DatabaseError):
    pass


def live() -> Database:
    return connections[DEFAULT_DB_ALIAS]


def live_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(live().settings_dict["NAME"]) if live().vendor == "sqlite" else None


@contextmanager
def sqlite_as(alias: str, path: Path) -> Iterator[Database]:
    """Under the default alias, even a data migration that names no database works on this file."""
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    usual = live()
    connections[alias] = database = SQLiteDatabase(usual.settings_dict | config, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = usual


def copy_sqlite(source: Path, target: Path) -> None:
    """One moment of the source, in one transaction on the target. Writers wait only for this copy."""
    with closing(_open(source)) as reader, closing(_open(target)) as writer, _noticing_damage():
        reader.backup(writer)


def check_sqlite(path: Path) -> None:
    with closing(_open(path)) as database, _noticing_damage():
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedDatabaseError(verdict.splitlines()[-1])


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_WAIT_SECONDS)


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = error.sqlite_errorcode & 0xFF
        if primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedDatabaseError(str(error)) from error
        raise


def replace_rows(source: Database, target: Database, tables: Iterable[Model]) -> None:
    """In one transaction. Both databases have the schema that `tables` describe."""
    tables = list(tables)
    with transaction.atomic(target.alias):
        names = [model._meta.db_table for model in tables]
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), names))
        for model in tables:
            _copy_table(source, target, model)
        target.check_constraints()
        set_last_ids(target, last_ids(source))


def _copy_table(source: Database, target: Database, model: Model) -> None:
    """Not `bulk_create`, which would stamp the present on every `auto_now_add` column."""
    fields, quoted = model._meta.local_concrete_fields, target.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_BATCH_ROWS)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH_ROWS)):
            cursor.executemany(insert, batch)


def last_ids(database: Database) -> dict[str, int]:
    """The highest id that each table has given out, which can be above any that it still holds.

    Undo puts a removed row back under its old id, so no id may ever be given out twice.
    """
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            return dict(cursor.fetchall())
        found = {}
        for table, sequence in _sequences(database).items():
            cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")
            (found[table],) = cursor.fetchone()
        return found


def set_last_ids(database: Database, ids: Mapping[str, int]) -> None:
    """The migrations' own table is never copied, so it keeps its own count."""
    ids = {table: last for table, last in ids.items() if table != "django_migrations"}
    with transaction.atomic(database.alias), database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.executemany("DELETE FROM sqlite_sequence WHERE name = %s", [[table] for table in ids])
            cursor.executemany("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", list(ids.items()))
            return
        for table, sequence in _sequences(database).items():
            if table in ids:
                cursor.execute(f"ALTER SEQUENCE {sequence} RESTART WITH {int(ids[table]) + 1}")


def _sequences(database: Database) -> dict[str, str]:
    introspection = database.introspection
    with database.cursor() as cursor:
        return {
            table: database.ops.quote_name(sequence["name"])
            for table in introspection.django_table_names(only_existing=True)
            for sequence in introspection.get_sequences(cursor, table)
        }
