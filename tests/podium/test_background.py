"""Standings from a real worker: the server's own process, or Celery's where a broker is configured."""

import signal

from interchange import write_log
from tests.events import event, play, uids
from tests.servers import wait_until


def leader(server, token, event_id):
    def fresh_rows():
        answer = server.request("GET", f"/api/v1/tournaments/{event_id}/standings/", token=token)
        assert answer.status == 200, answer.body
        return not answer.json()["stale"] and answer.json()["rows"]

    row = wait_until(fresh_rows, "fresh standings")[0]
    return row["name"], row["points"]


def test_standings_follow_results_and_outlive_a_killed_server(server):
    token = server.token()
    log = write_log(play(event("commander", "ABCD"), "ABCD 2"))
    imported = server.upload("/api/v1/imports/", log, token=token)
    assert imported.status == 201, imported.body
    event_id = imported.json()["id"]
    assert leader(server, token, event_id) == ("B", 7)
    if server.worker:
        server.worker.wait_for_output(r"Task tournaments\.tasks\.compute\S+ succeeded")

    result = f"/api/v1/tournaments/{event_id}/rounds/1/tables/1/result/"
    corrected = server.request("PUT", result, {"games": [{"winners": uids("D")}]}, token=token)
    assert corrected.status == 200, corrected.body
    assert leader(server, token, event_id) == ("D", 7)
    assert "ERROR" not in server.output

    server.stop(signal.SIGKILL)
    server.start()
    assert leader(server, token, event_id) == ("D", 7)
