"""The two set-ups, as real processes on loopback with data of their own."""

import io
import json
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
import yaml

from benchmarks.room.memory import resident_megabytes
from tests import services
from tests.servers import ROOT, Process, Server, laptop_environment


@dataclass
class Site:
    name: str
    folder: Path
    servers: list[Server]
    token: str

    def inside(self, function: str, *arguments: object, module: str = "benchmarks.room.inside") -> Any:
        """Call a function in another process, which has the servers' settings, and return its result."""
        command = [sys.executable, "-m", "benchmarks.room.inside", module, function, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=self.servers[0].environment, cwd=ROOT))

    def call(self, method: str, event_id: int, path: str, body: object = None) -> Any:
        url = f"/api/v1/tournaments/{event_id}/{path}"
        response = self.servers[0].request(method, url, body, token=self.token)
        assert response.status < 300, response.body
        return response.json() if response.body else None

    @property
    def is_hosted(self) -> bool:
        return "DATABASE_URL" in self.servers[0].environment

    def connect(self) -> closing[Any]:
        """Open a connection to the servers' database, on which each statement commits by itself."""
        environment = self.servers[0].environment
        if self.is_hosted:
            return closing(psycopg.connect(environment["DATABASE_URL"], autocommit=True))
        file = Path(environment["PODIUM_DATA_DIR"]) / "podium.sqlite3"
        return closing(sqlite3.connect(file, timeout=120, isolation_level=None, check_same_thread=False))

    def standings_revisions(self, event_id: int) -> tuple[int, int]:
        with self.connect() as database:
            return standings_revisions(database, event_id)

    def peak_megabytes(self) -> float:
        """The most memory that any web process has held."""
        return max(resident_megabytes(server.process.popen.pid, peak=True) for server in self.servers)


def standings_revisions(database: Any, event_id: int, as_of: int = -1) -> tuple[int, int]:
    """Return the revision of the stored standings, and the one that would be fresh."""
    query = f"""
        SELECT coalesce(max(c.revision), 0), max(t.play_revision) FROM tournaments_tournament t
        LEFT JOIN tournaments_computation c ON c.tournament_id = t.id AND c.as_of = {as_of:d}
        WHERE t.id = {event_id:d}"""
    return tuple(database.execute(query).fetchall()[0])


def _with_servers(
    name: str, folder: Path, environment: dict[str, str], count: int, cleanup: ExitStack
) -> Site:
    servers = []
    for number in range(count):
        (folder / str(number)).mkdir()
        servers.append(Server(folder / str(number), environment))
        cleanup.enter_context(closing(servers[-1])).start()
    return Site(name, folder, servers, servers[0].token())


@contextmanager
def laptop(folder: Path) -> Iterator[Site]:
    with ExitStack() as cleanup:
        yield _with_servers("laptop", folder, laptop_environment(folder), 1, cleanup)


@contextmanager
def hosted(folder: Path) -> Iterator[Site]:
    """PostgreSQL, Redis, two web processes, and the workers of Compose but for webhooks and push."""
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    with ExitStack() as cleanup:
        database = cleanup.enter_context(services.running(services.PostgreSQL))
        broker = cleanup.enter_context(services.running(services.Redis))
        environment = laptop_environment(folder, DATABASE_URL=database.url, CELERY_BROKER_URL=broker.url)
        site = _with_servers("hosted", folder, environment, 2, cleanup)
        for name in ("worker", "standings", "jobs"):
            worker = Process(environment, folder / f"{name}.log", "-m", *compose[name]["command"])
            cleanup.enter_context(closing(worker)).wait_for_output(r" ready\.")
        yield site


@contextmanager
def started(set_up: Callable[[Path], AbstractContextManager[Site]]) -> Iterator[Site]:
    """Run a set-up in a temporary folder. Its processes' logs are printed only after a failure."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        yield cleanup.enter_context(set_up(Path(folder)))
        with redirect_stdout(io.StringIO()):
            cleanup.close()
