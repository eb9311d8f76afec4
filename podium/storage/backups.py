"""Making a backup while the server runs, and going back to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, IntegrityError
from django.utils import timezone

from podium import environment
from podium.storage import archive, locks
from podium.storage.databases import (
    DamagedDatabaseError,
    check_sqlite,
    copy_sqlite,
    live,
    live_file,
    replace_rows,
    sqlite_as,
)
from podium.storage.schema import Schema, migrate, tables_of
from rulebook.messages import RuleError, gettext_noop
from tournaments.core.loading import consistent_read
from tournaments.models import Tournament

_COPY = "copy"  # The alias of a scratch database beside the live one.


@dataclass(frozen=True)
class Restored:
    made_at: str
    events: int
    kept: Path | None  # What was there before, if anything.
    keeps_sessions: bool


def backups_folder() -> Path:
    folder = Path(settings.PODIUM_DATA_DIR, "backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def back_up(path: Path) -> None:
    if not archive.may_replace(path):
        raise RuleError("not_a_backup", gettext_noop("This exists and is not a backup. Choose another name."))
    if not _back_up_if_any(path):
        raise RuleError(
            "no_database",
            gettext_noop(
                "There is nothing to back up. Check DATABASE_URL, or without it the data folder, %(folder)s."
            ),
            folder=str(settings.PODIUM_DATA_DIR),
        )


def _back_up_if_any(path: Path) -> bool:
    with _scratch_file() as copy:
        if file := live_file():
            copy_sqlite(file, copy)
            check_sqlite(copy)
        else:
            _copy_postgresql(copy)
        with sqlite_as(_COPY, copy) as database:
            if Schema(database).is_empty:
                return False
        archive.write(path, copy)
    return True


def _copy_postgresql(copy: Path) -> None:
    with consistent_read():
        schema = Schema(live())
        if schema.is_newer:
            raise RuleError(
                "newer_database",
                gettext_noop(
                    "A newer Podium has upgraded this database, and only that version can back it up. "
                    "To go back, restore into a new, empty database."
                ),
            )
        if schema.is_empty:
            return
        with sqlite_as(DEFAULT_DB_ALIAS, copy) as database:
            tables = schema.build_in(database)
        with sqlite_as(_COPY, copy) as database:
            replace_rows(live(), database, tables)


def restore(path: Path) -> Restored:
    """The file is checked and upgraded on the side, and what is there is kept, before anything changes."""
    with locks.nobody_else(), _scratch_file() as copy:
        manifest = archive.read(path, copy)
        events = _check_and_upgrade(copy, manifest)
        kept = _keep_present()
        if file := live_file():
            copy_sqlite(copy, file)
        else:
            _fill_postgresql(copy)
        environment.keep_secret_key(settings.PODIUM_DATA_DIR, manifest.secret_key)
    key_in_use = environment.secret_key(settings.PODIUM_DATA_DIR)
    return Restored(manifest.made_at, events, kept, keeps_sessions=key_in_use == manifest.secret_key)


def _check_and_upgrade(copy: Path, manifest: archive.Manifest) -> int:
    """Returns the number of events."""
    try:
        check_sqlite(copy)
    except DamagedDatabaseError as error:
        raise archive.damaged() from error
    with sqlite_as(DEFAULT_DB_ALIAS, copy) as database:
        schema = Schema(database)
        if schema.is_newer:
            raise archive.newer(manifest.podium)
        if schema.is_empty:
            raise archive.damaged()
        if schema.pending:
            migrate()
        try:
            for model in tables_of(apps):
                model._base_manager.values_list().first()  # Fails on a missing table or column.
            database.check_constraints()
        except DatabaseError as error:
            raise archive.damaged() from error
        return Tournament.objects.count()


def _keep_present() -> Path | None:
    stem = f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    kept = backups_folder() / next(name for name in names if not any(backups_folder().glob(f"{name}*")))
    try:
        return kept.with_suffix(".zip") if _back_up_if_any(kept.with_suffix(".zip")) else None
    except DamagedDatabaseError:
        # The usual reason to restore. Its files are kept as they are, for whatever can be saved from them.
        kept.mkdir()
        for file in settings.PODIUM_DATA_DIR.glob(f"{environment.SQLITE_FILE}*"):
            file.rename(kept / file.name)
        return kept


def _fill_postgresql(copy: Path) -> None:
    if Schema(live()).pending:
        migrate()
    try:
        with sqlite_as(_COPY, copy) as database:
            replace_rows(database, live(), tables_of(apps))
    except (DataError, IntegrityError) as error:
        raise RuleError(
            "unfit_backup",
            gettext_noop("PostgreSQL refuses a value in this backup, so nothing was changed: %(cause)s"),
            cause=str(error).partition("\n")[0],
        ) from error


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """In the data folder, since the system's temporary folder may be small or in memory."""
    with TemporaryDirectory(prefix=".scratch-", dir=settings.PODIUM_DATA_DIR) as folder:
        yield Path(folder, archive.DATABASE)
