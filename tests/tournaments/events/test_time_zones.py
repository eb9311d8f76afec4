"""Late on 1 March in UTC it is the morning of 2 March in Tokyo."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from tests.tournaments.room import text_of
from tournaments.events.commands import deleting, events
from tournaments.history.commands import snapshots
from tournaments.models import Tournament

MOMENT = datetime(2030, 3, 1, 23, 30, tzinfo=UTC)


@pytest.fixture
def tokyo(duels):
    duels.do(events.describe_event, time_zone="Asia/Tokyo", decklist_deadline=MOMENT)
    return duels


def test_an_events_pages_give_times_in_its_zone(tokyo, desk, client):
    tokyo.do(snapshots.take_snapshot_now)
    tokyo.tournament.changes.update(at=MOMENT)
    tokyo.tournament.snapshots.update(taken_at=MOMENT)
    pages = [desk.get(tokyo.staff_url(name)) for name in ("history", "safekeeping", "decklists")]
    for text in map(text_of, [*pages, client.get(tokyo.public_url("about"))]):
        assert "08:30" in text
        assert "JST" in text


def test_pages_outside_an_event_give_its_days_in_its_zone(tokyo, desk):
    Tournament.objects.update(date=None, created_at=MOMENT)
    assert "March 2, 2030" in text_of(desk.get(reverse("new-event")))
    tokyo.do(deleting.delete_event)
    Tournament.with_deleted.update(deleted_at=MOMENT)
    assert "March 2, 2030" in text_of(desk.get(reverse("home")))
