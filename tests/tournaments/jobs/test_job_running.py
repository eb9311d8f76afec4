"""A job acts once, whatever becomes of its runner, and waits for no other store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError as BrokerError

import interchange
from tests.events import event
from tournaments.files import downloads
from tournaments.files.jobs import IMPORT, WHOLE_EVENT
from tournaments.jobs import fallback, packing, running, waiting
from tournaments.jobs.kinds import Order
from tournaments.jobs.lock import runner_lock
from tournaments.jobs.tasks import run_jobs
from tournaments.models import Job, JobData, Tournament
from tournaments.models.job import CARDS_LINE, DOWNLOADING_CARDS

pytestmark = pytest.mark.usefixtures("held")


class Killed(BaseException):
    """Ends a runner with no chance to note why."""


def start_import(account):
    log = interchange.write_log(event("mtg", "ABCD"))
    return waiting.start(IMPORT, Order(account, None, {"file_name": "log.json"}, log))


def state_of(job):
    return waiting.reloaded(job).state


def raising(error):
    def fail(*args, **options):
        raise error

    return fail


@contextmanager
def another_runner(line):
    """Holds the line's lock from another connection."""
    with ThreadPoolExecutor(1) as thread:
        lock = runner_lock(line)
        assert thread.submit(lock.__enter__).result()
        try:
            yield
        finally:
            thread.submit(lock.__exit__, None, None, None).result()
            thread.submit(lambda: connection.close()).result()


def test_a_job_that_is_delivered_twice_acts_once(owner):
    start_import(owner)
    run_jobs(owner.pk)
    run_jobs(owner.pk)
    assert Tournament.objects.count() == 1


def test_a_job_whose_runner_died_before_the_commit_runs_again(owner):
    job = start_import(owner)
    with patch.object(packing, "pack_result", raising(Killed)), pytest.raises(Killed):
        run_jobs(owner.pk)
    assert (state_of(job), Tournament.objects.count()) == ("running", 0)
    run_jobs(owner.pk)
    assert (state_of(job), Tournament.objects.count()) == ("done", 1)


def test_a_job_whose_runner_died_after_the_commit_does_not(owner):
    job, work = start_import(owner), running._work
    with patch.object(running, "_work", lambda job: (work(job), raising(Killed)())), pytest.raises(Killed):
        run_jobs(owner.pk)
    run_jobs(owner.pk)
    assert (state_of(job), Tournament.objects.count()) == ("done", 1)


def test_a_job_that_kills_every_runner_is_given_up(owner, monkeypatch):
    job = start_import(owner)
    monkeypatch.setattr(packing, "pack_result", raising(Killed))
    for _ in range(running.MOST_ATTEMPTS):
        with pytest.raises(Killed):
            run_jobs(owner.pk)
    run_jobs(owner.pk)
    assert state_of(job) == "failed"


def test_a_job_that_fails_changes_nothing_and_its_upload_is_deleted(owner, browser, monkeypatch):
    job = start_import(owner)
    monkeypatch.setattr(packing, "pack_result", raising(ZeroDivisionError))
    run_jobs(owner.pk)
    assert not Tournament.objects.exists()
    assert not JobData.objects.exists()
    assert b"nothing was changed" in browser.get(f"/jobs/{job.pk}/").content


def test_the_right_is_checked_again_when_the_job_runs(duels):
    teammate = duels.hire("scorekeeper")
    job = waiting.start(WHOLE_EVENT, Order(teammate, duels.tournament, {"format_name": "log"}))
    duels.tournament.staff.filter(account=teammate).delete()
    run_jobs(teammate.pk)
    assert state_of(job) == "refused"


def test_an_export_that_read_a_name_as_it_was_anonymised_is_made_again(duels, owner, monkeypatch):
    duels.tournament.players.filter(name="A").update(name="Zebedee")
    job = waiting.start(WHOLE_EVENT, Order(owner, duels.tournament, {"format_name": "log"}))
    assert b"Zebedee" in downloads.log(duels.tournament).getvalue()
    pack = packing.pack_result

    def anonymise_meanwhile(result):
        if duels.tournament.players.filter(name="Zebedee").update(name="Player 1"):
            Job.objects.forget(duels.pk, owner.pk)
        return pack(result)

    monkeypatch.setattr(packing, "pack_result", anonymise_meanwhile)
    run_jobs(owner.pk)
    assert b"Zebedee" not in waiting.outcome(waiting.reloaded(job)).getvalue()


def test_a_live_runner_keeps_its_job_and_the_next_one_says_what_it_waits_for(owner, browser):
    first, second = start_import(owner), start_import(owner)
    Job.objects.filter(pk=first.pk).update(state="running", attempts=1)
    with another_runner(owner.pk):
        run_jobs(owner.pk)
        statuses = [browser.get(f"/jobs/{job.pk}/status/").json()["status"] for job in (first, second)]
    assert statuses == ["The server is working on it.", "Waiting for the server to finish another big job."]


def test_a_slow_download_of_cards_holds_up_no_job_and_is_not_taken_for_dead(owner):
    download = Job.objects.create(account=owner, kind=DOWNLOADING_CARDS, state="running", attempts=1)
    job = start_import(owner)
    with another_runner(CARDS_LINE):
        run_jobs(job.line)
        waiting.rescue(download)
    assert (state_of(job), state_of(download)) == ("done", "running")


def test_another_store_waits_for_a_job_only_on_sqlite(owner, stranger):
    job = start_import(stranger)
    with another_runner(owner.pk):
        run_jobs(stranger.pk)
    assert state_of(job) == ("done" if connection.vendor == "postgresql" else "waiting")


def test_with_the_broker_down_a_process_is_started_at_once(owner, monkeypatch):
    started = []
    monkeypatch.setattr(run_jobs, "apply_async", raising(BrokerError()))
    monkeypatch.setattr(fallback, "run_in_process", started.append)
    start_import(owner)
    assert started == [owner.pk]


def test_a_worker_that_computes_standings_takes_no_job_unasked():
    assert settings.CELERY_TASK_ROUTES[run_jobs.name]["queue"] not in settings.CELERY_TASK_QUEUES
