from functools import partial

import pytest

from tests.tournaments.open_play.night import Night


@pytest.fixture
def opened(owner, monkeypatch):
    return partial(Night.opened, owner, monkeypatch=monkeypatch)


@pytest.fixture
def night(opened):
    """The queue is open. ABCD play at table 1 and EFGH at table 2. I, J and K have not queued."""
    night = opened("ABCDEFGHIJK")
    night.queue("ABCD")
    night.queue("EFGH")
    return night
