"""The key by which push services know this server, and the header that proves it (RFC 8292)."""

import time
from email.utils import parseaddr
from functools import lru_cache

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from tournaments.models import PushSender

TOKEN_SECONDS = 12 * 3600  # Services refuse more than a day, by their own clock.


def _new_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def private_key() -> str:
    """Return the server's key as PEM. It is generated when it is first needed."""
    return PushSender.objects.get_or_create(pk=1, defaults={"private_key": _new_key})[0].private_key


def public_key() -> str:
    """Return the key that a browser subscribes with, in base64url."""
    key = Vapid.from_pem(private_key().encode())
    point = key.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return str(b64urlencode(point))


def authorization(key: str, service: str) -> dict[str, str]:
    """Return the header for the push service with this origin. Apple asks for a new one hourly at most."""
    # A bare address. Apple refuses one at localhost, which only a server with no public name falls back to.
    contact = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if "." not in contact.partition("@")[2]:
        contact = "podium@localhost"
    this_hour = int(time.time()) // 3600 * 3600
    return _signed(key, aud=service, sub=f"mailto:{contact}", exp=this_hour + TOKEN_SECONDS)


@lru_cache(maxsize=64)
def _signed(key: str, **claims: str | int) -> dict[str, str]:
    return dict(Vapid.from_pem(key.encode()).sign(claims))
