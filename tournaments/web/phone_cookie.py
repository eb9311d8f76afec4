"""The cookie that holds a phone's token for one event."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from tournaments.models import Tournament
from tournaments.web.token_cookies import delete_token, set_token

_LIFETIME = timedelta(days=60)


def _name(tournament: Tournament) -> str:
    return f"player_{tournament.slug}"


def token_from(request: HttpRequest, tournament: Tournament) -> str | None:
    return request.COOKIES.get(_name(tournament))


def remember(response: HttpResponse, tournament: Tournament, token: str) -> HttpResponse:
    return set_token(response, _name(tournament), token, _LIFETIME)


def forget(response: HttpResponse, tournament: Tournament) -> HttpResponse:
    return delete_token(response, _name(tournament))
