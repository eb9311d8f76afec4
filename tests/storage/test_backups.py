"""A backup is tested by restoring it."""

import json
import re
import sqlite3
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.clients import Browser, Event, first_organizer
from tests.servers import Server, assert_one_line, migrated_environment
from tests.storage.support import altered, data_folder, row_counts, run_sql, succeed, unpack

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('tournaments', '9999_x', '2099-01-01')"
)


def everything(event):
    return [event.get(path) for path in ("export/log/", "history/", "snapshots/", "rounds/2/")]


def kept_by(done):
    return Path(re.search("is kept in (.*)", done.stdout)[1])


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of one event with four players."""
    folder = tmp_path_factory.mktemp("backup")
    with ExitStack() as cleanup, closing(Server(folder, migrated_environment(folder, cleanup))) as server:
        server.start()
        Event.create(server, server.token(), "mtg", 4).play_round()
        succeed(server, "backup", folder / "good.zip")
    return folder / "good.zip"


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_room_carries_on_from_a_backup_on_another_server(new_server, tmp_path, source, target):
    old, new, file = new_server(source, migrated=True), new_server(target), tmp_path / "backup.zip"
    old.start()
    organizer = first_organizer(old)
    event = Event.create(old, old.token(), "mtg", ["Zoë", "李明", "O'Neil", '"; --'], n_rounds=3)
    event.play_round()
    phone = event.phone(event.start_round()["tables"][0]["players"][0])
    later = Event.create(old, event.token, "commander", ["Leaver"])
    later.call("DELETE", f"players/{later.get('players/')['results'][0]['uid']}/")
    before = everything(event)
    succeed(old, "backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    assert "Events: 2." in succeed(new, "restore", file).stdout
    new.start()
    event, later, phone.server = event.on(new), later.on(new), new
    assert everything(event) == before
    assert Browser(new, organizer.cookies).get(f"/events/{event.id}/").status == 200
    assert "received" in phone.report("2-0").json()
    assert sum(row["points"] for row in event.fresh_standings()) == 9

    # The leaver had the highest id, which a newcomer must not be given.
    removal = later.get("history/")["results"][0]
    later.call("POST", "players/", {"names": ["Newcomer"]})
    later.call("POST", f"history/{removal['id']}/undo/")
    assert [player["name"] for player in later.get("players/")["results"]] == ["Leaver", "Newcomer"]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_in_a_busy_room_is_one_moment_and_a_restore_can_be_undone(new_server, tmp_path, database):
    server, file = new_server(database, migrated=True), tmp_path / "backup.zip"
    server.start()
    event = Event.create(server, server.token(), "mtg", 2)
    with ThreadPoolExecutor() as threads:
        backing_up = threads.submit(succeed, server, "backup", file)
        while not backing_up.done():
            event.call("POST", "players/", {"names": [f"Late {event.get('players/')['count']}"]})
        backing_up.result()
    event.call("POST", "players/", {"names": ["After the backup"]})
    latest = event.get("players/")["count"], event.get("history/")["count"]
    assert_one_line(server.podium("restore", file), "Stop it")
    server.stop()

    kept = kept_by(succeed(server, "restore", file))
    server.start()
    missing = latest[0] - event.get("players/")["count"]
    assert missing > 0
    assert event.get("history/")["count"] == latest[1] - missing
    server.stop()

    succeed(server, "restore", kept)
    server.start()
    assert (event.get("players/")["count"], event.get("history/")["count"]) == latest


def test_a_bad_or_newer_file_is_refused_and_changes_nothing(new_server, backup, tmp_path):
    server, whole = new_server(), backup.read_bytes()
    succeed(server, "restore", backup)
    before = {file: file.read_bytes() for file in data_folder(server).iterdir() if file.is_file()}

    def saved(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    def with_manifest(name, **changes):
        return altered(backup, tmp_path / name, manifest=lambda text: json.dumps(json.loads(text) | changes))

    middle, bad = len(whole) // 2, "not a whole file"
    refusals = {
        tmp_path / "absent": "No such file",
        saved("log.json", b"{}"): bad,
        saved("cut-short", whole[:middle]): bad,
        saved("one-bit", whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]): bad,
        with_manifest("no-key", secret_key=None): bad,
        altered(backup, tmp_path / "no-table", sql="DROP TABLE tournaments_game"): bad,
        altered(backup, tmp_path / "orphans", sql="DELETE FROM tournaments_player"): bad,
        with_manifest("newer-format", format=2, podium="9.0"): "A newer Podium (9.0)",
        altered(backup, tmp_path / "newer-tables", sql=FROM_THE_FUTURE): "A newer Podium",
    }
    for file, refusal in refusals.items():
        assert_one_line(server.podium("restore", file), refusal)
    assert {file: file.read_bytes() for file in before} == before
    assert not list(data_folder(server).glob(".scratch*"))


def test_a_restore_that_postgresql_refuses_halfway_changes_nothing(new_server, backup, tmp_path):
    server = new_server("postgresql")
    succeed(server, "restore", backup)
    too_long = f"UPDATE tournaments_player SET name = '{'x' * 201}'"
    refused = server.podium("restore", altered(backup, tmp_path / "long.zip", sql=too_long))
    assert_one_line(refused, "nothing was changed")
    succeed(server, "backup", tmp_path / "after.zip")
    assert row_counts(tmp_path / "after.zip", tmp_path) == row_counts(backup, tmp_path)


def test_a_damaged_database_spoils_no_backup_and_is_kept_by_a_restore(new_server, backup, tmp_path):
    server, earlier = new_server(), tmp_path / "earlier.zip"
    earlier.write_bytes(backup.read_bytes())
    database = unpack(backup, data_folder(server))
    damaged = database.read_bytes()[:8192] + bytes(database.stat().st_size - 8192)
    database.write_bytes(damaged)
    assert_one_line(server.podium("backup", earlier), "podium restore")
    assert earlier.read_bytes() == backup.read_bytes()

    kept = kept_by(succeed(server, "restore", earlier))
    assert (kept / database.name).read_bytes() == damaged
    assert server.token()


def test_a_backup_overwrites_only_a_backup_and_never_with_nothing(new_server, backup, tmp_path):
    server, earlier = new_server(), tmp_path / "earlier.zip"
    earlier.write_bytes(backup.read_bytes())
    assert_one_line(server.podium("backup", earlier), "nothing to back up")
    assert earlier.read_bytes() == backup.read_bytes()
    database = unpack(backup, data_folder(server))
    assert_one_line(server.podium("backup", database), "is not a backup")
    assert_one_line(server.podium("backup", tmp_path / "absent" / "new.zip"), "No such file")
    succeed(server, "backup", earlier)
    assert zipfile.ZipFile(earlier).testzip() is None


def test_a_key_from_the_environment_that_differs_is_pointed_out(new_server, backup):
    done = succeed(new_server(PODIUM_SECRET_KEY="another key"), "restore", backup)
    assert "sign in again" in done.stderr


def test_an_upgrade_is_backed_up_first_and_that_backup_restores(new_server, backup, tmp_path):
    server = new_server()
    database = unpack(backup, data_folder(server))
    run_sql(database, "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
    folder = data_folder(server) / "backups"
    folder.touch()
    assert_one_line(server.podium("migrate"), "Cannot use the data folder")
    folder.unlink()

    server.start()
    (made,) = folder.iterdir()
    assert str(made) in server.output
    with closing(sqlite3.connect(unpack(made, tmp_path))) as older:
        assert not older.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall()
    server.restart()
    assert "Upgrading" not in server.output

    other = new_server()
    succeed(other, "restore", made)
    other.start("--no-migrate")
    assert Event(other, other.token(), 1).get("players/")["count"] == 4


def test_a_database_of_a_newer_version_is_left_alone_until_a_restore(new_server, backup):
    server = new_server()
    run_sql(unpack(backup, data_folder(server)), FROM_THE_FUTURE)
    assert_one_line(server.podium("serve", "--host", "127.0.0.1", "--port", 0), "A newer version")
    assert kept_by(succeed(server, "restore", backup)).is_file()
    assert server.token()


def test_a_data_folder_has_one_server_and_commands_may_start_beside_it(new_server):
    server = new_server()
    with ThreadPoolExecutor() as threads:
        token = threads.submit(server.token)
        server.start()
    assert server.request("GET", "/api/v1/tournaments/", token=token.result()).status == 200
    assert_one_line(server.podium("serve", "--host", "127.0.0.1", "--port", 0), "already running")
    assert first_organizer(server, "ann").get("/account/").status == 200
