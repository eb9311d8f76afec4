import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import uid
from tests.push_service import Subscriber, verified_claims
from tests.receiver import receiving
from tests.servers import PATIENCE_SECONDS
from tournaments.announcements.commands import announce
from tournaments.events.commands.deleting import delete_event
from tournaments.files.commands.hand_over import set_frozen
from tournaments.models import PushSender, PushSubscription
from tournaments.push import sending, vapid
from tournaments.rounds.commands.seating import SWAP, move_players
from tournaments.webhooks import transport


def move_a(room):
    """A changes tables with C."""
    room.do(move_players, 1, [uid("A"), uid("C")], SWAP)


def hang_up(handler):
    handler.close_connection = True


def with_copies(subscriber, count, services=0):
    """With `services`, the copies count as that many services, though they all reach the one."""
    values = PushSubscription.objects.filter(endpoint=subscriber.endpoint).values().get() | {"id": None}
    copies = [PushSubscription(**values | {"digest": n}) for n in range(count)]
    for n, copy in enumerate(copies if services else ()):
        copy.service = f"http://127.0.0.1:{n % services + 1}"
    PushSubscription.objects.bulk_create(copies)


def test_a_request_is_signed_for_its_service_and_says_how_to_deliver_it(duels, turn_on, later, settings):
    settings.DEFAULT_FROM_EMAIL = "Card Shop <events@shop.example>"
    with receiving() as other:
        phones = [turn_on(duels, "A"), turn_on(duels, "B", subscriber=Subscriber(other))]
        move_a(duels)
        duels.do(announce, "Pizza")
        later()
    for phone in phones:
        seat, announcement = phone.requests
        claims = verified_claims(seat, vapid.public_key())
        assert claims["aud"] == f"http://127.0.0.1:{phone.service.server_port}"
        assert claims["sub"] == "mailto:events@shop.example"
        assert [seat.headers[name] for name in ("Content-Encoding", "Urgency", "TTL")] == [
            "aes128gcm",
            "high",
            "900",
        ]
        assert 500 < int(announcement.headers["TTL"]) <= 600
        assert len(seat.headers["Topic"]) == 32
        assert seat.headers["Topic"] != announcement.headers["Topic"]


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(duels, turn_on, later, receiver, status):
    turn_on(duels, "A")
    receiver.answers = [status]
    move_a(duels)
    later()
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(("answer", "pause"), [(503, 5), ((429, {"Retry-After": "90"}), 90), (hang_up, 5)])
def test_a_passing_failure_is_retried_after_its_pause(duels, turn_on, later, receiver, answer, pause):
    a = turn_on(duels, "A")
    receiver.answers = [answer]
    move_a(duels)
    later()
    later(pause - 3)
    assert len(a.requests) == 1
    later(4)
    later(600)
    assert [title.removeprefix("Changed: ") for title in a.titles] == ["Table 2 · Seat 1"] * 2


def test_a_retry_sends_the_newer_seat_and_never_the_older(duels, turn_on, later, receiver):
    a = turn_on(duels, "A")
    receiver.answers = [503]
    move_a(duels)
    later()
    duels.do(move_players, 1, [uid("A"), uid("B")], SWAP)
    later(6)
    later(600)
    assert a.titles == ["Changed: Table 2 · Seat 1", "Changed: Table 1 · Seat 2"]


def test_a_seat_that_may_have_arrived_is_corrected_when_it_is_taken_back(duels, turn_on, later, receiver):
    a = turn_on(duels, "A")
    receiver.answers = [hang_up]
    move_a(duels)
    later()
    move_a(duels)
    later(6)
    assert a.titles[-1] == "Changed: Table 1 · Seat 1"


@pytest.mark.parametrize(
    "end",
    [
        lambda room: room.finish_round(),
        lambda room: room.do(set_frozen, True),
        lambda room: room.do(delete_event),
    ],
)
def test_retries_end_when_the_message_stops_being_true(duels, turn_on, later, receiver, end):
    a = turn_on(duels, "A")
    receiver.answers = [503]
    move_a(duels)
    later()
    end(duels)
    later(6)
    assert len(a.requests) == 1
    assert not PushSubscription.objects.exclude(due_at=None).exists()


def test_a_server_that_was_off_overnight_sends_no_seat(duels, turn_on, later):
    a = turn_on(duels, "A")
    move_a(duels)
    later(12 * 3600)
    assert a.requests == []


@pytest.mark.parametrize("status", [307, 403])
def test_a_refusal_or_a_redirect_is_logged_without_the_address(
    duels, turn_on, later, receiver, caplog, status
):
    a = turn_on(duels, "A")
    receiver.answers = [(status, {"Location": receiver.url})]
    move_a(duels)
    later()
    later(600)
    assert len(receiver.received) == 1
    assert str(status) in caplog.text
    assert a.path not in caplog.text


def test_the_guard_applies_again_when_sending(duels, turn_on, later, settings):
    a = turn_on(duels, "A")
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    move_a(duels)
    later()
    assert a.requests == []


def test_a_change_made_while_a_request_is_under_way_follows_it(duels, turn_on, later, monkeypatch):
    a, moves, store_answers = turn_on(duels, "A"), [move_a], sending._Sender._store_answers

    def after_a_move(sender):
        while moves:
            moves.pop()(duels)
        store_answers(sender)

    monkeypatch.setattr(sending._Sender, "_store_answers", after_a_move)
    move_a(duels)
    later()
    assert a.titles == ["Changed: Table 2 · Seat 1", "Changed: Table 1 · Seat 1"]


def test_one_task_sends_at_a_time_and_a_dead_ones_lease_runs_out(duels, turn_on, later):
    a = turn_on(duels, "A")
    vapid.public_key()
    PushSender.objects.update(busy_until=timezone.now() + timedelta(seconds=20))
    move_a(duels)
    later()
    assert a.requests == []
    later(21)
    assert len(a.requests) == 1


def test_hundreds_of_phones_at_a_service_that_hangs_delay_no_other_service(duels, turn_on, later, receiver):
    """The slow service answers nothing until the quick one has had all of its messages."""
    all_arrived, held_meanwhile = threading.Event(), []

    def hang(handler):
        all_arrived.wait(PATIENCE_SECONDS)
        handler.answer(410, {})

    def note(handler):
        if len(receiver.received) == 21:
            held_meanwhile.append(len(slow.received))
            all_arrived.set()
        handler.answer(201, {})

    with receiving() as slow:
        slow.answers, receiver.answers = [hang] * 301, [note] * 21
        with_copies(turn_on(duels, "A", subscriber=Subscriber(slow)), 300)
        with_copies(turn_on(duels, "B"), 20)
        duels.do(announce, "Pizza")
        later()
    assert 0 < held_meanwhile[0] <= sending.FEWEST_PER_SERVICE
    assert len(slow.received) == 301


def test_many_services_that_hang_leave_room_for_a_quick_one(duels, turn_on, later, receiver, monkeypatch):
    monkeypatch.setattr(sending, "MAX_REQUESTS", sending.MAX_REQUESTS // 8)
    monkeypatch.setattr(sending, "CROWDED_REQUESTS", sending.CROWDED_REQUESTS // 8)
    all_arrived, waited_in_vain = threading.Event(), []

    def hang(handler):
        if not all_arrived.wait(transport.ANSWER_SECONDS / 2):
            waited_in_vain.append(handler.path)
        handler.answer(410, {})

    def note(handler):
        if len(receiver.received) == 21:
            all_arrived.set()
        handler.answer(201, {})

    with receiving() as slow:
        slow.answers, receiver.answers = [hang] * 121, [note] * 21
        with_copies(turn_on(duels, "A", subscriber=Subscriber(slow)), 120, services=30)
        quick = turn_on(duels, "B")
        with_copies(quick, 20)
        PushSubscription.objects.filter(endpoint=quick.endpoint).update(service="https://last.example")
        duels.do(announce, "Pizza")
        later()
    assert (len(receiver.received), waited_in_vain) == (21, [])
