"""Puts a change's messages in line, inside the change's own transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from tournaments import tasks
from tournaments.after_commit import queue_on_commit
from tournaments.models import Delivery, Pod, Round, Seat, Tournament, Webhook
from tournaments.models.webhook import environment_has_webhook
from tournaments.prepared import prepared
from tournaments.queries.tables import Table, load_tables
from tournaments.visibility import Viewer
from tournaments.webhooks import payloads
from tournaments.webhooks.changes import Effects, Step, effects_of

Topic = Delivery.Topic
News = tuple[Topic, payloads.Payload]

# A summary is written this long after the first change that it covers.
GATHERING = {Topic.STANDINGS: timedelta(seconds=10), Topic.UPDATE: timedelta(seconds=3)}


@prepared
def _any_webhook(tournament_id: int) -> QuerySet[Webhook, int]:
    return Webhook.objects.filter(tournament=tournament_id).values_list("pk", flat=True)[:1]


def webhooks_of(tournament: Tournament) -> list[Webhook]:
    """With the environment's, whose row is made when first needed. A demo must not pass for a real event."""
    webhooks = list(tournament.webhooks.usable().order_by("pk")) if _any_webhook(tournament.pk) else []
    wanted = environment_has_webhook() and not tournament.simulated
    if wanted and not any(webhook.from_environment for webhook in webhooks):
        defaults = {"format": Webhook.Format.EDH_MATCHMAKER}
        webhooks.append(tournament.webhooks.get_or_create(from_environment=True, defaults=defaults)[0])
    return webhooks


def in_language_of(tournament: Tournament) -> translation.override:
    """A channel reads one language, whoever made the change."""
    return translation.override(tournament.language or settings.LANGUAGE_CODE)


def may_tell(webhook: Webhook, tournament: Tournament, topic: str, payload: payloads.Payload) -> bool:
    """Results are hidden with the standings, as on the public pages, except in a playoff."""
    if topic in (Topic.PAIRINGS, Topic.TEST) or (topic == Topic.RESULTS and payload["round"]["playoff"]):
        return True
    return webhook.sends_hidden or Viewer(tournament).sees_standings


def announce(tournament: Tournament, steps: Sequence[Step], *, affects_play: bool) -> None:
    """The caller holds the event's lock. For an event with no webhook, this is one query."""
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
    """Messages that wait, or are kept to be sent again, name players too."""
    kept = Delivery.objects.filter(webhook__tournament=tournament, payload__isnull=False)
    for pk, payload in kept.values_list("pk", "payload").iterator(50):
        if payload and payloads.rename(payload, uids, alias):
            Delivery.objects.filter(pk=pk).update(payload=payload)
    # A summary is written afresh by the change that follows.
    kept.filter(topic__in=Delivery.SUMMARIES).delete()
    tournament.webhooks.update(last_summary="")


def wake_on_commit(webhook_id: int) -> None:
    queue_on_commit(tasks.wake_webhook, webhook_id)


def topics_of(webhook: Webhook) -> set[Topic]:
    if webhook.format == Webhook.Format.EDH_MATCHMAKER:
        return {Topic.UPDATE}
    return {topic for topic in (Topic.PAIRINGS, Topic.RESULTS, Topic.STANDINGS) if getattr(webhook, topic)}


def owed_summary(webhook: Webhook, topic: Topic) -> Delivery:
    due_at = timezone.now() + GATHERING[topic]
    return Delivery(webhook=webhook, topic=topic, state=Delivery.State.OWED, due_at=due_at)


def _news(tournament: Tournament, steps: Sequence[Step], topics: set[Topic]) -> Iterator[News]:
    if topics.isdisjoint({Topic.PAIRINGS, Topic.RESULTS}):
        return
    effects = effects_of(steps)
    rounds = tournament.rounds.in_bulk()
    touched = Q(pk__in=effects.reseated | effects.decided)
    pods: dict[int, list[Pod]] = defaultdict(list)
    for pod in Pod.objects.filter(touched, round__draft=False).order_by("table"):
        pod.round = rounds[pod.round_id]
        pods[pod.round_id].append(pod)
    for pk in effects.withdrawn:
        gone = rounds.get(pk) or Round(tournament=tournament, **effects.removed_rounds[pk])
        yield Topic.PAIRINGS, payloads.withdrawal(tournament, gone)
    for round_ in sorted(rounds.values(), key=lambda round_: round_.number):
        if round_.draft:
            continue
        if Topic.PAIRINGS in topics:
            yield from _pairings(tournament, round_, pods[round_.pk], effects)
        if Topic.RESULTS in topics and (tables := _decided(tournament, round_, pods[round_.pk], effects)):
            yield Topic.RESULTS, payloads.results(tournament, round_, tables)


def _decided(tournament: Tournament, round_: Round, pods: Sequence[Pod], effects: Effects) -> list[Table]:
    """A forfeit can end a table, reopen it or change its result, with no change to the table's rows."""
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
