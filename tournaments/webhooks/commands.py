"""The owner's webhooks. Other staff read the history, so it never says where one points."""

from typing import Any

from django.utils import timezone

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, locked
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_fields
from tournaments.models import Account, Change, Delivery, Tournament, Webhook
from tournaments.models.webhook import new_secret
from tournaments.webhooks import outbox, payloads, url_checks

MOST_WEBHOOKS = 10

_EDITABLE_ON_ENVIRONMENT_WEBHOOK = {"paused", "sends_hidden"}
_SET_BY_OPERATOR = gettext_noop("The server's operator set this webhook up. You can pause it.")


def find_webhook(tournament: Tournament, webhook_id: int) -> Webhook:
    webhook = tournament.webhooks.usable().filter(pk=webhook_id).first()
    if webhook is None:
        raise MissingError("no_such_webhook", gettext_noop("This event has no such webhook."))
    return webhook


def add_webhook(actor: Account, tournament: Tournament, **values: Any) -> Webhook:
    with editing(actor, tournament, Right.OWN) as edit:
        if edit.tournament.webhooks.filter(from_environment=False).count() >= MOST_WEBHOOKS:
            raise RuleError(
                "too_many_webhooks",
                gettext_noop("An event can have %(most)s webhooks. Remove one first."),
                most=MOST_WEBHOOKS,
            )
        webhook = Webhook(tournament=edit.tournament, **values)
        _check(webhook)
        webhook.save()
        _record(edit, Action.ADD_WEBHOOK, gettext_noop("Added a webhook."))
        return webhook


def change_webhook(actor: Account, tournament: Tournament, webhook_id: int, **values: Any) -> Webhook:
    """Change anything but a webhook's format, and try at once what was waiting for a retry.

    A new URL resumes a webhook that was paused because Discord had revoked the old one.
    """
    with editing(actor, tournament, Right.OWN) as edit:
        webhook = find_webhook(edit.tournament, webhook_id)
        changed = {name: value for name, value in values.items() if getattr(webhook, name) != value}
        if not changed:
            return webhook
        if webhook.revoked and "url" in changed and "paused" not in values:
            changed["paused"] = False
        for name, value in changed.items():
            setattr(webhook, name, value)
        if changed.keys() - _EDITABLE_ON_ENVIRONMENT_WEBHOOK:
            _refuse_if_from_environment(webhook)
            _check(webhook)
        webhook.revoked &= webhook.paused and "url" not in changed
        webhook.save(update_fields=[*changed, "revoked"])
        if "paused" not in changed:
            template = gettext_noop("Changed a webhook.")
        else:
            template = (
                gettext_noop("Paused a webhook.") if webhook.paused else gettext_noop("Resumed a webhook.")
            )
        _record(edit, Action.CHANGE_WEBHOOK, template)
        _send_now(webhook)
        return webhook


def pause_revoked(webhook: Webhook) -> bool:
    """Pause a webhook that Discord has revoked.

    Return False if the owner has meanwhile removed it or changed its URL.
    """
    with locked(webhook.tournament, even_frozen=True) as edit:
        if not Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(paused=True, revoked=True):
            return False
        message = Message(gettext_noop("Paused a webhook, because Discord does not know its address."))
        edit.record(Action.CHANGE_WEBHOOK, message, severity=Change.Severity.WARNING, affects_play=False)
        return True


def renew_secret(actor: Account, tournament: Tournament, webhook_id: int) -> Webhook:
    with editing(actor, tournament, Right.OWN) as edit:
        webhook = find_webhook(edit.tournament, webhook_id)
        webhook.secret = new_secret()
        webhook.save(update_fields=["secret"])
        _record(edit, Action.CHANGE_WEBHOOK, gettext_noop("Gave a webhook a new signing secret."))
        return webhook


def remove_webhook(actor: Account, tournament: Tournament, webhook_id: int) -> None:
    with editing(actor, tournament, Right.OWN, even_frozen=True) as edit:
        webhook = find_webhook(edit.tournament, webhook_id)
        _refuse_if_from_environment(webhook)
        webhook.delete()
        _record(edit, Action.REMOVE_WEBHOOK, gettext_noop("Removed a webhook."))


def send_test(actor: Account, tournament: Tournament, webhook_id: int) -> Delivery:
    """Queue a test message. EDH_matchmaker's format has none, so it gets the event as it stands."""
    with editing(actor, tournament, Right.OWN) as edit:
        webhook = _find_unpaused(edit, webhook_id)
        if webhook.format == Webhook.Format.EDH_MATCHMAKER:
            delivery = _fresh_summary(webhook, Delivery.Topic.UPDATE)
        else:
            payload = payloads.about_event(edit.tournament)
            delivery = webhook.deliveries.create(topic=Delivery.Topic.TEST, payload=payload)
        _send_now(webhook)
        return delivery


def resend(actor: Account, tournament: Tournament, webhook_id: int, delivery_id: int) -> Delivery:
    """Send a message again.

    One that still waits is tried now; another joins the end of the queue, under its old id.
    """
    with editing(actor, tournament, Right.OWN) as edit:
        webhook = _find_unpaused(edit, webhook_id)
        delivery = webhook.deliveries.filter(pk=delivery_id).first()
        if delivery is None:
            raise MissingError("no_such_delivery", gettext_noop("That message is no longer in the log."))
        if delivery.state not in Delivery.OPEN:
            delivery = _repeat(webhook, delivery)
        _send_now(webhook)
        return delivery


def _repeat(webhook: Webhook, old: Delivery) -> Delivery:
    if old.topic in Delivery.SUMMARIES:
        return _fresh_summary(webhook, old.topic)
    return webhook.deliveries.create(
        uid=old.uid,
        topic=old.topic,
        round_number=old.round_number,
        payload=old.payload,
        written_at=old.written_at,
    )


def _fresh_summary(webhook: Webhook, topic: str) -> Delivery:
    Webhook.objects.filter(pk=webhook.pk).update(last_summary="")
    return webhook.deliveries.get_or_create(state=Delivery.State.OWED, topic=topic)[0]


def _send_now(webhook: Webhook) -> None:
    webhook.deliveries.filter(state__in=Delivery.OPEN).update(due_at=timezone.now())
    outbox.wake_on_commit(webhook.pk)


def _find_unpaused(edit: Edit, webhook_id: int) -> Webhook:
    webhook = find_webhook(edit.tournament, webhook_id)
    if webhook.paused:
        raise ConflictError("webhook_paused", gettext_noop("This webhook is paused. Resume it first."))
    return webhook


def _refuse_if_from_environment(webhook: Webhook) -> None:
    if webhook.from_environment:
        raise ConflictError("operators_webhook", _SET_BY_OPERATOR)


def _check(webhook: Webhook) -> None:
    url_checks.check_url(webhook.url)
    if not outbox.topics_of(webhook):
        raise RuleError("no_topics", gettext_noop("Choose at least one of pairings, results and standings."))
    key = webhook.api_key
    if webhook.format == Webhook.Format.EDH_MATCHMAKER and not (key and key.isascii() and key.isprintable()):
        raise RuleError(
            "bad_api_key",
            gettext_noop("This format needs the receiver's API key, in plain ASCII characters."),
        )
    check_fields(Webhook, format=webhook.format, url=webhook.url, api_key=key)


def _record(edit: Edit, action: Action, template: str) -> None:
    edit.record(action, Message(template), affects_play=False)
