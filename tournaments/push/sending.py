"""Sends what is due, to every push service side by side.

One task at a time does this for the whole server, so push holds one worker process however slow a service
is. Its own thread makes every query, and each request has a thread of its own.
"""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.utils import timezone, translation

from tournaments.models import PushSender, PushSubscription, Tournament
from tournaments.push import messages, vapid
from tournaments.push.notifications import Bulletin, Notification
from tournaments.webhooks.transport import Answer, is_temporary

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
TICK_SECONDS = 0.05  # How often it stores answers and looks for more to send.
MAX_REQUESTS = 512
# With this many under way, a service that has not proved quick gets only one, which leaves the others room.
CROWDED_REQUESTS = 128
QUICK_SECONDS = 2
# A service earns more requests at once with each that it accepts, so one that hangs holds few threads.
FEWEST_PER_SERVICE, MOST_PER_SERVICE = 4, 48
RETRY_SECONDS = (5, 15, 30, 60)  # The last repeats.
LONGEST_PAUSE_SECONDS = 600
GIVE_UP_AFTER = timedelta(hours=2)  # From the event's last change: nobody waits for a table that long.


def due() -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(due_at__lte=timezone.now())


def send_due() -> bool:
    """Send until nothing is due. Return False if another task is doing that."""
    sender, now = _Sender(), timezone.now()
    # A lease that ends far ahead was taken before the clock was set back.
    free = Q(busy_until=None) | Q(busy_until__lte=now) | Q(busy_until__gt=now + 2 * LEASE)
    if not PushSender.objects.filter(free).update(busy_until=now + LEASE):
        return False
    sender.run(now + LEASE)
    return True


@dataclass(frozen=True)
class _Request:
    subscription: PushSubscription
    notification: Notification
    is_last: bool  # Of the news that its subscription had.
    started: float = field(default_factory=time.monotonic)


class _Sender:
    def __init__(self) -> None:
        self._key = vapid.private_key()
        self._requests: dict[Future[Answer], _Request] = {}
        self._busy: Counter[str] = Counter()  # Requests under way by service, and how many it may have.
        self._allowed: dict[str, int] = defaultdict(lambda: FEWEST_PER_SERVICE)
        self._is_quick: dict[str, bool] = defaultdict(bool)  # By its latest answer.

    def run(self, lease: datetime) -> None:
        """Send for as long as it holds the lease, which it renews."""
        try:
            with ThreadPoolExecutor(MAX_REQUESTS) as threads:
                while self._start_due(threads) or self._requests:
                    self._store_answers()
                    if not LEASE * 0.8 < lease - timezone.now() <= LEASE:
                        held, lease = lease, timezone.now() + LEASE
                        if not PushSender.objects.filter(busy_until=held).update(busy_until=lease):
                            break
        finally:
            PushSender.objects.filter(busy_until=lease).update(busy_until=None)

    def _next_in_line(self) -> Iterator[PushSubscription]:
        """Yield those whose service has room. A phone's requests go one by one, to keep their order."""
        under_way = [request.subscription.pk for request in self._requests.values()]
        waiting = due().exclude(pk__in=under_way).order_by("due_at", "pk")
        services = waiting.order_by().values_list("service", flat=True).distinct()
        for service in filter(self._has_room, sorted(services, key=lambda service: self._busy[service])):
            in_line = waiting.filter(service=service).select_related("credential__player")
            for subscription in in_line.defer("credential__player__decklist")[:MOST_PER_SERVICE]:
                if self._has_room(service):
                    yield subscription

    def _has_room(self, service: str) -> bool:
        busy = self._busy[service]
        most = CROWDED_REQUESTS if busy and not self._is_quick[service] else MAX_REQUESTS
        return busy < self._allowed[service] and len(self._requests) < most

    def _start_due(self, threads: ThreadPoolExecutor) -> bool:
        """Start what requests it can, and return whether any subscription had its turn."""
        quiet, started = [], len(self._requests)
        bulletins: dict[int, Bulletin] = {}
        for subscription in self._next_in_line():
            bulletin = bulletins.get(event_id := subscription.credential.tournament_id)
            try:
                # It has to include the change that made the subscription due.
                if bulletin is None or bulletin.tournament.revision < subscription.revision:
                    bulletin = bulletins[event_id] = Bulletin(Tournament.with_deleted.get(pk=event_id))
                has_news = self._start(threads, subscription, bulletin)
            except DatabaseError:
                raise
            except Exception as error:  # One event's fault must not stop the others' notifications.
                _log_fault(error)
                has_news = False
            if not has_news:
                quiet.append(subscription)
        with _together(quiet):
            for subscription in quiet:
                _update(subscription, due_at=_unless_changed(subscription), failures=0)
        return bool(quiet) or len(self._requests) > started

    def _start(self, threads: ThreadPoolExecutor, subscription: PushSubscription, bulletin: Bulletin) -> bool:
        event = bulletin.tournament
        if timezone.now() - event.active_at > GIVE_UP_AFTER:
            return False
        with translation.override(subscription.language):
            news = bulletin.news_for(subscription.credential, subscription.told)
            if not news:
                return False
            content = messages.payload(event, news[0])
        headers = messages.headers(event, news[0]) | vapid.authorization(self._key, subscription.service)
        answer = threads.submit(messages.send, subscription, content, headers)
        self._requests[answer] = _Request(subscription, news[0], is_last=len(news) == 1)
        self._busy[subscription.service] += 1
        return True

    def _store_answers(self) -> None:
        answered = wait(self._requests, TICK_SECONDS).done
        with _together(answered):
            for future in answered:
                request = self._requests.pop(future)
                if error := future.exception():
                    _log_fault(error)
                answer = Answer(hopeless=True) if error else future.result()
                _store(request, answer)
                service = request.subscription.service
                self._busy[service] -= 1
                self._is_quick[service] = time.monotonic() - request.started < QUICK_SECONDS
                more = min(self._allowed[service] + 1, MOST_PER_SERVICE)
                self._allowed[service] = FEWEST_PER_SERVICE if _is_worth_retrying(answer) else more


def _is_worth_retrying(answer: Answer) -> bool:
    if answer.status is None:
        return not answer.hopeless
    return is_temporary(answer.status)


def _store(request: _Request, answer: Answer) -> None:
    subscription, subject, memory = (
        request.subscription,
        request.notification.subject,
        request.notification.memory,
    )
    told = subscription.told
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        PushSubscription.objects.filter(pk=subscription.pk).delete()
    elif _is_worth_retrying(answer):
        if answer.status is None:  # It may have arrived, so the phone shows either this or the one before.
            told = told | {subject: {**told.get(subject, {}), **memory, "unsure": True}}
        backoff = RETRY_SECONDS[min(subscription.failures, len(RETRY_SECONDS) - 1)]
        pause = min(max(answer.retry_after or backoff, 1), LONGEST_PAUSE_SECONDS)
        due_at = timezone.now() + timedelta(seconds=pause)
        _update(subscription, told=told, due_at=due_at, failures=subscription.failures + 1)
    else:
        if not 200 <= (answer.status or 0) < 300:
            logger.warning("A push notification was refused (%s).", answer.status or "its address")
        due_at_next = _unless_changed(subscription) if request.is_last else F("due_at")
        _update(subscription, told=told | {subject: memory}, due_at=due_at_next, failures=0)


def _unless_changed(subscription: PushSubscription) -> Case:
    """Return a `due_at` that is empty, unless another change has concerned it since it was read."""
    return Case(When(revision=subscription.revision, then=Value(None)), default=F("due_at"))


def _update(subscription: PushSubscription, **values: Any) -> None:
    """Update its row, if the player has not turned notifications off meanwhile."""
    PushSubscription.objects.filter(pk=subscription.pk).update(**values)


def _together(rows: Sized) -> AbstractContextManager[object]:
    """Commit once on SQLite. On PostgreSQL, holding several rows could deadlock with a command."""
    return transaction.atomic() if rows and connection.vendor == "sqlite" else nullcontext()


def _log_fault(error: BaseException) -> None:
    # Only its kind, because its text could quote the endpoint.
    logger.error("A push notification raised %s.", type(error).__name__)
