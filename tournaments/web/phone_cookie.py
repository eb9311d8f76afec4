"""The cookie that holds a phone's token for one event."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from tournaments.models import Tournament
from tournaments.web.token_cookies import delete_token, set_token

_LIFETIME = timedelta(days=60)
_PREFIX = "player_"


def _name(tournament: Tournament) -> str:
    return _PREFIX + tournament.slug


def token_from(request: HttpRequest, tournament: Tournament) -> str | None:
    return request.COOKIES.get(_name(tournament))


def all_tokens(request: HttpRequest) -> list[str]:
    """Return the phone's tokens for every event."""
    return [token for name, token in request.COOKIES.items() if name.startswith(_PREFIX)]


def remember(response: HttpResponse, tournament: Tournament, token: str) -> HttpResponse:
    return set_token(response, _name(tournament), token, _LIFETIME)


def forget(response: HttpResponse, tournament: Tournament) -> HttpResponse:
    return delete_token(response, _name(tournament))
