from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.room import text_of
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.core.lookups import current_round
from tournaments.models import Pod
from tournaments.rounds.commands.clock import set_clock
from tournaments.rounds.queries.clocks import read_clock


@pytest.fixture
def wait(monkeypatch):
    """Time stands still but for `wait(minutes)`."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda minutes: now.insert(0, now[0] + timedelta(minutes=minutes))


def shown(room):
    return read_clock(room.tournament.config, current_round(room.tournament)).text


def test_the_clock_starts_pauses_adjusts_and_runs_into_overtime(duels, wait):
    wait(5)
    assert shown(duels) == "50:00"
    duels.do(set_clock, 1, running=True)
    wait(10)
    duels.do(set_clock, 1, running=True)
    assert shown(duels) == "40:00"
    duels.do(set_clock, 1, running=False)
    wait(30)
    duels.do(set_clock, 1, add_minutes=-1)
    assert shown(duels) == "39:00"
    duels.do(set_clock, 1, running=True)
    wait(41.5)
    assert shown(duels) == "+2:30"


def test_a_round_has_its_own_length(duels):
    duels.set({"pairing_rounds.2.minutes": 70})
    duels.do(set_clock, 1, running=True)
    duels.finish_round()
    duels.start_round()
    assert shown(duels) == "70:00"
    with pytest.raises(ConflictError):
        duels.do(set_clock, 1, running=False)


def test_each_phone_shows_its_own_tables_extension(duels, wait):
    duels.do(set_clock, 1, running=True)
    Pod.objects.filter(table=2).update(extra_minutes=7)
    wait(52)
    assert "+2:00" in text_of(duels.phone("A").get(duels.public_url("me")))
    assert "5:00 Time With 7 min extra" in text_of(duels.phone("C").get(duels.public_url("me")))


def test_the_clock_makes_neither_standings_nor_a_draft_stale(duels, api):
    before = duels.tournament.play_revision
    assert api.post(duels.api_url("rounds/1/clock/"), {"running": True}).json()["running"]
    assert duels.tournament.play_revision == before


def test_a_judge_does_not_run_the_clock(duels):
    with pytest.raises(ForbiddenError):
        set_clock(duels.hire("judge"), duels.tournament, 1, running=True)


def test_overtime_can_be_for_staff_only(duels, desk, wait):
    duels.set({"options.hide_overtime": True})
    duels.do(set_clock, 1, running=True)
    wait(53)
    assert "+3:00" in text_of(desk.get(duels.staff_url("console")))
    for page in (duels.phone("A").get(duels.public_url("me")), desk.get(duels.staff_url("projector"))):
        assert " 0:00 Time" in text_of(page)
        assert b"-180" not in page.content
