from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

NUMBERED_ENTRIES = 600  # More than the feed follows. A page that is further behind loads afresh.


def number_changes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Count back from the event's revision. No entry gets less than it made, so an open page misses none."""
    changes = apps.get_model("tournaments", "Change").objects
    for event, revision in apps.get_model("tournaments", "Tournament")._base_manager.values_list(
        "pk", "revision"
    ):
        entries = changes.filter(tournament=event).exclude(action="failure")  # A failure took no revision.
        latest = list(entries.only("pk").order_by("-pk")[: min(NUMBERED_ENTRIES, revision)])
        for steps_back, change in enumerate(latest):
            change.revision = revision - steps_back
        changes.bulk_update(latest, ["revision"])


def rename_unarchiving(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """It shared its action with restoring a snapshot, which only the owner may undo."""
    changes = apps.get_model("tournaments", "Change").objects
    changes.filter(action="restore", message__template="Restored the event.").update(action="unarchive")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_link_issuers_and_standings")]

    operations = [
        migrations.AddField("change", "revision", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("computation", "version", models.CharField(blank=True, max_length=16)),
        migrations.AddIndex("change", models.Index(fields=["tournament", "revision"], name="change_feed")),
        migrations.RunPython(number_changes, migrations.RunPython.noop),
        migrations.RunPython(rename_unarchiving, migrations.RunPython.noop),
    ]
