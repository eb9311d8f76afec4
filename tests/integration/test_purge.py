"""A deleted event is erased after 30 days, by the schedule that the server itself keeps."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.clients import Event
from tests.integration.programs import clock_off_by
from tests.servers import wait_until


def column(server, query):
    url, data = server.environment.get("DATABASE_URL"), Path(server.environment["PODIUM_DATA_DIR"])
    with closing(psycopg.connect(url) if url else sqlite3.connect(data / "podium.sqlite3", 60)) as database:
        return {value for (value,) in database.execute(query).fetchall()}


def played(server, token, name):
    """With automatic exports, and a judge who has no password."""
    event = Event.create(server, token, "mtg", [name, "Bo"], auto_export=True)
    event.play_round()
    event.fresh_standings()
    link = event.call("POST", "staff/", {"name": f"Judge of {name}", "role": "judge"})["path"]
    accepted = server.request("POST", "/api/v1/join-staff/", {"invitation": link.strip("/").split("/")[-1]})
    assert accepted.status == 201, accepted.body
    return event


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_only_what_was_deleted_30_days_ago_is_erased(new_server, database):
    server = new_server("server", database)
    today, data = server.environment, Path(server.environment["PODIUM_DATA_DIR"])
    token = server.token()

    server.environment = today | clock_off_by(days=-31)
    server.start()
    expired, recent, _ = (played(server, token, name) for name in ("Xiomara", "Yusuf", "Zelda"))
    expired.call("DELETE", "")
    server.stop()
    server.environment = today | clock_off_by(days=-29)
    server.start()
    recent.call("DELETE", "")
    server.stop()
    assert "Xiomara" in column(server, "SELECT name FROM tournaments_player")
    assert len(list(data.glob("exports/*"))) == 3

    server.environment = today
    server.start()
    wait_until(lambda: len(column(server, "SELECT id FROM tournaments_tournament")) == 2, "the purge")
    assert column(server, "SELECT name FROM tournaments_player") == {"Yusuf", "Zelda", "Bo"}
    assert len(column(server, "SELECT id FROM tournaments_account")) == 3
    wait_until(lambda: len(list(data.glob("exports/*"))) == 2, "the exports to go")
    if database == "sqlite":
        wait_until(lambda: b"Xiomara" not in (data / "podium.sqlite3").read_bytes(), "the freed pages to go")
    for event, status in ((expired, 404), (recent, 200)):
        assert server.request("POST", f"/api/v1/deleted/{event.id}/bring-back/", token=token).status == status
    assert recent.fresh_standings()
    assert "Traceback" not in server.output
