"""What was stored before there were stores."""

import gzip
import json
import zlib
from pathlib import Path

import pytest

from tests.clients import Browser, Event
from tests.servers import wait_until
from tests.storage.support import FIXTURES, succeed
from tournaments.core import dumps
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot
from tournaments.models import Account

WRITTEN = FIXTURES / "0.1.0"
# That version wrote it, for the event in its backup that is still being played.
HAND_OVER = Path(__file__).parent / "hand_overs" / "0.1.0.json.gz"


@pytest.fixture
def expected():
    return json.loads(gzip.decompress((WRITTEN / "expected.json.gz").read_bytes()))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_organizer_gets_a_store_with_their_events_and_nothing_is_public(new_server, expected, database):
    server = new_server(database, PODIUM_SECRET_KEY=expected["secret_key"])
    succeed(server, "restore", WRITTEN / "backup.zip")
    server.start()

    def call(path, method="GET", body=None):
        return server.request(method, f"/api/v1/stores/{path}", body, token=expected["token"]).json()

    (store,) = call("")["results"]
    assert (store["name"], store["public"], store["shows_ratings"]) == ("", False, False)
    front = Browser(server, expected["organizer"]).get(f"/stores/{store['id']}/").body.decode()
    finished, *_, running = (Event(server, expected["token"], then["id"]) for then in expected["events"])
    assert f"/events/{finished.id}/" in front
    assert f"/events/{running.id}/" in front

    wait_until(lambda: call(f"{store['id']}/people/")["count"], "the finished event's people")
    names = sorted(player["name"] for player in finished.get("players/")["results"])
    assert sorted(person["name"] for person in call(f"{store['id']}/people/")["results"]) == names

    assert Browser(server).get(store["public_path"]).status == 404
    call(f"{store['id']}/", "PATCH", {"name": "Den", "public": True})
    public = Browser(server).get(store["public_path"])
    assert public.status == 200
    assert b"Saturday" not in public.body


@pytest.fixture
def arrived(db):
    return import_file(Account.objects.create(username="owner"), gzip.decompress(HAND_OVER.read_bytes()), "")[
        0
    ]


def test_a_hand_over_file_opens_whole_and_each_entry_is_its_own_person(arrived):
    written = json.loads(gzip.decompress(HAND_OVER.read_bytes()))
    for name in dumps.PLAY.keys() & written.keys():
        assert dumps.rows_of(arrived, name).count() == len(written[name]["rows"]), name
    assert len(set(arrived.players.values_list("person_uid"))) == 13
    assert (arrived.store.founder, arrived.listed, arrived.public_joining) == (arrived.owner, False, False)


def test_restoring_a_snapshot_that_names_no_people_keeps_who_each_entry_is(arrived):
    people = dict(arrived.players.values_list("uid", "person_uid"))
    data = json.loads(dumps.encoded(dumps.dump(arrived, dumps.PLAY)))
    column = data["player"]["columns"].index("person_uid")
    for row in (data["player"]["columns"], *data["player"]["rows"]):
        del row[column]
    snapshot = arrived.snapshots.get()
    arrived.snapshots.update(data=zlib.compress(dumps.encoded(data)))
    restore_snapshot(arrived.owner, arrived, snapshot.pk)
    assert dict(arrived.players.values_list("uid", "person_uid")) == people
