"""Which URLs a webhook may have. Nothing here looks up a name or opens a connection."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from requests_hardened.ip_filter import EXTRA_BLOCKED_NET_RANGES
from urllib3.util import parse_url

from rulebook.messages import RuleError, gettext_noop

PRIVATE = gettext_noop(
    "This address is on a private network or on the server itself. "
    "The server's operator can allow that with PODIUM_PRIVATE_WEBHOOKS=true."
)
MALFORMED = gettext_noop("Enter the whole address, beginning with https:// or http://.")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Return whether an IP address is public.

    This is stricter than requests-hardened, which lets site-local and IPv4-compatible IPv6 addresses pass.
    """
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped:
            return is_public(address.ipv4_mapped)
        if address.is_site_local:
            return False
    special = address.is_multicast or address.is_reserved
    return address.is_global and not special and not any(address in net for net in EXTRA_BLOCKED_NET_RANGES)


def is_plainly_private(host: str) -> bool:
    """Return whether a host is private by its spelling alone.

    What a name resolves to is checked at every delivery.
    """
    host = host.strip("[]").rstrip(".").lower()
    with suppress(ValueError):
        return not is_public(ip_address(host))
    with suppress(OSError, ValueError):
        return not is_public(IPv4Address(socket.inet_aton(host)))  # Such as 127.1 and 0x7f000001.
    return host.rpartition(".")[2] == "localhost"


def check_url(url: str) -> None:
    try:
        parts = parse_url(url)  # The parser that will be used to connect.
        urlsplit(url)
    except ValueError:
        raise RuleError("bad_address", MALFORMED) from None
    if parts.scheme not in ("http", "https") or not parts.host or not url.isprintable() or " " in url:
        raise RuleError("bad_address", MALFORMED)
    if not settings.PODIUM_PRIVATE_WEBHOOKS and is_plainly_private(parts.host):
        raise RuleError("private_address", PRIVATE)
