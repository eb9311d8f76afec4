"""The two set-ups, as real processes on loopback with data of their own."""

import json
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.room.memory import resident_megabytes
from tests import services
from tests.servers import ROOT, Server, celery_worker, laptop_environment

_PROGRAM = ("-m", "benchmarks.room.trivial")


@dataclass
class Site:
    name: str
    folder: Path
    servers: list[Server]
    token: str

    def inside(self, job: str, *arguments: object) -> Any:
        command = [sys.executable, "-m", "benchmarks.room.inside", job, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=self.servers[0].environment, cwd=ROOT))

    def call(self, method: str, event_id: int, path: str, body: object = None) -> Any:
        address = f"/api/v1/tournaments/{event_id}/{path}"
        answer = self.servers[0].request(method, address, body, token=self.token)
        assert answer.status < 300, answer.body
        return answer.json() if answer.body else None

    def standings_revisions(self, event_id: int) -> tuple[int, int]:
        """The revision of the stored standings, and the one that would be fresh."""
        environment = self.servers[0].environment
        url, file = environment.get("DATABASE_URL"), Path(environment["PODIUM_DATA_DIR"]) / "podium.sqlite3"
        query = f"""
            SELECT coalesce(max(c.revision), 0), max(t.play_revision) FROM tournaments_tournament t
            LEFT JOIN tournaments_computation c ON c.tournament_id = t.id AND c.as_of = -1
            WHERE t.id = {event_id:d}"""
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, timeout=20)) as database:
            return tuple(database.execute(query).fetchone())

    def megabytes(self) -> float:
        """Of the largest web process."""
        return max(resident_megabytes(server.process.popen.pid) for server in self.servers)


def _started(name: str, folder: Path, environment: dict[str, str], count: int, cleanup: ExitStack) -> Site:
    servers = []
    for number in range(count):
        (folder / str(number)).mkdir()
        servers.append(Server(folder / str(number), environment, program=_PROGRAM))
        cleanup.enter_context(closing(servers[-1])).start()
    return Site(name, folder, servers, servers[0].token())


@contextmanager
def laptop(folder: Path) -> Iterator[Site]:
    with ExitStack() as cleanup:
        yield _started("SQLite", folder, laptop_environment(folder), 1, cleanup)


@contextmanager
def hosted(folder: Path) -> Iterator[Site]:
    """PostgreSQL, Redis, a Celery worker and two web processes."""
    with ExitStack() as cleanup:
        database = cleanup.enter_context(services.running(services.PostgreSQL))
        broker = cleanup.enter_context(services.running(services.Redis))
        environment = laptop_environment(folder, DATABASE_URL=database.url, CELERY_BROKER_URL=broker.url)
        site = _started("PostgreSQL", folder, environment, 2, cleanup)
        cleanup.enter_context(closing(celery_worker(environment, folder))).wait_for_output(r" ready\.")
        yield site
