"""What any version wrote, this one opens whole. A failure here needs a migration, never a new fixture."""

import gzip
import json

import pytest

from tests.clients import Browser, Event, Phone
from tests.storage.support import FIXTURES, data_folder, succeed, unpack

OF_THE_WRITING = {"generator", "updated_at"}  # What a log says of the file, and not of the event.

pytestmark = pytest.mark.parametrize("written", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)


def unzipped(path):
    return gzip.decompress(path.read_bytes())


def assert_holds(found, expected, where):
    """A later version may say more about a thing, but not less and nothing else."""
    if isinstance(expected, dict):
        assert expected.keys() <= found.keys(), where
        for key in expected.keys() - OF_THE_WRITING:
            assert_holds(found[key], expected[key], f"{where} {key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for index, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{where} {index}")
    else:
        assert found == (pytest.approx(expected) if isinstance(expected, float) else expected), where


@pytest.fixture
def expected(written):
    return json.loads(unzipped(written / "expected.json.gz"))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_database_opens_whole_and_its_event_goes_on(new_server, written, expected, database):
    server = new_server(database, PODIUM_SECRET_KEY=expected["secret_key"])
    if database == "sqlite":
        unpack(written / "backup.zip", data_folder(server))  # As that version left its data folder.
    else:
        succeed(server, "restore", written / "backup.zip")
    server.start()
    organizer = Browser(server, expected["organizer"])
    for then in expected["events"]:
        event = Event(server, expected["token"], then["id"])
        for path, answer in then["answers"].items():
            assert_holds(event.get(path), answer, f"event {event.id}, {path}:")
        assert_holds(event.fresh_standings(), then["standings"], "standings")
        for page in ("", "standings/", "playoff/", "history/"):
            assert organizer.get(f"/events/{event.id}/{page}").status == 200

    event = Event(server, expected["token"], expected["phone"]["event"])
    event.call("POST", f"history/{event.get('history/')['results'][0]['id']}/undo/")
    assert Phone(server, expected["phone"]["page"], expected["phone"]["cookies"]).report("2-0").status == 200
    assert [bool(table["result"]) for table in event.get("rounds/3/")["tables"]] == [False, True]
    event.finish_round(3)
    assert len(event.start_round()["tables"]) == 1
    event.call("POST", f"snapshots/{event.get('snapshots/')['results'][-1]['id']}/restore/")
    assert not any(row["points"] for row in event.fresh_standings())


def test_its_logs_open_whole(new_server, written, expected):
    server = new_server(migrated=True)
    server.start()
    token = server.token()
    for then in expected["events"]:
        log = unzipped(written / f"log-{then['id']}.json.gz")
        imported = server.upload("/api/v1/imports/", log, token=token).json()
        assert imported["warnings"] == []
        event = Event(server, token, imported["id"])
        assert_holds(event.get("export/log/"), json.loads(log), f"log {then['id']}:")
        assert_holds(event.fresh_standings(), then["standings"], "standings")
