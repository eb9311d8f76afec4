from importlib import import_module

from django.apps import apps

from tests.events import event
from tournaments.core.change_feed import changes_since
from tournaments.events.commands import archiving
from tournaments.history.commands import snapshots
from tournaments.models import Change, Tournament

MIGRATION = import_module("tournaments.migrations.0004_change_feed_and_code_versions")


def test_a_page_left_open_over_the_upgrade_misses_no_change(duels):
    seen = duels.tournament.revision
    duels.enter(1, "2-0")
    duels.points("A")
    duels.enter(2, "2-0")
    Change.objects.update(revision=0)
    MIGRATION.number_changes(apps, None)
    assert [entry.table for entry in changes_since(duels.pk, seen)][-2:] == [1, 2]
    assert changes_since(duels.pk, duels.tournament.revision) == []


def test_stored_unarchiving_gets_its_own_action_and_a_restore_keeps_its_name(store):
    room = store(event("mtg", "AB"))
    room.do(snapshots.restore_snapshot, room.do(snapshots.take_snapshot_now).pk)
    Tournament.objects.update(archived=True)
    room.do(archiving.restore_event)
    Change.objects.filter(action="unarchive").update(action="restore")
    MIGRATION.rename_unarchiving(apps, None)
    assert [change.action for change in Change.objects.order_by("pk")][-2:] == ["restore", "unarchive"]
