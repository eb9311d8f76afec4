"""The history and the snapshots that any version wrote can still be undone, restored and handed over."""

import gzip
import json

import pytest

from tests.clients import Event
from tests.storage.support import FIXTURES, data_folder, unpack


def points(event):
    return {row["uid"]: row["points"] for row in event.fresh_standings()}


@pytest.mark.parametrize("written", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def test_an_event_is_undone_to_its_start_and_restored_to_each_snapshot(new_server, written):
    expected = json.loads(gzip.decompress((written / "expected.json.gz").read_bytes()))
    server = new_server(PODIUM_SECRET_KEY=expected["secret_key"])
    unpack(written / "backup.zip", data_folder(server))
    server.start()
    event = Event(server, expected["token"], expected["phone"]["event"])
    snapshots, entries = event.get("snapshots/")["results"], event.get("history/")["results"]

    undone = {entry["undoes"] for entry in entries}
    for entry in entries:
        if not (entry["undoes"] or entry["id"] in undone or entry["action"] in ("create", "issue_link")):
            event.call("POST", f"history/{entry['id']}/undo/")
    assert (event.get("rounds/")["results"], event.get("players/")["results"]) == ([], [])

    for snapshot in reversed(snapshots):
        event.call("POST", f"snapshots/{snapshot['id']}/restore/")
    assert any(points(event).values())
    file = event.request("GET", f"export/snapshots/{snapshots[0]['id']}/").body
    copy = server.upload("/api/v1/imports/", file, token=expected["token"]).json()
    assert points(Event(server, expected["token"], copy["id"])) == points(event)
