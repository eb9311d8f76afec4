"""One server for many browser tests. Starting it and its workers costs more than most of them do."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from podium.environment import SQLITE_FILE
from tests.servers import PATIENCE_SECONDS, running_server
from tournaments.core.credentials import digest


class SharedServer:
    """Each test finds the first organizer's link unused. Earlier tests' events stay, with other owners."""

    def __init__(self, tmp_path_factory, hostname):
        self._folders, self._hostname = tmp_path_factory, hostname
        self._cleanup = ExitStack()
        self._server = None

    @contextmanager
    def lent(self):
        """A server that the test stops or restarts, or that logs a traceback, is not lent again."""
        if self._server:
            _retire_accounts(self._server)
        else:
            starting = running_server(self._folders.mktemp("server"), self._hostname)
            self._server = self._cleanup.enter_context(starting)
        server, process = self._server, self._server.process
        yield server
        output = server.output
        if process.popen.poll() is not None or "Traceback" in output:
            self.close()
        else:
            print(output)  # pytest shows it if the test failed.
        assert "Traceback" not in output

    def close(self):
        self._server = None
        self._cleanup.close()


def _connect(server):
    if url := server.environment.get("DATABASE_URL"):
        return psycopg.connect(url)
    return sqlite3.connect(Path(server.environment["PODIUM_DATA_DIR"], SQLITE_FILE), PATIENCE_SECONDS)


def _retire_accounts(server):
    """Frees their names, forgets wrong guesses, and renews the link that the server printed."""
    link = digest(server.first_organizer_link.split("/")[-2])
    with closing(_connect(server)) as database:
        for statement in (
            "UPDATE tournaments_account SET username = 'retired-' || id, email = '', is_superuser = FALSE",
            "DELETE FROM tournaments_attempt",
            "DELETE FROM axes_accessattempt",
            "DELETE FROM tournaments_invitation",
            f"INSERT INTO tournaments_invitation (digest, created_at) VALUES ('{link}', CURRENT_TIMESTAMP)",
        ):
            database.execute(statement)
        database.commit()
