from dataclasses import replace

import pytest

from rulebook.config import PhaseSettings
from rulebook.phases import with_phases
from tests.events import event, with_groups


@pytest.fixture
def unseated(store):
    """Thirteen players, A to M, are in a draft whose pods are not drawn."""
    return store(event("draft", "ABCDEFGHIJKLM"))


@pytest.fixture
def draft(store):
    """Pod 1 is ABCDEF and pod 2 GHIJK, in that order. Round 1 is not paired."""
    return store(with_groups(event("draft", "ABCDEFGHIJK"), "ABCDEF", "GHIJK"))


@pytest.fixture
def two_drafts(store):
    """Fourteen players have played a draft of one round. A second one is about to be seated."""
    planned = event("draft", "ABCDEFGHIJKLMN")
    room = store(replace(planned, config=with_phases(planned.config, [PhaseSettings("draft", 1)] * 2)))
    room.start_round()
    room.finish_round()
    return room
