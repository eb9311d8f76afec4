import base64
import hashlib
import hmac
import json
import re
import zlib
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from kombu.exceptions import OperationalError

import interchange
import pairing
from rulebook.presets import PRESETS
from tests.events import uid
from tests.receiver import receiving
from tests.servers import running_server, wait_until
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments import tasks
from tournaments.commands import (
    deleting,
    events,
    hand_over,
    penalties,
    results,
    rounds,
    seating,
    snapshots,
    taking_back,
    undo,
    webhooks,
)
from tournaments.models import Delivery, Webhook
from tournaments.webhooks import outbox, sending


@pytest.fixture
def receiver(settings):
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    with receiving() as running:
        yield running


@pytest.fixture
def hook(receiver):
    def add(room, kind="json", **values):
        return room.do(webhooks.add_webhook, url=receiver.url, format=kind, **values)

    return add


@pytest.fixture
def later(monkeypatch):
    """Lets time pass and the periodic task run. A test's transaction never commits, so nothing else sends."""
    now, passed = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=sum(passed)))

    def wait(seconds=0):
        passed.append(seconds)
        tasks.resume_webhooks()

    return wait


def told(receiver):
    """And forget it."""
    heard = [
        (body["type"], body.get("status"), [table["table"] for table in body.get("tables", ())])
        for body in receiver.bodies()
    ]
    receiver.received.clear()
    return heard


def log_of(webhook):
    return list(webhook.deliveries.order_by("pk").values_list("topic", "state", "attempts"))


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


def test_a_draft_is_not_told_but_its_publication_changes_and_withdrawal_are(duels, hook, receiver, later):
    duels.finish_round()
    hook(duels, standings=False)
    duels.pair()
    duels.do(seating.move_players, 2, list(duels.table(1, 2).players), "bye")
    later(60)
    assert told(receiver) == []
    duels.do(rounds.publish_round, 2)
    later()
    assert told(receiver) == [("pairings", "published", [2])]
    moved = duels.table(2).seats[0].player
    duels.do(seating.move_players, 2, [moved.uid], "bye")
    later()
    (body,) = receiver.bodies()
    assert (body["status"], body["changed_tables"]) == ("changed", [2])
    assert {"uid": moved.uid, "name": moved.name, "reason": "bye"} in body["unseated"]
    receiver.received.clear()
    duels.do(taking_back.take_back_round, 2)
    later()
    assert told(receiver) == [("pairings", "withdrawn", [])]


def test_pairings_that_are_a_draft_again_by_their_turn_are_withheld(duels, hook, receiver, later):
    duels.finish_round()
    hook(duels, standings=False)
    duels.start_round()
    duels.do(taking_back.unpublish_round, 2)
    later()
    assert told(receiver) == [("pairings", "withdrawn", [])]


def test_corrections_undos_and_restores_tell_only_the_tables_they_change(duels, hook, receiver, later):
    duels.enter(1, "2-1")
    snapshot = duels.do(snapshots.take_snapshot_now)
    hook(duels, standings=False)
    duels.enter(1, "2-0")
    duels.do(undo.undo, duels.tournament.changes.last().pk)
    duels.enter(2, "2-0")
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    duels.do(results.clear_result, 1, 1)
    later()
    assert [[(t["table"], t["summary"]) for t in body["tables"]] for body in receiver.bodies()] == [
        [(1, "A won 2-0")],
        [(1, "A won 2-1")],
        [(2, "C won 2-0")],
        [(2, "")],
        [(1, "")],
    ]


def test_a_game_loss_at_a_table_moves_nobody_and_a_phones_result_is_told_once(pods, hook, receiver, later):
    hook(pods, standings=False)
    pods.do(results.give_game_loss, 1, uid("A"))
    for name in "EF":
        pods.report(name, "1", table=2)
    pods.enter(2, "1")
    later()
    assert told(receiver) == [("results", None, [2])]


def test_a_burst_of_results_gives_one_standings_message(duels, hook, receiver, later):
    hook(duels, results=False)
    duels.enter(1, "2-1")
    later(1)
    duels.enter(2, "0-2")
    later(1)
    assert receiver.received == []
    later(10)
    (body,) = receiver.bodies()
    assert [(row["name"], row["points"]) for row in body["standings"][:2]] == [("D", 3), ("A", 3)]
    assert (body["round_complete"], body["final"]) == (True, False)
    duels.do(events.describe_event, announcement="Lunch")
    later(60)
    assert len(receiver.received) == 1


def test_a_result_entered_while_standings_are_written_is_not_missed(
    duels, hook, receiver, later, monkeypatch
):
    def interrupted(*args):
        monkeypatch.setattr(sending, "summary", summary)
        written = summary(*args)
        duels.enter(2, "2-0")
        return written

    summary = sending.summary
    monkeypatch.setattr(sending, "summary", interrupted)
    hook(duels, results=False)
    duels.enter(1, "2-1")
    later(11)
    later(11)
    assert [body["round_complete"] for body in receiver.bodies()] == [False, True]


def test_discord_gets_queued_results_as_one_and_standings_once_a_round(duels, hook, receiver, later):
    def headings():
        return [body["content"].splitlines()[0].split(" · ")[1].strip("*") for body in receiver.bodies()]

    hook(duels, "discord")
    duels.finish_round()
    later(11)
    duels.start_round()
    duels.enter(1, "2-0")
    later(11)
    assert headings() == [
        "Round 1\\: results",
        "Round 1\\: standings",
        "Round 2\\: pairings",
        "Round 2\\: results",
    ]
    first = receiver.received[0]
    assert first.json["content"].splitlines()[1:] == [
        r"**Table 1** A won 2\-0 — A · B",
        r"**Table 2** C won 2\-0 — C · D",
    ]
    assert (first.json["allowed_mentions"], first.path) == ({"parse": []}, "/hook/sesame?wait=true")
    duels.enter(2, "2-0")
    duels.do(events.finish_event)
    later(11)
    assert headings()[-1] == "Final standings"


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_is_told_in_every_format_from_pairings_to_standings(preset, store, hook, receiver, later):
    room = store(pairing.simulate_event(PRESETS[preset].config, 8, seed=1, rounds=1))
    for kind in Webhook.Format:
        hook(room, kind, api_key="k")
    room.start_round()
    room.finish_round()
    later(11)
    assert set(Delivery.objects.values_list("topic", "state")) == {
        (topic, "delivered") for topic in ("pairings", "results", "standings", "update")
    }
    (pairings,) = receiver.bodies("pairings")
    sides = [player["side"] for player in pairings["tables"][0]["players"]]
    assert tuple(filter(None, sides)) == room.table().round.sides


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


def test_hidden_standings_go_only_where_the_owner_says_so(duels, hook, receiver, later):
    plain = hook(duels)
    hook(duels, "edh_matchmaker", api_key="k")
    duels.enter(1, "2-0")
    duels.set({"options.standings_shown_to": "staff"})
    duels.enter(2, "2-0")
    duels.start_round()
    later(60)
    assert told(receiver) == [("pairings", "published", [1, 2])]
    duels.do(webhooks.change_webhook, plain.pk, sends_hidden=True)
    duels.enter(1, "2-0")
    later(60)
    assert [kind for kind, *_ in told(receiver)] == ["results", "standings"]


def test_edh_matchmakers_variables_turn_on_its_webhook(pods, receiver, later, settings, desk):
    settings.EXPORT_ONLINE_API_URL, settings.EXPORT_ONLINE_API_KEY = receiver.url, "open-up"
    settings.EXPORT_ONLINE_TOURNAMENT_ID = "42"
    pods.tournament.players.update(decklist="Secret Lair", commander="Secret Kenrith", tags=["Secret tag"])
    pods.do(penalties.give_penalty, uid("A"), "warning", "Secret infraction")
    pods.finish_round()
    pods.pair()
    later(4)
    (sent,) = receiver.received
    assert (sent.path, sent.headers["x-api-key"]) == ("/hook/sesame?tournamentId=42", "open-up")
    assert list(sent.json) == ["title", "timestamp", "text", "tournament"]
    assert sent.json["title"] == "Tournament Update"
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", sent.json["timestamp"])
    assert sent.json["text"].startswith("Pod 1 with 4/4 players:\n\t[W] A | rating: 7")
    assert len(interchange.read_log(json.dumps(sent.json["tournament"]).encode()).tournament.rounds) == 1
    assert b"Secret" not in sent.body

    address = f"webhooks/{Webhook.objects.get().pk}/"
    api = api_for(pods.owner)
    seen = desk.get(pods.staff_url("webhooks")).content + api.get(pods.api_url(address)).content
    seen += desk.get(pods.staff_url("webhook", Webhook.objects.get().pk)).content
    assert b"sesame" not in seen
    assert b"open-up" not in seen
    assert api.patch(pods.api_url(address), {"url": receiver.url}).status_code == 409
    assert api.patch(pods.api_url(address), {"paused": True}).json()["paused"]


def test_addresses_and_keys_stay_out_of_logs_history_and_files(duels, hook, receiver, later, caplog):
    caplog.set_level("DEBUG")
    webhook = hook(duels, "edh_matchmaker", api_key="sesame-key")
    duels.do(webhooks.change_webhook, webhook.pk, url=receiver.url + "2")
    receiver.answers = [lambda handler: handler.wfile.write(b"HTTP/1.1 500 x\r\nnot a header\r\n\r\n")]
    duels.enter(1, "2-0")
    later(4)
    assert len(receiver.received) == 1
    kept = [
        caplog.text,
        list(duels.tournament.changes.values()),
        list(Delivery.objects.values()),
        zlib.decompress(duels.do(snapshots.take_snapshot_now).data),
        duels.do(hand_over.hand_over_file),
    ]
    assert not re.search(f"sesame|whsec_|127.0.0.1:{receiver.server_port}", str(kept))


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


def test_a_forgotten_player_is_renamed_in_the_messages_that_are_kept(duels, hook):
    hook(duels)
    duels.enter(1, "2-0")
    outbox.forget(duels.tournament, {uid("A")}, "Nobody")
    (table,) = Delivery.objects.get(topic="results").payload["tables"]
    assert ([player["name"] for player in table["players"]], table["summary"]) == (
        ["Nobody", "B"],
        "Nobody won 2-0",
    )


def test_the_log_keeps_its_newest_entries(duels, hook, later, monkeypatch):
    monkeypatch.setattr(sending, "KEPT_IN_LOG", 2)
    webhook = hook(duels)
    sent = [duels.do(webhooks.send_test, webhook.pk).pk for _ in range(4)]
    later()
    assert sorted(webhook.deliveries.values_list("pk", flat=True)) == sent[2:]


def test_the_owner_adds_tests_changes_and_removes_a_webhook(duels, desk, receiver, later, settings):
    address, form = duels.staff_url("webhooks") + "?format=json", {"url": receiver.url, "results": "on"}
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    assert "private network" in text_of(desk.post(address, form))
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    assert "Choose at least one" in text_of(desk.post(address, {"url": receiver.url}))
    page = desk.post(address, form)["Location"]
    webhook = Webhook.objects.get()
    receiver.answers = [401]
    desk.post(duels.staff_url("test-webhook", webhook.pk))
    later()
    assert "The receiver answered 401" in text_of(desk.get(page))
    desk.post(duels.staff_url("resend-delivery", webhook.pk, Delivery.objects.get().pk))
    later()
    assert "Delivered" in text_of(desk.get(address))
    desk.post(page, {"url": receiver.url, "pairings": "on"})
    desk.post(duels.staff_url("pause-webhook", webhook.pk), {"paused": "yes"})
    assert Webhook.objects.values_list("pairings", "results", "paused").get() == (True, False, True)
    desk.post(duels.staff_url("remove-webhook", webhook.pk))
    assert not Webhook.objects.exists()


def test_the_api_does_the_same_for_the_owner_alone(duels, pods, api, receiver, later):
    added = api.post(duels.api_url("webhooks/"), {"url": receiver.url}).json()
    path = f"webhooks/{added['id']}/"
    one = duels.api_url(path)
    assert api.post(one + "secret/").json()["secret"] != added["secret"]
    queued = api.post(one + "test/").json()
    later()
    assert api.post(f"{one}deliveries/{queued['id']}/resend/").status_code == 202
    assert [row["state"] for row in api.get(one + "deliveries/").json()["results"]] == [
        "waiting",
        "delivered",
    ]
    scorekeeper = duels.hire("scorekeeper")
    for address in (duels.api_url("webhooks/"), one, one + "deliveries/"):
        assert api_for(scorekeeper).get(address).status_code == 403
    assert signed_in(scorekeeper).get(duels.staff_url("webhook", added["id"])).status_code == 403
    assert api.get(pods.api_url(path)).status_code == 404
    assert api.delete(one).status_code == 204
    assert api.get(duels.api_url("webhooks/")).json()["results"] == []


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
