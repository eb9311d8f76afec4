"""An acknowledged result is never lost, nothing is half applied, and standings catch up by themselves."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.faults.rooms import Room
from tests.servers import PATIENCE_SECONDS, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's signals, pipes and limits")


def await_health(server, status, **states):
    """A busy machine can make a broker miss one check."""

    def is_reported():
        answer = server.request("GET", "/healthz")
        return (answer.status, answer.json()) == (status, states)

    wait_until(is_reported, f"/healthz to answer {status} {states}")


def test_the_server_is_killed_during_a_burst_of_reports(site):
    room = Room(site)
    room.burst(lambda: site.web.stop(signal.SIGKILL))
    assert room.acknowledged
    assert room.failures
    site.mend()
    room.assert_sound()
    room.assert_retries_finish_the_round()


def test_postgresql_crashes_during_a_burst_and_comes_back(hosted):
    room = Room(hosted)
    room.burst(hosted.postgresql.close)
    assert room.acknowledged
    room.send(1)
    assert {answer.status for answer in room.failures} == {503}
    assert b"Try again in a moment" in room.failures[-1].body
    refused = room.event.request("GET", "standings/")
    assert (refused.status, refused.json()["code"]) == (503, "unavailable")
    await_health(hosted.web, 503, database="down", broker="ok")
    logged = [json.loads(line) for line in hosted.web.output.partition("to stop.\n")[2].splitlines()]
    assert any(
        entry.get("status_code") == 503 and "OperationalError" in entry["exception"] for entry in logged
    )

    hosted.postgresql.start()
    room.event = room.event.on(hosted.other_web)
    room.assert_sound()
    room.assert_retries_finish_the_round()


def test_with_redis_down_results_are_taken_and_the_next_round_is_paired(hosted):
    room = Room(hosted)
    room.burst(hosted.redis.close)
    assert (room.failures, room.acknowledged) == ([], set(room.phones))
    await_health(hosted.web, 200, database="ok", broker="down")
    winners = set(room.winners.values())
    for table in room.event.start_round()["tables"]:
        assert len(winners & set(table["players"])) in (0, 2)
    assert room.event.get("standings/")["stale"]

    hosted.redis.start()
    assert {row["uid"] for row in room.event.fresh_standings() if row["points"]} == winners
    await_health(hosted.web, 200, database="ok", broker="ok")


@contextmanager
def task_held_halfway(site, room):
    """Its exports are pipes: the first is read to know that it has begun, and the second holds it."""
    room.event.call("PATCH", "settings/", {"auto_export": True})
    room.event.fresh_standings()
    folder = site.data / "exports" / room.event.get("")["uid"]
    pipes = [*folder.glob("standings.*"), folder / "pods.txt"]
    for pipe in pipes:
        pipe.unlink()
        os.mkfifo(pipe)
    room.send(1)
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(pipes[0].read_bytes)
        try:
            assert reading.result(PATIENCE_SECONDS)
        except TimeoutError:
            pipes[0].write_bytes(b"")  # Frees the reader.
            raise
    pipes[0].unlink()
    assert room.event.get("standings/")["stale"]
    yield pipes[1]
    pipes[1].unlink()


def test_a_laptops_workers_are_killed_in_mid_task(laptop):
    room = Room(laptop, tables=2)
    with task_held_halfway(laptop, room):
        workers = laptop.workers()
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)  # Or the task would go on as soon as its pipe is gone.
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    room.assert_sound()
    assert "A worker died" in laptop.web.output
    room.assert_retries_finish_the_round()


def test_celerys_worker_is_killed_in_mid_task(hosted):
    room = Room(hosted, tables=2)
    with task_held_halfway(hosted, room):
        hosted.worker.close()
    room.send(2)
    assert room.acknowledged == {1, 2}
    hosted.mend()
    room.assert_sound()


def test_celerys_worker_outlives_losing_redis_in_mid_task(hosted):
    room = Room(hosted, tables=2)
    with task_held_halfway(hosted, room) as pipe:
        losses = hosted.worker.output.count("Connection to broker lost")
        hosted.redis.close()
        wait_until(lambda: hosted.worker.output.count("Connection to broker lost") > losses, "it to notice")
        pipe.read_bytes()
    hosted.redis.start()
    room.assert_retries_finish_the_round()


def limit_files(site, size=-1):
    """No write may reach past this many bytes of a file. With no size, the limit is lifted."""
    import resource

    for pid in (site.web.process.popen.pid, *site.workers()):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_disk_that_fills_during_a_commit_refuses_reports_whole_until_there_is_room(laptop):
    room = Room(laptop)
    try:
        # Room for the journal and not for the rest, so that commits break off halfway.
        room.burst(lambda: limit_files(laptop, (laptop.data / "podium.sqlite3").stat().st_size // 2))
    finally:
        limit_files(laptop)
    assert room.acknowledged
    assert {answer.status for answer in room.failures} == {503}
    room.assert_sound()
    room.assert_retries_finish_the_round()


def test_when_postgresqls_disk_fills_reports_are_refused_whole_and_none_is_lost(hosted):
    room = Room(hosted)
    try:
        room.burst(hosted.postgresql.fill_disk)
    finally:
        hosted.postgresql.close()
    assert room.acknowledged
    assert {answer.status for answer in room.failures} == {503}
    hosted.postgresql.start()
    room.assert_sound()
    room.assert_retries_finish_the_round()


def test_on_a_full_disk_pages_are_read_even_with_standings_behind(laptop):
    room = Room(laptop, tables=2)
    wait_until(lambda: not room.event.get("standings/?round=1")["stale"], "round 1's standings")
    room.send(1)
    room.assert_sound()
    try:
        limit_files(laptop, 0)
        room.send(2)
        assert [answer.status for answer in room.failures] == [503]
        assert room.phones[2].get(room.phones[2].page).status == 200
        assert room.event.get("standings/?round=1")["stale"]
    finally:
        limit_files(laptop)
    room.assert_retries_finish_the_round()
