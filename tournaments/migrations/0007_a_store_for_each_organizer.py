from itertools import islice
from typing import Any
from uuid import uuid4

from django.db import migrations
from django.db.models import Q


def found_stores(apps: Any, schema_editor: Any) -> None:
    """Give each organizer a store, unnamed and not public, and move their events into it."""
    database = schema_editor.connection.alias
    accounts, stores, events = (
        apps.get_model("tournaments", name)._base_manager.using(database)
        for name in ("Account", "Store", "Tournament")
    )
    for account in accounts.filter(Q(is_organizer=True) | Q(pk__in=events.values("owner"))).order_by("pk"):
        own = events.filter(owner=account)
        zone = own.order_by("created_at").values("time_zone").last() or {}
        own.update(store=stores.create(founder=account, **zone))


def tell_people_apart(apps: Any, schema_editor: Any) -> None:
    """Make each entry a person of its own, since a name is no proof. Adding the column gave all one UID."""
    ids = apps.get_model("tournaments", "Player")._base_manager.using(schema_editor.connection.alias)
    remaining = iter(list(ids.values_list("pk", flat=True)))
    with schema_editor.connection.cursor() as cursor:
        while some := [(str(uuid4()), pk) for pk in islice(remaining, 5000)]:
            # `bulk_update` builds a CASE for each row, which takes minutes for a big server's entries.
            cursor.executemany("UPDATE tournaments_player SET person_uid = %s WHERE id = %s", some)


class Migration(migrations.Migration):
    # Apart from the changes to the tables, since PostgreSQL alters no table that has checks pending.
    dependencies = [("tournaments", "0006_stores")]

    operations = [
        migrations.RunPython(found_stores, migrations.RunPython.noop),
        migrations.RunPython(tell_people_apart, migrations.RunPython.noop),
    ]
