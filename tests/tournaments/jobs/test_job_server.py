"""Jobs behind a real server. With a broker, its worker takes no jobs, so the web process has them run."""

from tests.clients import Event, first_organizer
from tests.servers import wait_until
from tournaments.jobs import sizes


def test_a_call_waits_for_its_job_and_a_job_runs_with_nobody_watching(server):
    browser, token = first_organizer(server), server.token()
    event = Event.create(server, token, "mtg", 1)
    names = "\n".join(f"Player number {number}" for number in range(sizes.BIG_TO_WRITE))
    assert len(names) > sizes.BIG_LIST_BYTES
    assert len(event.call("POST", "player-list/", {"text": names})["added"]) == sizes.BIG_TO_WRITE

    snapshot = event.call("POST", "snapshots/")["id"]
    event.call("PATCH", "", {"name": "Renamed"})
    browser.get("/account/")
    sent = browser.post(f"/events/{event.id}/files/snapshots/{snapshot}/restore/", {}, Accept="text/html")
    assert sent.headers["Location"].startswith("/jobs/")
    wait_until(lambda: event.get("")["name"] != "Renamed", "the restore")
    assert "Traceback" not in server.output
