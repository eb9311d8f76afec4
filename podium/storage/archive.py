"""The backup file: a ZIP of an SQLite database and a manifest, whichever database it came from."""

import errno
import json
import os
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from rulebook.messages import RuleError, gettext_noop

FORMAT = 1
DATABASE = "podium.sqlite3"
MANIFEST = "podium-backup.json"
_MAX_MANIFEST_BYTES = 64 * 1024


@dataclass(frozen=True)
class Manifest:
    podium: str
    made_at: str
    secret_key: str  # Sessions and open pages are signed with it.


def write(path: Path, database: Path) -> None:
    """Whole or not at all, and readable by its owner alone."""
    path = path.resolve()
    manifest = Manifest(version("podium"), timezone.now().isoformat(timespec="seconds"), settings.SECRET_KEY)
    descriptor, temporary = tempfile.mkstemp(".tmp", ".podium-", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}, indent=2))
                archive.write(database, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def may_replace(path: Path) -> bool:
    """Only an earlier backup or an empty file, so that a slip cannot overwrite the database itself."""
    if not path.is_file():
        return not path.exists()
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except zipfile.BadZipFile:
        return path.stat().st_size == 0


def read(path: Path, database: Path) -> Manifest:
    """Unpacks the database, checking its checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _manifest(archive)
            if archive.getinfo(DATABASE).file_size > shutil.disk_usage(database.parent).free:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            with archive.open(DATABASE) as packed, database.open("wb") as file:
                shutil.copyfileobj(packed, file)
    # RuntimeError is how zipfile refuses a password or an unknown compression, and json deep nesting.
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise damaged() from error
    return manifest


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open(MANIFEST) as file:
        stated = json.loads(file.read(_MAX_MANIFEST_BYTES))
    if stated["format"] > FORMAT:
        raise newer(str(stated["podium"]))
    manifest = Manifest(stated["podium"], stated["made_at"], stated["secret_key"])
    if not all(isinstance(value, str) and value.strip() for value in asdict(manifest).values()):
        raise damaged()
    return manifest


def damaged() -> RuleError:
    return RuleError(
        "bad_backup",
        gettext_noop(
            "This is not a whole file from “podium backup”, so nothing was changed. Try another copy. "
            "An event's log or hand-over file is imported from the list of events."
        ),
    )


def newer(made_by: str) -> RuleError:
    return RuleError(
        "newer_backup",
        gettext_noop("A newer Podium (%(version)s) made this backup, so nothing was changed. Upgrade first."),
        version=made_by,
    )
