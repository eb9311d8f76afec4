"""Keeps what this version writes, for every later one to open: `python -m tests.storage.write_fixtures`.

Run it for each release. It replaces this version's folder only; a released version's is never touched again.
"""

import gzip
import json
import shutil
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.clients import Event, first_organizer
from tests.servers import Server, laptop_environment
from tests.storage.support import FIXTURES, data_folder, run_sql, succeed

SECRET_KEY = "signs nothing but the sessions in this fixture"
NAMES = [
    "Zoë Müller",
    "李明",
    "O'Neil",
    "=1+1",
    "<b>Bo</b>",
    "Ada",
    "Ben",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
]
SIMULATED = ("modified-hareruya", "netrunner", "netrunner-single")
# So that no session expires and no event is archived, however late the fixture is opened.
STOP_AGEING = """
    UPDATE django_session SET expire_date = '2999-01-01 00:00:00';
    UPDATE tournaments_tournament SET active_at = '2999-01-01 00:00:00';
"""


def eventful(server, token, preset, games, top_cut):
    """Two Swiss rounds with decklists, penalties, a correction, an undo and a drop; then the cut begins."""
    event = Event.create(server, token, preset, NAMES, n_rounds=2, top_cut=top_cut)
    event.call(
        "PATCH", "", {"date": "2026-05-09", "time_zone": "Europe/Lisbon", "announcement": "Lunch at 1."}
    )
    event.call("POST", "staff/", {"name": "Jo", "role": "judge"})
    uid = event.get("players/")["results"][0]["uid"]
    event.call("PATCH", f"players/{uid}/", {"decklist": "4 Lightning Bolt\n20 Mountain", "tags": ["local"]})

    first, second, *_ = event.start_round()["tables"]
    event.call("POST", "rounds/1/tables/1/extensions/", {"minutes": 5, "deck_check": True})
    for uid, kind in ((first["players"][0], "warning"), (second["players"][1], "loss")):
        event.call(
            "POST", f"players/{uid}/penalties/", {"kind": kind, "infraction": "Slow play", "note": "Twice."}
        )
    event.finish_round(1, games)
    for reason in ("Misread slip", "Misread again"):
        assert event.enter(1, first, 2, games, reason=reason).status == 200
        event.call("POST", f"history/{event.get('history/')['results'][0]['id']}/undo/")
    event.call("PUT", f"players/{second['players'][1]}/status/", {"status": "dropped"})
    event.play_round(games)
    event.call("POST", "snapshots/")
    return event, event.start_round()["tables"]


def simulated(server, token, preset, folder):
    log = folder / f"{preset}.json"
    succeed(server, "simulate", "--preset", preset, "--players", 17, "--seed", 1, "-o", log)
    return Event(server, token, server.upload("/api/v1/imports/", log.read_bytes(), token=token).json()["id"])


def described(event):
    paths = ["", "settings/", "players/", "rounds/", "history/", "snapshots/", "staff/", "export/log/"]
    paths += [f"rounds/{round_['number']}/" for round_ in event.get("rounds/")["results"]]
    paths += [f"players/{player['uid']}/penalties/" for player in event.get("players/")["results"]]
    return {"id": event.id, "standings": event.fresh_standings(), "answers": {p: event.get(p) for p in paths}}


def write(server, scratch, folder):
    server.start()
    organizer, token = first_organizer(server), server.token()
    pods, _ = eventful(server, token, "commander", games=1, top_cut=4)
    pods.finish_round(3, games=1)
    pods.call("PUT", "finished/")
    others = [simulated(server, token, preset, scratch) for preset in SIMULATED]
    duels, semifinals = eventful(server, token, "mtg", games=2, top_cut=4)
    early, late = (duels.phone(table["players"][0]) for table in semifinals)
    assert early.report("2-1").status == 200
    expected = {
        "secret_key": SECRET_KEY,
        "token": token,
        "organizer": organizer.cookies,
        "phone": {"cookies": late.cookies, "page": late.page, "event": duels.id},
        "events": [described(event) for event in (pods, *others, duels)],
    }
    logs = {event.id: event.request("GET", "export/log/").body for event in (pods, *others, duels)}
    server.stop()
    run_sql(data_folder(server) / "podium.sqlite3", STOP_AGEING)

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    succeed(server, "backup", folder / "backup.zip")
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode(), mtime=0))
    for event_id, log in logs.items():
        (folder / f"log-{event_id}.json.gz").write_bytes(gzip.compress(log, mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        scratch, folder = Path(temporary), FIXTURES / version("podium")
        with closing(Server(scratch, laptop_environment(scratch, PODIUM_SECRET_KEY=SECRET_KEY))) as server:
            write(server, scratch, folder)
    print(f"Wrote {folder}")
