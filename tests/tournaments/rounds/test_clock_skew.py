"""A move between computers that disagree on the time, and a computer whose time is set back."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from rulebook.messages import RuleError
from tests.events import event
from tests.receiver import receiving
from tournaments import tasks
from tournaments.files.commands import hand_over
from tournaments.files.commands.importing import import_file
from tournaments.groups.commands.seating import seat_groups
from tournaments.groups.commands.timers import set_timer
from tournaments.models import Computation, Report
from tournaments.rounds.commands import clock
from tournaments.rounds.queries.clocks import read_clock


@pytest.fixture
def set_time(monkeypatch):
    """Stops the time, so many minutes from the test's start."""
    start = timezone.now()

    def set_to(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))

    set_to(0)
    return set_to


@pytest.fixture
def file(duels, set_time):
    """Written with 50 minutes on a running clock."""
    duels.do(clock.set_clock, 1, running=True)
    duels.report("A", "2-0")
    duels.do(hand_over.set_frozen, True)
    return json.loads(duels.do(hand_over.hand_over_file))


def arrive(owner, file):
    tournament, warnings = import_file(owner, json.dumps(file).encode(), "")
    reading = read_clock(tournament.config, tournament.rounds.get())
    return reading.text, reading.running, " ".join(map(str, warnings))


@pytest.mark.parametrize(
    ("minutes", "shown", "running", "warning"),
    [
        (-180, "50:00", True, "at least 180 min behind"),
        (-0.5, "50:00", True, ""),
        (2, "48:00", True, ""),
        (20, "30:00", True, "20 min old, and the round's clock has run on from 50:00"),
        (60, "50:00", False, "paused at 50:00"),
    ],
)
def test_a_running_clock_arrives_right_or_with_a_warning(
    owner, file, set_time, minutes, shown, running, warning
):
    set_time(minutes)
    *reading, said = arrive(owner, file)
    assert reading == [shown, running]
    assert warning in said if warning else not said


@pytest.mark.parametrize(("minutes", "shown"), [(-180, "50:00"), (20, "30:00")])
def test_a_file_that_does_not_say_when_it_was_written_opens(owner, file, set_time, minutes, shown):
    del file["tournament"]["written_at"]
    set_time(minutes)
    assert arrive(owner, file)[:2] == (shown, True)


def test_a_report_does_not_arrive_from_the_future(owner, file, set_time):
    set_time(-180)
    arrive(owner, file)
    assert Report.objects.latest("pk").created_at < timezone.now() + timedelta(hours=1)


@pytest.mark.parametrize("written_at", [None, 7, "soon", "2026-01-01T10:00"])
def test_a_damaged_time_is_refused(owner, file, written_at):
    file["tournament"]["written_at"] = written_at
    with pytest.raises(RuleError, match="damaged"):
        arrive(owner, file)


def test_standings_do_not_wait_for_a_time_that_was_set_back(duels, monkeypatch):
    queued, future = [], timezone.now() + timedelta(hours=3)
    monkeypatch.setattr(tasks.compute, "apply_async", lambda args, eta: queued.append(eta))
    Computation.objects.find(duels.pk, Computation.Kind.STANDINGS)
    Computation.objects.update(claimed_at=future, rests_until=future)
    tasks.queue_standings(duels.pk)
    (eta,) = queued
    assert eta is None or eta < timezone.now() + timedelta(minutes=1)


def test_webhooks_do_not_wait_for_a_time_that_was_set_back(duels, settings, set_time):
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    with receiving() as receiver:
        duels.tournament.webhooks.create(format="json", url=receiver.url, busy_until=timezone.now())
        duels.enter(1, "2-0")
        set_time(-180)
        tasks.resume_webhooks()
    assert len(receiver.bodies("results")) == 1


def test_a_timer_that_would_have_run_out_arrives_paused(owner, store, set_time):
    draft = store(event("draft", "ABCD"))
    draft.do(seat_groups)
    draft.do(set_timer, running=True)
    draft.do(hand_over.set_frozen, True)
    file = draft.do(hand_over.hand_over_file)
    set_time(60)
    tournament, warnings = import_file(owner, file, "")
    assert tournament.phase_clocks.get().clock_left == 45 * 60
    assert "Check the timer, which stood at 45:00" in " ".join(map(str, warnings))
