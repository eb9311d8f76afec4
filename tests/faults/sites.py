from functools import cached_property
from pathlib import Path

import pytest

from tests.clients import Event
from tests.servers import Server, celery_worker, laptop_environment


def _has_ended(process):
    return process is None or process.popen.poll() is not None


class Laptop:
    """SQLite, and one server with workers of its own."""

    def __init__(self, folder, **variables):
        self.folder = folder
        self.web = self.other_web = Server(folder, laptop_environment(folder, **variables))
        self.data = Path(self.web.environment["PODIUM_DATA_DIR"])

    @cached_property
    def token(self):
        return self.web.token()

    def new_event(self, players, **settings):
        return Event.create(self.web, self.token, "mtg", players, **{"n_rounds": 10, **settings})

    def mend(self):
        """Starts whatever is not running."""
        for server in (self.web, self.other_web):
            if _has_ended(server.process):
                server.start()

    def workers(self):
        """The process ids of the server's own workers."""
        threads = list(Path(f"/proc/{self.web.process.popen.pid}/task").glob("*/children"))
        if not threads:
            pytest.skip("this system does not list a process's children in /proc")
        children = [int(pid) for thread in threads for pid in thread.read_text().split()]
        return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]

    def close(self):
        self.web.close()


class Hosted(Laptop):
    """PostgreSQL, Redis, a Celery worker and two web processes."""

    def __init__(self, folder, postgresql, database_url, redis):
        super().__init__(folder, DATABASE_URL=database_url, CELERY_BROKER_URL=redis.url)
        (folder / "other").mkdir()
        self.other_web = Server(folder / "other", self.web.environment)
        self.postgresql, self.redis, self.worker = postgresql, redis, None

    def mend(self):
        self.postgresql.start()
        self.redis.start()
        if _has_ended(self.worker):
            self.worker = celery_worker(self.web.environment | {"PGAPPNAME": "worker"}, self.folder)
        super().mend()
        self.worker.wait_for_output(r" ready\.")

    def close(self):
        for process in filter(None, (self.web, self.other_web, self.worker)):
            process.close()
