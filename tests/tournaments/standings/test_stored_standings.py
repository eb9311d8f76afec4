"""Stored standings are never passed off as current when they are not, and live ones never wait in line."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import pytest
from django.db import connection, transaction

import scoring
from rulebook.messages import Message
from tests.events import event, play
from tests.servers import PATIENCE_SECONDS
from tournaments.core import code_version, prebuilt_dumps
from tournaments.core.dumps import unpacked
from tournaments.core.loading import load_snapshot
from tournaments.events.commands import events
from tournaments.models import Answer, Change, Computation
from tournaments.standings import computing, tasks
from tournaments.standings.queries import computed

ROOT = Path(scoring.__file__).parents[1]


@pytest.fixture
def queued(monkeypatch, settings):
    """Each job's computation and queue, in place of running it."""
    jobs = []

    def apply_async(args, queue=settings.CELERY_TASK_ROUTES[tasks.compute.name]["queue"], **options):
        jobs.append((args[0], queue))

    monkeypatch.setattr(tasks.compute, "apply_async", apply_async)
    return jobs


@pytest.fixture
def scored_by_older_code(duels):
    """A finished event whose stored standings are those from before its results."""
    computed.standings(duels.tournament)
    wrong = Answer.objects.get().data
    duels.finish_round()
    duels.do(events.finish_event)
    assert duels.points("A") == 3
    Answer.objects.update(data=wrong)
    Computation.objects.update(version="older")
    return duels


def test_a_scoring_fix_reaches_a_finished_event(scored_by_older_code, api):
    standings = api.get(scored_by_older_code.api_url("standings/")).json()
    assert (standings["stale"], standings["rows"][0]["points"]) == (False, 3)


def test_older_codes_standings_are_neither_shown_nor_exported_meanwhile(scored_by_older_code, queued):
    tournament = scored_by_older_code.tournament
    stored = computed.standings(tournament)
    assert (stored.value, stored.stale, len(queued)) == (None, True, 1)
    assert computed.exact_standings(load_snapshot(tournament.pk), tournament, 1).rows[0].points == 3


def test_an_upgrade_does_not_flood_the_queue_with_old_events(scored_by_older_code, queued):
    tasks.refresh_stale_standings()
    assert queued == []


@pytest.mark.parametrize(
    "fixed", ["scoring/fixed/duels.py", "rulebook/config.py", "tournaments/core/loading.py"]
)
def test_the_version_follows_the_source(tmp_path, fixed):
    folders = ("core", "models", "metagame", "seasons")
    for package in ("rulebook", "scoring", *(f"tournaments/{folder}" for folder in folders)):
        shutil.copytree(ROOT / package, tmp_path / package)
    assert code_version.digest_of_source(tmp_path) == code_version.CODE_VERSION
    (tmp_path / fixed).write_text("fixed")
    assert code_version.digest_of_source(tmp_path) != code_version.CODE_VERSION


def test_a_dump_that_older_code_prebuilt_is_not_used(duels):
    prebuilt_dumps.prepare(duels.tournament)
    Answer.objects.filter(computation__kind="dump").update(data=b"another format")
    Computation.objects.update(version="older")
    assert len(unpacked(prebuilt_dumps.take(duels.tournament))["player"]["rows"]) == 4


@pytest.mark.django_db(transaction=True)
def test_a_failure_cannot_overtake_a_result_and_hide_it(duels):
    computed.standings(duels.tournament)
    computation, failed = Computation.objects.get(), threading.Event()

    def fail_and_read():
        computing._record_failure(computation, Change.Severity.ERROR, Message("It failed."))
        computing.current_snapshot(duels.pk)
        connection.close()
        failed.set()

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            duels.enter(1, "0-2")
            worker = thread.submit(fail_and_read)
            assert not failed.wait(0.5)  # It waits for the event's lock.
        worker.result()
    result, failure = list(duels.tournament.changes.order_by("revision"))[-2:]
    assert (result.action, failure.action) == ("enter_result", "failure")
    assert duels.points("B") == 3


def test_an_event_has_one_slow_job_at_a_time_and_live_standings_have_their_own_queue(store, queued):
    played = play(play(event("mtg", "ABCD", n_rounds=3, top_cut=2), "AB 2-0", "CD 2-1"), "AC 2-1", "BD 1-1")
    room = store(played)
    neighbour = store(play(replace(event("mtg", "AB"), uid=str(uuid4())), "AB 2-0"))

    def read_everything():
        computed.standings(room.tournament, 1)
        computed.odds(room.tournament)
        computed.standings(room.tournament)
        computed.standings(neighbour.tournament, 1)

    read_everything()
    assert [queue for _, queue in queued] == ["celery", "standings", "celery"]
    revision = room.tournament.revision
    tasks.compute(queued[0][0])
    assert room.tournament.revision > revision  # Which makes the open odds page ask again.
    read_everything()
    assert [Computation.objects.get(pk=pk).kind for pk, _ in queued[3:]] == ["odds"]


@pytest.mark.django_db(transaction=True)
def test_a_page_of_stale_standings_does_not_wait_for_another_writer(duels, queued):
    computed.standings(duels.tournament)
    Computation.objects.update(revision=0, claimed_at=None)
    queued.clear()
    one_lock_for_all = connection.vendor == "sqlite"
    lengthen, show, long_wait = (
        ("PRAGMA busy_timeout = 600000", "PRAGMA busy_timeout", 600000)
        if one_lock_for_all
        else ("SET lock_timeout = '10min'", "SHOW lock_timeout", "10min")
    )

    def read():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute(lengthen)
            stale = computed.standings(duels.tournament).stale
            cursor.execute(show)
            return stale, cursor.fetchone()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        assert thread.submit(read).result(PATIENCE_SECONDS) == (True, (long_wait,))
    assert len(queued) == (0 if one_lock_for_all else 1)
    computed.standings(duels.tournament)
    assert len(queued) == 1
