from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments import tasks
from tournaments.webhooks import commands as webhooks


@pytest.fixture
def hook(receiver):
    def add(room, kind="json", **values):
        return room.do(webhooks.add_webhook, url=receiver.url, format=kind, **values)

    return add


@pytest.fixture
def later(monkeypatch):
    """Lets time pass and the periodic task run. A test's transaction never commits, so nothing else sends."""
    now, passed = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=sum(passed)))

    def wait(seconds=0):
        passed.append(seconds)
        tasks.resume_webhooks()

    return wait
