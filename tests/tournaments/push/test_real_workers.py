"""A real server, with its own workers or, given CELERY_BROKER_URL, a Celery worker of two processes."""

import threading

from tests.clients import Event
from tests.push_service import Subscriber, verified_claims
from tests.receiver import receiving
from tests.servers import PATIENCE_SECONDS, running_server, wait_until


def test_a_service_that_hangs_delays_no_other_service_no_webhook_and_no_standings(tmp_path):
    released = threading.Event()

    def hang(handler):
        released.wait(PATIENCE_SECONDS)
        handler.answer(201, {})

    with (
        running_server(tmp_path, PODIUM_PRIVATE_WEBHOOKS="true") as server,
        receiving() as slow,
        receiving() as quick,
        receiving() as channel,
    ):
        slow.answers = [hang] * 1000
        event = Event.create(server, server.token(), "mtg", 12, n_rounds=3, top_cut=0)
        event.call("POST", "webhooks/", {"url": channel.url, "format": "json"})
        *others, last = (player["uid"] for player in event.get("players/")["results"])
        browser = Subscriber(quick)
        for uid, subscribers in [
            *((uid, [Subscriber(slow) for _ in range(5)]) for uid in others),
            (last, [browser]),
        ]:
            phone = event.phone(uid)
            key = phone.get(f"{phone.page}push/state/").json()["key"]
            for subscriber in subscribers:
                assert phone.post(f"{phone.page}push/", subscriber.fields).status == 200

        event.start_round()
        wait_until(lambda: slow.received and browser.requests, "round 1's seat")
        event.finish_round(1)
        event.fresh_standings()
        wait_until(lambda: channel.bodies("results"), "the webhook")
        event.start_round()
        wait_until(lambda: len(browser.requests) == 2, "round 2's seat")
        still_waiting = 55 - len({each.path for each in slow.received})
        released.set()

        assert still_waiting > 0
        assert [message["body"][:7] for message in browser.messages] == ["Round 1", "Round 2"]
        assert verified_claims(browser.requests[0], key)["aud"] == f"http://127.0.0.1:{quick.server_port}"
        wait_until(lambda: len({each.path for each in slow.received}) == 55, "the slow service's phones")
        assert "/push/" not in server.output + (server.worker.output if server.worker else "")
