"""Turns a notification into a request to a push service (RFC 8030 and 8291), and sends it."""

import json
from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import get_language

from tournaments.core.credentials import digest
from tournaments.models import PushSubscription, Tournament
from tournaments.push.notifications import Notification, Subject
from tournaments.webhooks import transport

# In characters, which JSON writes in 6 bytes at most. A service need take only 3,993 bytes.
MAX_TITLE, MAX_BODY, MAX_EVENT_NAME = 80, 300, 60


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _topic(tournament: Tournament, notification: Notification) -> str:
    """A service sees it, so it names nothing. Apple wants valid base64url, which 32 hex digits are."""
    return digest(f"{tournament.slug} {notification.subject}")[:32]


def payload(tournament: Tournament, notification: Notification) -> bytes:
    """Return what the service worker shows."""
    shown = {
        "title": _shortened(notification.title, MAX_TITLE),
        "body": f"{_shortened(notification.body, MAX_BODY)}\n{_shortened(tournament.name, MAX_EVENT_NAME)}",
        "tag": _topic(tournament, notification),
        "url": reverse("public:me", args=[tournament.slug]),
        "lang": get_language(),
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def headers(tournament: Tournament, notification: Notification) -> dict[str, str]:
    return {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(notification.lifetime.total_seconds())),
        "Topic": _topic(tournament, notification),
        "Urgency": "normal" if notification.subject == Subject.REPORT else "high",
    }


def send(subscription: PushSubscription, content: bytes, sent_with: Mapping[str, str]) -> transport.Answer:
    """Encrypt and post it. This runs in a thread, and makes no query."""
    from pywebpush import WebPusher  # It imports all of aiohttp, which no other process should wait for.

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    # Only its encryption is used: its own request reads a response of any size, and has no guard.
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": {k: v + "==" for k, v in keys.items()}})
    return transport.post(subscription.endpoint, pusher.encode(content)["body"], sent_with)
