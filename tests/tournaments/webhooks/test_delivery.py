"""How messages go out: signed, in order, and again after a failure."""

import base64
import hashlib
import hmac
import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from kombu.exceptions import OperationalError

import interchange
import pairing
from rulebook.presets import PRESETS
from tests.receiver import receiving
from tests.servers import running_server, wait_until
from tests.tournaments.webhooks.heard import log_of, told
from tournaments import tasks
from tournaments.events.commands import deleting
from tournaments.models import Delivery, Webhook
from tournaments.webhooks import commands as webhooks
from tournaments.webhooks import sending


def test_a_result_is_sent_once_committed_and_signed(
    duels, hook, receiver, django_capture_on_commit_callbacks
):
    webhook = hook(duels)
    with django_capture_on_commit_callbacks(execute=True):
        duels.enter(1, "2-1")
        assert receiver.received == []
    (sent,) = receiver.received
    (table,) = sent.json["tables"]
    assert [(p["name"], p["outcome"]) for p in table["players"]] == [("A", "win"), ("B", "loss")]
    assert (table["summary"], len(table["games"])) == ("A won 2-1", 3)
    signed = f"{sent.json['id']}.{sent.headers['webhook-timestamp']}.".encode() + sent.body
    mac = hmac.new(base64.b64decode(webhook.secret[6:]), signed, hashlib.sha256).digest()
    assert sent.headers["webhook-signature"] == "v1," + base64.b64encode(mac).decode()


def test_a_change_that_is_rolled_back_leaves_no_message(duels, hook):
    hook(duels)
    with transaction.atomic():
        duels.enter(1, "2-1")
        assert Delivery.objects.exists()
        transaction.set_rollback(True)
    assert not Delivery.objects.exists()


def test_a_split_message_goes_on_where_it_stopped_after_the_pause_asked_for(store, hook, receiver, later):
    room = store(pairing.simulate_event(PRESETS["mtg"].config, 160, seed=1, rounds=1))
    webhook = hook(room, "discord", standings=False)
    room.start_round()
    receiver.answers = [200, (429, {"Retry-After": "90.5"})]
    later()
    later(80)
    assert len(receiver.received) == 2
    later(11)
    accepted = "\n".join(body["content"] for index, body in enumerate(receiver.bodies()) if index != 1)
    assert re.findall(r"Table (\d+)", accepted) == [str(number) for number in range(1, 81)]
    assert log_of(webhook) == [("pairings", "delivered", 2)]


def test_a_retry_holds_back_later_messages_and_keeps_its_id(duels, hook, receiver, later):
    hook(duels, standings=False)
    receiver.answers = [503, 500]
    duels.finish_round()
    for seconds, requests in ((0, 1), (1, 1), (5, 2), (5, 2), (11, 4)):
        later(seconds)
        assert len(receiver.received) == requests
    assert len({each.headers["webhook-id"] for each in receiver.received[:3]}) == 1
    assert [tables for *_, tables in told(receiver)] == [[1], [1], [1], [2]]


def test_a_refusal_fails_at_once_an_outage_in_the_end_and_both_can_be_resent(duels, hook, receiver, later):
    webhook = hook(duels, standings=False)
    receiver.answers = [404, 500, 500, 500]
    duels.finish_round()
    for seconds in (0, 3 * 3600, 60):
        later(seconds)
    assert log_of(webhook) == [("results", "failed", 1), ("results", "failed", 3)]
    duels.do(webhooks.resend, webhook.pk, webhook.deliveries.order_by("pk").first().pk)
    later()
    assert receiver.received[-1].body == receiver.received[0].body
    assert log_of(webhook)[-1] == ("results", "delivered", 1)


def test_a_broker_that_is_down_loses_nothing(
    duels, hook, receiver, later, django_capture_on_commit_callbacks
):
    def down(*args, **kwargs):
        tries.append(1)
        raise OperationalError

    tries = []
    hook(duels, standings=False)
    with pytest.MonkeyPatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
        patch.setattr(tasks.send_webhook, "apply_async", down)
        duels.finish_round()
    assert (tries, receiver.received) == ([1], [])
    later()
    assert len(receiver.received) == 2


def test_one_job_has_the_line_until_its_lease_ends(duels, hook, receiver, later):
    hook(duels, standings=False)
    duels.enter(1, "2-0")
    Webhook.objects.update(busy_until=timezone.now() + sending.LEASE)
    later(30)
    assert receiver.received == []
    later(31)
    assert len(receiver.received) == 1


def test_nothing_goes_out_while_paused_or_deleted(duels, hook, receiver, later):
    webhook = hook(duels, standings=False)
    duels.enter(1, "2-0")
    duels.do(webhooks.change_webhook, webhook.pk, paused=True)
    duels.enter(2, "2-0")
    later()
    assert told(receiver) == []
    duels.do(webhooks.change_webhook, webhook.pk, paused=False)
    later()
    assert told(receiver) == [("results", None, [1])]
    duels.enter(2, "2-1")
    duels.do(deleting.delete_event)
    later()
    assert told(receiver) == []


def test_entering_a_result_costs_the_same_queries_at_any_size(store, hook):
    def cost(players, hooks):
        room = store(pairing.simulate_event(PRESETS["mtg"].config, players, seed=1, rounds=1))
        room.start_round()
        for _ in range(hooks):
            hook(room)
        with CaptureQueriesContext(connection) as queries:
            room.enter(1, "2-0")
        return len(queries)

    assert cost(8, 1) == cost(60, 5) <= cost(8, 0) + 10


def test_the_log_keeps_its_newest_entries(duels, hook, later, monkeypatch):
    monkeypatch.setattr(sending, "KEPT_IN_LOG", 2)
    webhook = hook(duels)
    sent = [duels.do(webhooks.send_test, webhook.pk).pk for _ in range(4)]
    later()
    assert sorted(webhook.deliveries.values_list("pk", flat=True)) == sent[2:]


def test_a_real_server_retries_after_a_delay_and_computes_standings_while_receivers_hang(tmp_path):
    event = pairing.simulate_event(PRESETS["mtg"].config, 4, seed=1, rounds=1)
    with receiving() as receiver, running_server(tmp_path, PODIUM_PRIVATE_WEBHOOKS="true") as server:

        def call(method, path, body=None):
            answer = server.request(method, f"/api/v1/tournaments/1/{path}", body, token=token)
            assert answer.status < 300, answer.body
            return answer.body and answer.json()

        token = server.token()
        assert server.upload("/api/v1/imports/", interchange.write_log(event), token=token).status == 201
        call("POST", "webhooks/", {"url": receiver.url, "standings": False})
        receiver.answers = [(429, {"Retry-After": "1"})]
        call("DELETE", "rounds/1/tables/1/result/")
        wait_until(lambda: call("GET", "webhooks/1/deliveries/")["results"][0]["status"] == 200, "a retry")
        assert len(receiver.received) == 2
        if server.worker is None:  # Celery's one worker takes both queues here.
            receiver.answers = [lambda handler: receiver.closing.wait()] * 2
            call("POST", "webhooks/", {"url": receiver.url})
            call("POST", "webhooks/1/test/")
            call("POST", "webhooks/2/test/")
            wait_until(lambda: len(receiver.received) == 4, "both workers to hang")
            call("DELETE", "rounds/1/tables/2/result/")
            wait_until(lambda: not call("GET", "standings/")["stale"], "standings")
            assert call("GET", "webhooks/1/deliveries/")["results"][1]["attempts"] == 0
        assert "sesame" not in server.output
