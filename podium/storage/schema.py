"""Where a database stands among this version's migrations."""

from django.apps.registry import Apps
from django.core.management import call_command
from django.db.migrations.executor import MigrationExecutor

from podium.storage.databases import Database, Model, last_ids, live, set_last_ids
from rulebook.messages import RuleError, gettext_noop


class Schema:
    def __init__(self, database: Database) -> None:
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader
        self._leaves = self._loader.graph.leaf_nodes()
        self._applied = {
            key for key in self._loader.applied_migrations if key[0] in self._loader.migrated_apps
        }

    @property
    def is_empty(self) -> bool:
        return not self._applied

    @property
    def is_newer(self) -> bool:
        known = self._loader.disk_migrations
        squashed = {tuple(key) for migration in known.values() for key in migration.replaces}
        return bool(self._applied - known.keys() - squashed)

    @property
    def pending(self) -> list[str]:
        return [str(migration) for migration, _ in self._executor.migration_plan(self._leaves)]

    def refuse_if_newer(self) -> None:
        if self.is_newer:
            raise RuleError(
                "newer_database",
                gettext_noop(
                    "A newer version of Podium has upgraded this database. Install that version again, "
                    "or restore the backup that it made first, from the data folder's backups."
                ),
            )

    def build_in(self, empty: Database) -> list[Model]:
        """Gives another database the same tables, and returns their models as they were then."""
        builder = MigrationExecutor(empty)
        everything = builder.migration_plan(self._leaves)
        plan = [step for step in everything if (step[0].app_label, step[0].name) in self._applied]
        return tables_of(builder.migrate(self._leaves, plan).apps)


def tables_of(registry: Apps) -> list[Model]:
    found = registry.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def migrate() -> None:
    database = live()
    # SQLite alters a table by making it anew, which forgets the ids of the rows last removed.
    before = last_ids(database) if database.vendor == "sqlite" and not Schema(database).is_empty else {}
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    if before:
        set_last_ids(
            database, {table: max(last, before.get(table, 0)) for table, last in last_ids(database).items()}
        )
