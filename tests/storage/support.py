import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from podium.storage.archive import DATABASE

FIXTURES = Path(__file__).parent / "written_by"


def data_folder(server):
    return Path(server.environment["PODIUM_DATA_DIR"])


def succeed(server, *arguments):
    done = server.podium(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def unpack(backup, folder):
    with zipfile.ZipFile(backup) as archive:
        return Path(archive.extract(DATABASE, folder))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def altered(backup, target, *, sql="", manifest=lambda text: text):
    """A sound ZIP with other contents."""
    database = unpack(backup, target.parent / f"{target.name}-unpacked")
    run_sql(database, sql)
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(target, "w") as archive:
        archive.write(database, DATABASE)
        for name in set(source.namelist()) - {DATABASE}:
            archive.writestr(name, manifest(source.read(name).decode()))
    return target


def row_counts(backup, folder):
    with closing(sqlite3.connect(unpack(backup, folder))) as database:
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE name GLOB 'tournaments_*' AND type = 'table'"
        )
        return {
            name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for (name,) in tables.fetchall()
        }
