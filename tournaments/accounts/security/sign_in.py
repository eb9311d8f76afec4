"""Who django-axes counts a wrong password against.

It counts by name and address, so someone in the room could pause the organizer's sign-in. A browser that
has signed in under a name before therefore has a count of its own.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournaments.core.credentials import digest, new_token


def _cookie_name(username: str) -> str:
    """Return the cookie's name. It salts the signature, so the cookie vouches for this username alone."""
    return f"known_{digest(username)[:32]}"


def remember_browser(response: HttpResponse, username: str) -> HttpResponse:
    response.set_signed_cookie(
        _cookie_name(username),
        new_token(),
        max_age=2 * settings.SESSION_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def known_browser(request: HttpRequest, username: str) -> str:
    """Return this browser's token if it has signed in under the name before, or else an empty string."""
    return request.get_signed_cookie(_cookie_name(username), default="") or ""


def counted_as(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    username = str((credentials or request.POST).get("username", ""))
    browser = known_browser(request, username)
    return f"{username} {browser}" if browser else username
