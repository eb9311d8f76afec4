"""Queues a change's messages, inside the change's own transaction."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone, translation
from kombu.exceptions import OperationalError

from tournaments.core.queueing import not_before, queue_on_commit
from tournaments.core.signals import change_recorded
from tournaments.core.visibility import Viewer
from tournaments.models import Delivery, Pod, Round, Seat, Tournament, Webhook
from tournaments.models.webhook import environment_has_webhook
from tournaments.results.queries.tables import Table, load_tables
from tournaments.webhooks import payloads
from tournaments.webhooks.changes import Effects, Step, effects_of
from tournaments.webhooks.phases import phase_news

logger = logging.getLogger(__name__)

SEND_TASK = "tournaments.tasks.send_webhook"  # Queued by name, since sending imports this module.

Topic = Delivery.Topic
News = tuple[Topic, payloads.Payload]

# A summary is written this long after the first change that it covers.
GATHERING = {Topic.STANDINGS: timedelta(seconds=10), Topic.UPDATE: timedelta(seconds=3)}


def webhooks_of(tournament: Tournament) -> list[Webhook]:
    """Return the event's webhooks, with the environment's, whose row is created when first needed.

    A demo does not get that one, since it must not pass for a real event.
    """
    webhooks = list(tournament.webhooks.usable().order_by("pk"))
    wanted = environment_has_webhook() and not tournament.simulated
    if wanted and not any(webhook.from_environment for webhook in webhooks):
        defaults = {"format": Webhook.Format.EDH_MATCHMAKER}
        webhooks.append(tournament.webhooks.get_or_create(from_environment=True, defaults=defaults)[0])
    return webhooks


def in_language_of(tournament: Tournament) -> translation.override:
    """Activate the event's language. A channel reads one language, whoever made the change."""
    return translation.override(tournament.language or settings.LANGUAGE_CODE)


def may_tell(webhook: Webhook, tournament: Tournament, topic: str, payload: payloads.Payload) -> bool:
    """Return whether a message may be sent.

    As on the public pages, results are hidden with the standings, except in a playoff.
    """
    if topic in (Topic.PAIRINGS, Topic.PHASE, Topic.TEST):
        return True
    if topic == Topic.RESULTS and payload["round"]["playoff"]:
        return True
    return webhook.sends_hidden or Viewer(tournament).sees_standings


@receiver(change_recorded)
def announce(tournament: Tournament, steps: Sequence[Step], *, affects_play: bool, **signal: Any) -> None:
    """Store a change's messages, under the event's lock. For an event with no webhook, this is one query."""
    if not (affects_play or any(step["model"] in ("tournament", "player") for step in steps)):
        return
    webhooks = [webhook for webhook in webhooks_of(tournament) if not webhook.paused]
    if not webhooks:
        return
    topics = {webhook: topics_of(webhook) for webhook in webhooks}
    with in_language_of(tournament):
        news = list(_news(tournament, steps, set().union(*topics.values())))
    owed = Delivery.objects.filter(webhook__in=webhooks, state=Delivery.State.OWED)
    owing = set(owed.values_list("webhook", flat=True))
    deliveries = []
    for webhook, wanted in topics.items():
        deliveries += [
            Delivery(webhook=webhook, topic=topic, payload=payload, round_number=payload["round"]["number"])
            for topic, payload in news
            if topic in wanted and may_tell(webhook, tournament, topic, payload)
        ]
        deliveries += [
            owed_summary(webhook, topic)
            for topic in wanted.intersection(Delivery.SUMMARIES)
            if webhook.pk not in owing and may_tell(webhook, tournament, topic, {})
        ]
    Delivery.objects.bulk_create(deliveries)
    for webhook_id in {delivery.webhook_id for delivery in deliveries}:
        wake_on_commit(webhook_id)


def forget(tournament: Tournament, uids: Collection[str], alias: str) -> None:
    """Replace these players' names with `alias` in messages that wait, or are stored to be sent again."""
    kept = Delivery.objects.filter(webhook__tournament=tournament, payload__isnull=False)
    for pk, payload in kept.values_list("pk", "payload").iterator(50):
        if payload and payloads.rename(payload, uids, alias):
            Delivery.objects.filter(pk=pk).update(payload=payload)
    # A summary is written afresh by the change that follows.
    kept.filter(topic__in=Delivery.SUMMARIES).delete()
    tournament.webhooks.update(last_summary="")


def wake_on_commit(webhook_id: int) -> None:
    queue_on_commit(wake_webhook, webhook_id)


def wake_webhook(webhook_id: int, *, again: bool = False) -> None:
    """Queue a job for when its next message is due. Unless `again`, one that is on its way is trusted."""
    delivery = Delivery.objects.filter(webhook=webhook_id).next_in_line()
    if delivery is None:
        return
    at = max(delivery.due_at, timezone.now())
    row = Webhook.objects.sending().filter(pk=webhook_id)
    if (row if again else row.filter(Q(wake_at=None) | Q(wake_at__gt=at))).update(wake_at=at):
        try:
            current_app.tasks[SEND_TASK].apply_async((webhook_id,), queue="webhooks", **not_before(at))
        except OperationalError:
            logger.warning("The broker is down. Webhook %s will be queued again.", webhook_id)


def topics_of(webhook: Webhook) -> set[Topic]:
    if webhook.format == Webhook.Format.EDH_MATCHMAKER:
        return {Topic.UPDATE}
    ticked = {topic for topic in (Topic.PAIRINGS, Topic.RESULTS, Topic.STANDINGS) if getattr(webhook, topic)}
    return ticked | {Topic.PHASE} if webhook.pairings else ticked


def owed_summary(webhook: Webhook, topic: Topic) -> Delivery:
    due_at = timezone.now() + GATHERING[topic]
    return Delivery(webhook=webhook, topic=topic, state=Delivery.State.OWED, due_at=due_at)


def _news(tournament: Tournament, steps: Sequence[Step], topics: set[Topic]) -> Iterator[News]:
    if topics.isdisjoint({Topic.PAIRINGS, Topic.RESULTS}):
        return
    if Topic.PHASE in topics and (about_phase := phase_news(tournament, steps)):
        yield Topic.PHASE, about_phase
    effects = effects_of(steps)
    rounds = tournament.rounds.in_bulk()
    touched = Q(pk__in=effects.reseated | effects.decided)
    pods: dict[int, list[Pod]] = defaultdict(list)
    for pod in Pod.objects.filter(touched, round__draft=False).order_by("table"):
        pod.round = rounds[pod.round_id]
        pods[pod.round_id].append(pod)
    for pk in effects.withdrawn:
        gone = rounds.get(pk) or Round(tournament=tournament, **effects.removed_rounds[pk])
        tables = [pod["table"] for pod in effects.removed_pods.values() if pod["round_id"] == pk]
        yield Topic.PAIRINGS, payloads.withdrawal(tournament, gone, tables)
    for round_ in sorted(rounds.values(), key=lambda round_: round_.number):
        if round_.draft:
            continue
        if Topic.PAIRINGS in topics:
            yield from _pairings(tournament, round_, pods[round_.pk], effects)
        if Topic.RESULTS in topics and (
            tables := _tables_with_new_results(tournament, round_, pods[round_.pk], effects)
        ):
            yield Topic.RESULTS, payloads.results(tournament, round_, tables)


def _tables_with_new_results(
    tournament: Tournament, round_: Round, pods: Sequence[Pod], effects: Effects
) -> list[Table]:
    """Return the tables whose result changed.

    A forfeit can end, reopen or change one without touching its rows.
    """
    decided = {pod for pod in pods if pod.pk in effects.decided}
    forfeited = {player for round_id, player in effects.forfeited if round_id == round_.pk}
    if forfeited:
        decided |= set(round_.pods.filter(seats__player__in=forfeited))
    if not decided:
        return []
    return [
        table
        for table in load_tables(tournament.config, sorted(decided, key=lambda pod: pod.table))
        if table.pod.pk in effects.decided
        or table.is_over
        or all(table.players[uid].pk in forfeited for uid in table.playing)
    ]


def _pairings(tournament: Tournament, round_: Round, pods: Sequence[Pod], effects: Effects) -> Iterator[News]:
    if round_.pk in effects.published:
        yield Topic.PAIRINGS, payloads.pairings(tournament, round_)
        return
    changed = {pod.table for pod in pods if pod.pk in effects.reseated}
    changed |= {pod["table"] for pod in effects.removed_pods.values() if pod["round_id"] == round_.pk}
    marked = {player for round_id, player in effects.marked if round_id == round_.pk}
    # A forfeit by someone who keeps their seat moves nobody.
    if changed or Seat.objects.filter(round=round_, player__in=marked).count() < len(marked):
        yield Topic.PAIRINGS, payloads.pairings(tournament, round_, changed)
