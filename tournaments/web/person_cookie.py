"""The cookie by which a phone remembers its person, one for each store."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from tournaments.core.credentials import as_regular_token, is_regular_token, new_token
from tournaments.models import Person, PersonCredential, Store, Tournament
from tournaments.regulars.queries.phones import awaits_staff, credential_for, credential_in, person_with_token
from tournaments.web.token_cookies import delete_token, set_token

_LIFETIME = timedelta(days=400)  # The longest that browsers allow. Each join starts it again.


def _name(store_id: int) -> str:
    return f"regular_{store_id}"


def token_from(request: HttpRequest, store_id: int) -> str:
    token = request.COOKIES.get(_name(store_id), "")
    return token if is_regular_token(token) else ""


def person_of(request: HttpRequest, store: Store) -> Person | None:
    """Return the regular whom this phone remembers."""
    return person_with_token(store, token_from(request, store.pk))


def credential_of(request: HttpRequest, tournament: Tournament) -> PersonCredential | None:
    return credential_for(tournament, token_from(request, tournament.store_id))


def token_to_offer(request: HttpRequest, store_id: int) -> str:
    """Return the phone's token if it is in use, or else a new one: an ended one's code may have been seen."""
    token = token_from(request, store_id)
    in_use = token and (credential_in(store_id, token) or awaits_staff(token))
    return token if in_use else as_regular_token(new_token())


def remember(response: HttpResponse, store_id: int, token: str) -> HttpResponse:
    return set_token(response, _name(store_id), token, _LIFETIME) if token else response


def forget(response: HttpResponse, store_id: int) -> HttpResponse:
    return delete_token(response, _name(store_id))
