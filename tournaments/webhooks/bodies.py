"""The URL, headers and bodies of a delivery's requests, in its webhook's format."""

import base64
import hmac
import json
import re
import time
from http import HTTPStatus
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from tournaments.models import Delivery, Webhook
from tournaments.models.webhook import SECRET_PREFIX
from tournaments.webhooks import discord

_NO_LINK_PREVIEWS = 1 << 2
_DISCORD_API = re.compile(r"/api(/v\d+)?/webhooks/")


def bodies(webhook: Webhook, delivery: Delivery) -> list[bytes]:
    return [json.dumps(body, separators=(",", ":")).encode() for body in _documents(webhook, delivery)]


def _documents(webhook: Webhook, delivery: Delivery) -> list[dict[str, Any]]:
    payload = delivery.payload or {}
    match webhook.format:
        case Webhook.Format.DISCORD:
            return [
                {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
                for text in discord.texts(delivery.topic, payload)
            ]
        case Webhook.Format.EDH_MATCHMAKER:
            local = delivery.written_at.astimezone(webhook.tournament.zone)
            return [{"title": "Tournament Update", "timestamp": f"{local:%Y-%m-%d %H:%M:%S}", **payload}]
        case _:
            when = delivery.written_at.isoformat()
            return [{"id": str(delivery.uid), "type": delivery.topic, "timestamp": when, **payload}]


def address(webhook: Webhook) -> str:
    if webhook.format != Webhook.Format.DISCORD:
        return webhook.target
    parts = urlsplit(webhook.target)
    # The URL that Discord hands out has no version. That means 6, whose Retry-After is in milliseconds.
    parts = parts._replace(path=_DISCORD_API.sub("/api/v10/webhooks/", parts.path, count=1))
    # Unless told to wait, Discord responds before it has stored a message, and may then drop it.
    if "wait" not in parse_qs(parts.query):
        parts = parts._replace(query=f"{parts.query}&wait=true".lstrip("&"))
    return parts.geturl()


def headers(webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    key = base64.b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": _user_agent(webhook),
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        **({"x-api-key": webhook.key} if webhook.format == Webhook.Format.EDH_MATCHMAKER else {}),
    }


def _user_agent(webhook: Webhook) -> str:
    """Return the User-Agent header. Discord may block a client that does not name itself in its form."""
    if webhook.format != Webhook.Format.DISCORD:
        return "Podium"
    return f"DiscordBot ({iri_to_uri(settings.PODIUM_URL or 'http://localhost')}, {version('podium')})"


def is_revoked(webhook: Webhook, status: int | None) -> bool:
    """Return whether Discord has deleted the webhook or refuses its token.

    It restricts a server that keeps calling one.
    """
    is_discord = webhook.format == Webhook.Format.DISCORD
    return is_discord and status in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED)


def is_accepted(webhook: Webhook, status: int) -> bool:
    return status == 200 if webhook.format == Webhook.Format.EDH_MATCHMAKER else 200 <= status < 300
