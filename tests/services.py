"""A PostgreSQL and a Redis that belong to one test run, so that it may stop and crash them."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.servers import PATIENCE_SECONDS, free_port, wait_until


class _Service:
    """On a free loopback port, with its files in a temporary folder."""

    user = None
    crash_signal = signal.SIGKILL

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.popen = None

    def start(self):
        """Does nothing while it runs."""
        if self.popen and self.popen.poll() is None:
            return
        log = self.folder / "output.log"
        with log.open("ab") as file:
            self.popen = subprocess.Popen(
                list(map(str, self.command())), cwd=self.folder, user=self.user, stdout=file, stderr=file
            )

        def is_ready():
            assert self.popen.poll() is None, log.read_text()
            return self.answers()

        wait_until(is_ready, type(self).__name__)

    def close(self):
        """With no chance to write anything out."""
        if self.popen:
            self.popen.send_signal(self.crash_signal)
            self.popen.wait(PATIENCE_SECONDS)


class PostgreSQL(_Service):
    crash_signal = signal.SIGQUIT  # Its children end too, and the next start has to replay the log.

    def __init__(self, folder):
        super().__init__(folder)
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        initdb = shutil.which("initdb") or shutil.which("initdb", path=os.pathsep.join(debian))
        if initdb is None:
            pytest.skip("PostgreSQL's initdb is not on PATH")
        self._programs = Path(initdb).resolve().parent
        self.url = f"postgresql://podium@127.0.0.1:{self.port}/postgres"
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.user = "nobody"  # It refuses to run as root.
            shutil.chown(folder, self.user)
        options = ("--username=podium", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        subprocess.run(
            [initdb, *options, "data"], cwd=folder, user=self.user, check=True, capture_output=True
        )

    def command(self):
        return self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""

    def fill_disk(self):
        """No write succeeds until the next start, as on a full disk."""
        pid = str(self.popen.pid)
        for each in (pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            # As their own user. A child may have ended meanwhile.
            subprocess.run(["prlimit", "--fsize=0", "--pid", each], user=self.user, check=each == pid)

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class UnsyncedPostgreSQL(PostgreSQL):
    """Never waits for the disk. What it has committed still outlives its own crash, if not the machine's."""

    def command(self):
        return *super().command(), "-c", "fsync=off"


class Redis(_Service):
    def __init__(self, folder):
        super().__init__(folder)
        if shutil.which("redis-server") is None:
            pytest.skip("redis-server is not on PATH")
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return "redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def running(kind):
    # Not under pytest's own folder, which no other user may enter.
    with (
        tempfile.TemporaryDirectory(prefix="podium-service-") as folder,
        closing(kind(Path(folder))) as service,
    ):
        service.start()
        yield service
