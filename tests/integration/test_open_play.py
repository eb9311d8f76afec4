"""A hold ends by the schedule that the server itself keeps, with nobody tapping."""

from contextlib import closing

import pytest

from tests.clients import Event
from tests.integration.programs import clock_off_by
from tests.servers import Process, celery_worker, new_key_prefix, wait_until


def hold_four_players(server):
    """Eleven minutes ago, one of two tables reported. The server has been off since."""
    today = server.environment
    token = server.token()
    server.environment = today | clock_off_by(minutes=-11)
    server.start()
    event = Event.create(server, token, "commander-open", list("ABCDEFGH"))
    players = [player["uid"] for player in event.call("GET", "players/")["results"]]
    event.call("PUT", "queue/open/")
    pod = event.call("POST", "queue/players/", {"players": players})["pods"][0]
    result = {"games": [{"winners": pod["players"][:1]}]}
    event.call("PUT", f"rounds/{pod['round']}/tables/{pod['table']}/result/", result)
    assert len(event.call("GET", "queue/")["waiting"]) == 4
    server.stop()
    server.environment = today
    return event


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_hold_that_has_run_out_starts_its_pod(new_server, database, request, cleanup, tmp_path):
    server = new_server("server", database)
    event = hold_four_players(server)
    if database == "postgresql":
        broker = request.getfixturevalue("own_redis").url
        prefix = cleanup.enter_context(new_key_prefix(broker))
        server.environment |= {"CELERY_BROKER_URL": broker, "PODIUM_BROKER_PREFIX": prefix}
        server.worker = cleanup.enter_context(closing(celery_worker(server.environment, tmp_path)))
        beat = ("-m", "celery", "--app", "podium.celery", "beat", "--scheduler", "celery.beat:Scheduler")
        cleanup.enter_context(closing(Process(server.environment, tmp_path / "beat.log", *beat)))

    server.start()

    wait_until(lambda: len(event.call("GET", "queue/")["pods"]) == 2, "the held pod to start")
