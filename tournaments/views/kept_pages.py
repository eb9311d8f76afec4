"""A phone's page, kept until the event changes: a room that waits for pairings reloads and reloads."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from tournaments.views.phones import token_from
from tournaments.views.visits import Visit

MOST_PHONES = 4000  # At about 10 kB each.
_GAP = re.compile(rb"<!--gap (\d+)-->")  # No user's text can hold it, since that is escaped.


@dataclass
class Gaps:
    """The parts of a page that differ from one load to the next, though the event does not."""

    fillers: list[Callable[[], str]] = field(default_factory=list)

    def add(self, filler: Callable[[], str]) -> SafeString:
        self.fillers.append(filler)
        return SafeString(f"<!--gap {len(self.fillers) - 1}-->")

    def filled(self, page: bytes) -> bytes:
        return _GAP.sub(lambda gap: self.fillers[int(gap[1])]().encode(), page)


@dataclass
class _Kept:
    latest: tuple[object, bytes, Gaps] | None = None  # What it was drawn from, the page and its gaps.


@lru_cache(maxsize=MOST_PHONES)
def _kept_for(slug: str, token: str | None) -> _Kept:
    return _Kept()


def kept_page(visit: Visit, draw: Callable[[Gaps], tuple[HttpResponse, bool]]) -> HttpResponse:
    """`draw` gives the page and whether it may be kept. The caller has checked the phone's authority."""
    request, tournament = visit.request, visit.tournament
    secret, deadline = request.COOKIES.get(settings.CSRF_COOKIE_NAME), tournament.decklist_deadline
    basis = (tournament.revision, secret, translation.get_language(), deadline and deadline < timezone.now())
    is_plain = secret and CookieStorage.cookie_name not in request.COOKIES
    kept = _kept_for(tournament.slug, token_from(request, tournament))
    if is_plain and (latest := kept.latest) and latest[0] == basis:
        return HttpResponse(latest[2].filled(latest[1]))
    gaps = Gaps()
    response, is_lasting = draw(gaps)
    if is_plain and is_lasting and request.META["CSRF_COOKIE"] == secret:  # Django replaces a malformed one.
        kept.latest = basis, response.content, gaps
    response.content = gaps.filled(response.content)
    return response
