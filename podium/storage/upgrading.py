"""Bringing the database up to this version, with a way back."""

from collections.abc import Callable
from pathlib import Path

from podium.storage import locks
from podium.storage.backups import back_up, backups_folder
from podium.storage.databases import live
from podium.storage.schema import Schema, migrate


def upgrade(backed_up: Callable[[Path], None]) -> None:
    """Nothing is migrated unless the backup was written."""
    with locks.changing_schema:
        schema = Schema(live())
        schema.refuse_if_newer()
        if not schema.pending:
            return
        with locks.only_server():
            if not schema.is_empty:
                # Named by the step, so that a server which fails and restarts in a loop fills no disk.
                path = backups_folder() / f"before-upgrade-to-{schema.pending[0]}.zip"
                back_up(path)
                backed_up(path)
            migrate()
