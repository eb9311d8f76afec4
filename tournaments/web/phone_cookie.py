"""The cookie that holds a phone's token for one event."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournaments.models import Tournament

_LIFETIME = timedelta(days=60)


def _name(tournament: Tournament) -> str:
    return f"player_{tournament.slug}"


def token_from(request: HttpRequest, tournament: Tournament) -> str | None:
    return request.COOKIES.get(_name(tournament))


def remember(response: HttpResponse, tournament: Tournament, token: str) -> HttpResponse:
    response.set_cookie(
        _name(tournament),
        token,
        max_age=_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def forget(response: HttpResponse, tournament: Tournament) -> HttpResponse:
    response.delete_cookie(_name(tournament), samesite="Lax")
    return response
