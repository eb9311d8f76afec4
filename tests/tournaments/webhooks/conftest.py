import pytest

from tournaments import tasks
from tournaments.webhooks import commands as webhooks


@pytest.fixture
def hook(receiver):
    def add(room, kind="json", **values):
        return room.do(webhooks.add_webhook, url=receiver.url, format=kind, **values)

    return add


@pytest.fixture
def later(waiting_for):
    return waiting_for(tasks.resume_webhooks)
