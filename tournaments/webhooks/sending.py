"""Sends one webhook's queue, oldest first. A message that is to be retried holds back the rest."""

import json
import logging
import time
from datetime import timedelta
from http import HTTPStatus
from itertools import takewhile

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.credentials import digest
from tournaments.models import Delivery, Tournament, Webhook
from tournaments.webhooks import bodies, transport
from tournaments.webhooks.commands import pause_revoked
from tournaments.webhooks.outbox import GATHERING, in_language_of, may_tell
from tournaments.webhooks.summaries import summary

logger = logging.getLogger(__name__)
State, Topic = Delivery.State, Delivery.Topic

LEASE = timedelta(minutes=1)
TURN_SECONDS = 5  # Then the job goes to the back of the queue, so that a long line starves no other.
RETRY_SECONDS = (5, 15, 45, 120, 300)  # The last repeats.
GIVE_UP_AFTER = timedelta(hours=2)
FEWEST_ATTEMPTS = 3  # However old the message: the server may have been off.
MOST_MERGED = 200
KEPT_IN_LOG = 500


def take_turn(webhook_id: int) -> bool:
    """Send what is due, for a few seconds at most.

    Return False if it is not time yet, or another job has the queue.
    """
    now = timezone.now()
    lease = now + LEASE
    row = Webhook.objects.filter(pk=webhook_id)
    # A lease that ends far ahead was taken before the clock was set back.
    free = Q(busy_until=None) | Q(busy_until__lte=now) | Q(busy_until__gt=lease + LEASE)
    if not row.filter(free, wake_at__lte=now).update(wake_at=None, busy_until=lease):
        return False
    ends = time.monotonic() + TURN_SECONDS
    try:
        while _send_next(webhook_id) and time.monotonic() < ends:
            held, lease = lease, timezone.now() + LEASE
            if not row.filter(busy_until=held).update(busy_until=lease):
                break
        _trim_log(webhook_id)
    finally:
        row.filter(busy_until=lease).update(busy_until=None)
    return True


def _send_next(webhook_id: int) -> bool:
    """Handle the next delivery, with at most one request. Return whether any was due."""
    webhook = Webhook.objects.sending().select_related("tournament").filter(pk=webhook_id).first()
    delivery = webhook.deliveries.next_in_line() if webhook else None
    if webhook is None or delivery is None or delivery.due_at > timezone.now():
        return False
    try:
        with in_language_of(webhook.tournament):
            if reason := _reason_to_withhold(webhook, delivery):
                _update(delivery, state=State.WITHHELD, problem=reason.to_json())
            elif delivery.state == State.OWED:
                _write_summary(webhook, delivery)
            else:
                _attempt(webhook, delivery)
    except RuleError as error:
        _update(delivery, state=State.FAILED, problem=error.message.to_json())
    except Exception as error:
        # Only its kind is logged, because its text could quote the URL.
        logger.error("Delivery %s raised %s.", delivery.pk, type(error).__name__)
        template = gettext_noop("Podium could not prepare this message (%(error)s).")
        _save_failure(delivery, transport.Answer(problem=Message(template, {"error": type(error).__name__})))
    return True


def _update(delivery: Delivery, **values: object) -> None:
    """Update a delivery's row. It avoids `save`, since the owner may have removed the webhook meanwhile."""
    if delivery.topic in Delivery.SUMMARIES and "state" in values:
        values["payload"] = None  # It is large, and sending it again means writing it afresh.
        if values["state"] != State.DELIVERED:
            Webhook.objects.filter(pk=delivery.webhook_id).update(last_summary="")
    Delivery.objects.filter(pk=delivery.pk).update(**values)


def _reason_to_withhold(webhook: Webhook, delivery: Delivery) -> Message | None:
    """Return why a message may no longer be sent, if the event changed while it waited."""
    payload = delivery.payload or {}
    if not may_tell(webhook, webhook.tournament, delivery.topic, payload):
        return Message(gettext_noop("Standings and results are hidden from players."))
    if delivery.topic == Topic.PAIRINGS and payload["status"] != "withdrawn":
        published = webhook.tournament.rounds.published().filter(uid=payload["round"]["uid"])
        return None if published.exists() else Message(gettext_noop("The round is no longer published."))
    return None


def _write_summary(webhook: Webhook, owed: Delivery) -> None:
    tournament = webhook.tournament
    payload = summary(webhook, tournament, owed.topic)
    fingerprint = digest(json.dumps(payload, sort_keys=True))
    with transaction.atomic():
        # A change that finds a summary owed adds none, so one made since the event was read keeps this owed.
        current = Tournament.with_deleted.select_for_update(no_key=True).filter(pk=tournament.pk)
        if current.values_list("active_at", flat=True).first() == tournament.active_at:
            Delivery.objects.filter(pk=owed.pk).delete()
        else:
            _update(owed, due_at=timezone.now() + GATHERING[Topic(owed.topic)])
        unsaid = Webhook.objects.filter(pk=webhook.pk).exclude(last_summary=fingerprint)
        if payload and unsaid.update(last_summary=fingerprint):
            number = payload.get("round", {}).get("number")
            webhook.deliveries.create(topic=owed.topic, payload=payload, round_number=number)


def _attempt(webhook: Webhook, delivery: Delivery) -> None:
    if webhook.format == Webhook.Format.DISCORD and delivery.topic == Topic.RESULTS and not delivery.attempts:
        _merge_results(webhook, delivery)
    parts = bodies.bodies(webhook, delivery)
    index = delivery.parts_sent
    message_id = f"{delivery.uid}-{index + 1}" if len(parts) > 1 else str(delivery.uid)
    headers = bodies.headers(webhook, message_id, parts[index])
    response = transport.post(bodies.address(webhook), parts[index], headers)
    if bodies.is_revoked(webhook, response.status):
        _save_revocation(webhook, delivery, response)
    elif response.status is None or not bodies.is_accepted(webhook, response.status):
        _save_failure(delivery, response)
    elif index + 1 < len(parts):
        _update(delivery, parts_sent=index + 1, problem=None)
    else:
        _save_attempt(delivery, response, state=State.DELIVERED, parts_sent=len(parts), problem=None)
    if response.limit_resets_after:
        reset = timezone.now() + timedelta(seconds=response.limit_resets_after)
        webhook.deliveries.filter(state__in=Delivery.OPEN, due_at__lt=reset).update(due_at=reset)


def _save_revocation(webhook: Webhook, delivery: Delivery, response: transport.Answer) -> None:
    template = gettext_noop("Discord did not know the address (%(status)s).")
    problem = Message(template, {"status": response.status})
    with transaction.atomic():
        if pause_revoked(webhook):
            _save_attempt(delivery, response, state=State.FAILED, problem=problem.to_json())


def _merge_results(webhook: Webhook, first: Delivery) -> None:
    """Merge queued results into one message, since Discord takes only a few a second."""
    if first.parts_sent or first.payload is None:
        return
    behind = webhook.deliveries.filter(state=State.WAITING, pk__gt=first.pk).order_by("pk")[:MOST_MERGED]
    merged = list(takewhile(lambda d: (d.topic, d.round_number) == (first.topic, first.round_number), behind))
    if merged:
        tables = {t["table"]: t for delivery in (first, *merged) for t in (delivery.payload or {})["tables"]}
        first.payload["tables"] = [tables[number] for number in sorted(tables)]
        with transaction.atomic():
            _update(first, payload=first.payload)
            Delivery.objects.filter(pk__in=[delivery.pk for delivery in merged]).delete()


def _save_attempt(delivery: Delivery, response: transport.Answer, **values: object) -> None:
    _update(
        delivery,
        attempts=delivery.attempts + 1,
        attempted_at=timezone.now(),
        status=response.status,
        **values,
    )


def _save_failure(delivery: Delivery, response: transport.Answer) -> None:
    now = timezone.now()
    problem = response.problem or _status_message(response.status or 0)
    expired = delivery.attempts + 1 >= FEWEST_ATTEMPTS and now - delivery.created_at > GIVE_UP_AFTER
    refused = response.hopeless or (
        response.status is not None and not transport.is_temporary(response.status)
    )
    # A test needs its outcome now, and must not hold up real messages.
    if expired or refused or delivery.topic == Topic.TEST:
        _save_attempt(delivery, response, state=State.FAILED, problem=problem.to_json())
        return
    backoff = RETRY_SECONDS[min(delivery.attempts, len(RETRY_SECONDS) - 1)]
    wait = timedelta(seconds=backoff if response.retry_after is None else max(response.retry_after, 1))
    _save_attempt(delivery, response, due_at=now + wait, problem=problem.to_json())


def _status_message(status: int) -> Message:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        template = gettext_noop("The receiver asked for a pause (%(status)s).")
    elif transport.is_temporary(status):
        template = gettext_noop("The receiver had a problem of its own (%(status)s).")
    elif 300 <= status < 400:
        template = gettext_noop("The receiver redirects elsewhere (%(status)s). Enter the final address.")
    else:
        template = gettext_noop(
            "The receiver answered %(status)s. Check the address, the format and the key."
        )
    return Message(template, {"status": status})


def _trim_log(webhook_id: int) -> None:
    done = Delivery.objects.filter(webhook=webhook_id).exclude(state__in=Delivery.OPEN)
    for newest_to_go in done.order_by("-pk").values_list("pk", flat=True)[KEPT_IN_LOG : KEPT_IN_LOG + 1]:
        done.filter(pk__lte=newest_to_go).delete()
