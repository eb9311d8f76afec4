"""Turning notifications on and off. Like credentials, subscriptions stay out of the history."""

from base64 import b64decode
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.credentials import digest
from tournaments.core.editing import locked
from tournaments.core.errors import ForbiddenError
from tournaments.core.limits import length_of
from tournaments.models import Credential, PushSubscription, Tournament
from tournaments.push.changes import wake_sender
from tournaments.push.notifications import Bulletin
from tournaments.webhooks.url_checks import check_url

MAX_BROWSERS = 5  # For one player, or one member of a team.
_USUAL_PORTS = {"https": 443, "http": 80}


def subscribe(
    credential: Credential, tournament: Tournament, endpoint: str, p256dh: str, auth: str
) -> PushSubscription:
    """Notify this browser from now on, in the active language. Past the limit, their oldest one makes way."""
    values = {
        "endpoint": endpoint,
        "service": _service_of(endpoint),
        "language": translation.get_supported_language_variant(translation.get_language()),
        **_checked_keys(p256dh, auth),
    }
    # Its page shows these already. They are read outside the lock, where the event's cache can serve them.
    shown = {each.subject: each.memory for each in Bulletin(tournament).news_for(credential, {})}
    with locked(tournament) as edit:
        if not edit.tournament.credentials.filter(pk=credential.pk).exists():
            raise ForbiddenError(
                "not_a_player", gettext_noop("This phone is no longer connected to a player.")
            )
        in_event = PushSubscription.objects.filter(credential__tournament=tournament)
        in_event.filter(digest=digest(endpoint)).exclude(credential=credential).delete()
        is_behind = edit.tournament.revision != tournament.revision
        subscription, _ = credential.push_subscriptions.update_or_create(
            digest=digest(endpoint),
            defaults=values,
            create_defaults={**values, "told": shown, "due_at": timezone.now() if is_behind else None},
        )
        own = in_event.filter(
            credential__player=credential.player_id, credential__member_uid=credential.member_uid
        )
        in_event.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MAX_BROWSERS:])).delete()
        if is_behind:
            transaction.on_commit(wake_sender, robust=True)
    return subscription


def unsubscribe(credential: Credential, tournament: Tournament, endpoint: str | None = None) -> None:
    """Stop notifying this browser or, with no endpoint, every one that has this credential."""
    subscriptions = credential.push_subscriptions.all()
    if endpoint is not None:
        subscriptions = subscriptions.filter(digest=digest(endpoint))
    if subscriptions.exists():
        with locked(tournament, even_frozen=True):
            subscriptions.delete()


def _service_of(endpoint: str) -> str:
    """Return the origin of an endpoint that may be used, as a push service expects it in a token."""
    check_url(endpoint)
    parts = urlsplit(endpoint)
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    origin = f"{parts.scheme}://{parts.hostname}{port}"
    if (
        not (parts.scheme == "https" or settings.PODIUM_PRIVATE_WEBHOOKS)
        or not endpoint.isascii()
        or len(endpoint) > length_of(PushSubscription, "endpoint")
        or len(origin) > length_of(PushSubscription, "service")
        # A user name would replace the Authorization header, and py_vapid signs for no IPv6 address.
        or any(mark in parts.netloc for mark in "@[\\")
    ):
        raise RuleError("bad_address", gettext_noop("This is not the https:// address of a push service."))
    return origin


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    keys = {"p256dh": p256dh.rstrip("="), "auth": auth.rstrip("=")}
    try:
        point, secret = (b64decode(key + "=" * (-len(key) % 4), "-_", validate=True) for key in keys.values())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise RuleError("bad_keys", gettext_noop("These are not the keys of a browser's push subscription."))
    return keys
