"""Real servers for tests, each on a loopback port with data of its own.

They follow the environment: a new database on DATABASE_URL's PostgreSQL, and a Celery worker
on CELERY_BROKER_URL's Redis, where those are set.
"""

import atexit
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

ROOT = Path(__file__).resolve().parents[1]
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def laptop_environment(folder, **variables):
    """A new user's environment, whichever set-up the tests themselves run in."""
    ours = ("PODIUM_", "DATABASE_URL", "CELERY_", "DJANGO_", "EXPORT_ONLINE_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    own = {"PODIUM_DATA_DIR": str(folder / "data"), "PODIUM_SCRYFALL_URL": "", "PYTHONUTF8": "1"}
    return {**inherited, **own, **variables}


def run_python(environment, *arguments, python=sys.executable, cwd=ROOT):
    return subprocess.run(
        [python, *map(str, arguments)],
        env=environment,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


def assert_one_line(done, text):
    """That a command failed, and said only this."""
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    (line,) = done.stderr.splitlines()
    assert text in line


class Process:
    """Python, or another program, in the background, in a process group of its own, printing to a file."""

    def __init__(self, environment, log, *arguments, python=sys.executable, cwd=ROOT):
        self._log = log
        with log.open("wb") as file:
            self.popen = subprocess.Popen(
                [python, *map(str, arguments)],
                env=environment,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.STDOUT,
                process_group=0,  # Not a session: Linux compares priorities only within one.
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for_output(self, pattern):
        def printed():
            ended = self.popen.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, f"The process ended without printing {pattern!r}:\n{self.output}"
            return match

        return wait_until(printed, f"{pattern!r} in {self._log}")

    def stop(self, how=signal.SIGTERM):
        self.popen.send_signal(how)
        return self.popen.wait(PATIENCE_SECONDS)

    def close(self):
        """Ends its children too, and hands its output to pytest, which shows it if the test failed."""
        if self.popen.poll() is None and hasattr(os, "killpg"):
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()
        self.popen.wait()
        print(f"--- {self._log.name}\n{self.output}")


@dataclass(frozen=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


class Server:
    """`url` is the address it announces. `request` reaches it on loopback whatever that is."""

    def __init__(self, folder, environment, hostname=None, program=("-m", "podium"), **where):
        """`program` and `where`, a `python` and a `cwd`, can name an installed copy."""
        self._program, self._where = program, where
        self.port = free_port()
        self.url = f"http://{hostname or '127.0.0.1'}:{self.port}"
        self.environment = {"PODIUM_URL": self.url, **environment} if hostname else environment
        self.process = None
        self.worker = None  # Celery's, where there is a broker.
        self._log = folder / "server.log"

    def start(self, *options):
        """Also after `stop`, on the same data and port."""
        command = (*self._program, "serve", "--host", "127.0.0.1", "--port", self.port, *options)
        self.process = Process(self.environment, self._log, *command, **self._where)
        self.process.wait_for_output(r"Ctrl\+C")
        # The port is already listening, so this waits for the server to answer.
        assert self.request("GET", "/healthz").status == 200, self.output

    def stop(self, how=signal.SIGTERM):
        return self.process.stop(how)

    def close(self):
        if self.process:
            self.process.close()

    def restart(self):
        self.stop()
        self.start()

    @property
    def output(self):
        """What it has printed since it last started."""
        return self.process.output

    @property
    def first_organizer_link(self):
        match = re.search(r"first organizer.*\n\s*(http\S+)", self.output)
        return match and match[1]

    def podium(self, *arguments):
        return run_python(self.environment, *self._program, *arguments, **self._where)

    def token(self, username="organizer"):
        done = self.podium("token", username)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def request(self, method, path, body=None, *, token=None, headers=None):
        """A dict or a list is sent as JSON."""
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Token {token}"
        if isinstance(body, dict | list):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as client:
            client.request(method, path, body, headers)
            response = client.getresponse()
            return Answer(response.status, response.headers, response.read())

    def upload(self, path, content, *, token, method="POST"):
        boundary = uuid.uuid4().hex
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="log.json"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{boundary}--\r\n".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.request(method, path, body, token=token, headers=headers)


@contextmanager
def new_database(server_url, *, migrated=False):
    name = f"podium_test_{uuid.uuid4().hex}"
    parts = urlsplit(server_url)

    def execute(statement):
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(statement)

    execute(f"CREATE DATABASE {name}" + (f" TEMPLATE {_migrated_postgresql(server_url)}" if migrated else ""))
    try:
        yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


def _migrate(**variables):
    """The files that `podium migrate` leaves in a new data folder."""
    with tempfile.TemporaryDirectory(prefix="podium-template-") as folder:
        done = run_python(laptop_environment(Path(folder), **variables), "-m", "podium", "migrate")
        assert done.returncode == 0, done.stderr
        return {file.name: file.read_bytes() for file in Path(folder, "data").glob("*.sqlite3*")}


_migrated_sqlite = cache(_migrate)


@cache
def _migrated_postgresql(server_url):
    """The name of a database to copy, which is dropped when this process ends."""
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    cleanup.enter_context(suppress(psycopg.OperationalError))  # A run's own PostgreSQL is gone by then.
    url = cleanup.enter_context(new_database(server_url))
    _migrate(DATABASE_URL=url)
    return urlsplit(url).path.removeprefix("/")


def migrated_environment(folder, cleanup, postgresql_url=None, **variables):
    """With a copy of a database that has its tables and no data. Migrating takes longer than most tests."""
    environment = laptop_environment(folder, **variables)
    if postgresql_url:
        environment["DATABASE_URL"] = cleanup.enter_context(new_database(postgresql_url, migrated=True))
    else:
        data = Path(environment["PODIUM_DATA_DIR"])
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, content in _migrated_sqlite().items():
            (data / name).write_bytes(content)
    return environment


@contextmanager
def new_key_prefix(broker_url):
    prefix = f"podium-test-{uuid.uuid4().hex}:"
    try:
        yield prefix
    finally:
        with redis.Redis.from_url(broker_url) as broker:
            for key in broker.scan_iter(f"{prefix}*"):
                broker.delete(key)


def celery_worker(environment, folder):
    command = ("-m", "celery", "--app", "podium.celery", "worker", "--concurrency", 2, "-l", "INFO")
    return Process(environment, folder / "worker.log", *command)


@contextmanager
def running_server(folder, hostname=None, *, first_start=False, **variables):
    """`first_start` leaves it to the server to make its data folder and its tables."""
    with ExitStack() as cleanup:
        database_url = os.environ.get("DATABASE_URL")
        if first_start:
            environment = laptop_environment(folder, **variables)
            if database_url:
                environment["DATABASE_URL"] = cleanup.enter_context(new_database(database_url))
        else:
            environment = migrated_environment(folder, cleanup, database_url, **variables)
        if broker_url := os.environ.get("CELERY_BROKER_URL"):
            environment["CELERY_BROKER_URL"] = broker_url
            environment["PODIUM_BROKER_PREFIX"] = cleanup.enter_context(new_key_prefix(broker_url))
        server = Server(folder, environment, hostname)
        if broker_url:
            server.worker = cleanup.enter_context(closing(celery_worker(environment, folder)))
        cleanup.callback(server.close)
        server.start()
        if server.worker:
            server.worker.wait_for_output(r" ready\.")
        yield server
