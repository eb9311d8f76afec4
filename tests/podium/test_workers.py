import errno
import os
import re
import signal
import socket
import textwrap
from contextlib import ExitStack, closing

import pytest

from podium.workers import WORKER_COUNT
from tests.servers import Process, free_port, laptop_environment, run_python, wait_until


@pytest.fixture
def queue(tmp_path):
    with ExitStack() as cleanup:

        def start(*tasks):
            command = ("-m", "tests.podium.sample_tasks", *tasks)
            process = Process(laptop_environment(tmp_path), tmp_path / "tasks.log", *command)
            return cleanup.enter_context(closing(process))

        yield start


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) != errno.ECONNREFUSED


def test_a_task_and_the_task_it_queues_run_in_the_servers_own_children(queue):
    server = queue("greet", "chain")
    for name in ("nobody", "again"):
        assert int(server.wait_for_output(rf"Hello {name} from \d+, child of (\d+)\.")[1]) == server.popen.pid


def test_a_failure_is_logged_and_later_tasks_still_run(queue):
    server = queue("fail", "fail", "greet")
    server.wait_for_output(r"(?s)Task fail failed.*ValueError: no such table")
    server.wait_for_output("Hello nobody")


def test_a_task_that_kills_its_worker_is_tried_twice_and_loses_no_other_task(queue):
    server = queue("die", "die", "greet")
    server.wait_for_output("Hello nobody")
    wait_until(
        lambda: server.output.count("A worker died (exit code 3) before finishing die.") == 4, "4 deaths"
    )


def test_the_beat_repeats_its_tasks(queue):
    server = queue("beat")
    wait_until(lambda: len(re.findall("Hello beat", server.output)) >= 3, "three beats")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_busy_worker_holds_up_nothing_and_ends_with_its_server(queue, how):
    server = queue("spin", "greet")
    port = int(server.wait_for_output(r"Spinning on port (\d+)\.")[1])
    server.wait_for_output("Hello nobody")
    server.wait_for_output("Queued")
    assert is_listening(port)
    os.kill(server.popen.pid, how)
    wait_until(lambda: not is_listening(port), "the worker to end")
    assert "ERROR" not in server.output


def test_live_standings_do_not_wait_for_slow_work_on_every_worker(queue):
    queue(*["spin"] * WORKER_COUNT, "standings").wait_for_output("Hello standings")


@pytest.mark.parametrize(
    ("options", "queues"),
    [
        (["--queues", "celery"], {"celery", "standings"}),
        (["--queues", "celery", "--exclude-queues", "standings"], {"celery"}),
        (["--queues", "webhooks"], {"webhooks", "push"}),
        (["--queues", "webhooks", "--exclude-queues", "push"], {"webhooks"}),
    ],
)
def test_a_worker_takes_the_queue_that_split_from_its_own_unless_told_not_to(tmp_path, options, queues):
    environment = laptop_environment(tmp_path, CELERY_BROKER_URL="memory://", TESTS_WATCH_PRIORITY="1")
    command = ("-m", "celery", "--app", "podium.celery", "worker", "--pool", "solo", *options)
    with closing(Process(environment, tmp_path / "worker.log", *command)) as worker:
        banner = worker.wait_for_output(r"(?s)\[queues\](.*?)\n\s*\n")[1]
        yields = os.getpriority(os.PRIO_PROCESS, worker.popen.pid) > os.getpriority(os.PRIO_PROCESS, 0)
    assert set(re.findall(r"\.> (\w+)", banner)) == queues
    assert yields == ("standings" not in queues)


def seconds_to_refuse_a_task(folder, broker_port):
    script = textwrap.dedent("""
        import time
        from kombu.exceptions import OperationalError
        from tournaments.tasks import refresh_stale_standings
        start = time.monotonic()
        try:
            refresh_stale_standings.delay()
        except OperationalError:
            print(time.monotonic() - start)
    """)
    environment = laptop_environment(folder, CELERY_BROKER_URL=f"redis://127.0.0.1:{broker_port}/0")
    done = run_python(environment, "manage.py", "shell", "--no-imports", "--command", script)
    assert done.stdout, done.stderr
    return float(done.stdout)


def test_a_broker_that_is_down_is_an_error_and_not_a_wait(tmp_path):
    assert seconds_to_refuse_a_task(tmp_path, free_port()) < 5


def test_a_broker_that_never_answers_is_an_error_and_not_a_wait(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert seconds_to_refuse_a_task(tmp_path, silent.getsockname()[1]) < 10
