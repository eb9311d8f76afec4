from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import event
from tests.tournaments.room import text_of
from tournaments import tasks
from tournaments.models import Tournament


@pytest.fixture
def room(store):
    return store(event("mtg", "AB"))


def is_archived_after(room, idle_days, **columns):
    now = timezone.now()
    old = {"created_at": now - timedelta(days=400), "active_at": now - timedelta(days=idle_days)}
    Tournament.objects.filter(pk=room.pk).update(**old, **columns)
    tasks.archive_idle_events()
    return room.tournament.archived


def test_activity_counts_and_not_age(room, settings):
    assert not is_archived_after(room, 29)
    assert is_archived_after(room, 30)
    assert tasks.archive_idle_events.name in [
        entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()
    ]


@pytest.mark.parametrize(("days_ahead", "archived"), [(1, False), (0, False), (-1, True)])
def test_an_event_waits_for_its_date(room, days_ahead, archived):
    assert is_archived_after(room, 90, date=timezone.localdate() + timedelta(days=days_ahead)) == archived


def test_an_event_that_has_started_never_expires(duels):
    assert not is_archived_after(duels, 900)


def test_an_archived_event_is_put_away_and_takes_no_joins_until_it_is_restored(room, desk, client):
    def join():
        return text_of(client.post(f"/j/{room.tournament.join_code}/", {"name": "Zoë"}, follow=True))

    is_archived_after(room, 31)
    assert [len(desk.get(address).context["page"]) for address in ("/", "/?archived")] == [0, 1]
    assert "The event is archived" in join()
    assert "This event is archived" in text_of(client.get(room.public_url("pairings")))
    assert "Restore the event" in text_of(desk.get(room.staff_url("console")))
    desk.post(room.staff_url("restore"))
    tasks.archive_idle_events()
    assert "You're in" in join()
