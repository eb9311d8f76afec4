"""Who is looking at a season. Members come by its id, and everyone else by its slug."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from tournaments.core.access import Right
from tournaments.models import Season
from tournaments.seasons.queries.lookups import find_season, season_at
from tournaments.web.store_visits import StoreVisit, store_page
from tournaments.web.visits import View, going_back, referrer_of

P = ParamSpec("P")


@dataclass(frozen=True)
class SeasonVisit(StoreVisit):
    season: Season = field(kw_only=True)

    @property
    def has_metagame(self) -> bool:
        return self.season.metagames.filter(public=not self.is_staff).exists()

    def season_url(self, name: str, *args: Hashable) -> str:
        """Return the URL of one of the season's pages, on the visitor's side: members' or public."""
        if self.is_staff:
            return self.url(name, self.season.pk, *args)
        return reverse(name, args=[self.season.slug, *args])

    def render(self, template: str, context: dict[str, Any] | None = None, status: int = 200) -> HttpResponse:
        return super().render(template, {"season": self.season} | (context or {}), status)

    def go_back(self) -> HttpResponse:
        return redirect(referrer_of(self.request) or self.season_url("season"))


def season_page(
    right: Right = Right.JUDGE,
) -> Callable[[Callable[Concatenate[SeasonVisit, P], HttpResponseBase]], View]:
    """Decorate a view of a season. One that any member may see can also be routed by the season's slug."""

    def decorate(view: Callable[..., HttpResponseBase]) -> View:
        @store_page(right)
        def for_members(visit: StoreVisit, /, season_id: int, **kwargs: Any) -> HttpResponseBase:
            season = find_season(visit.store, season_id)
            return view(SeasonVisit(visit.request, visit.store, visit.rights, season=season), **kwargs)

        @wraps(view)
        def wrapper(request: HttpRequest, season_slug: str | None = None, **kwargs: Any) -> HttpResponseBase:
            if season_slug is None:
                return for_members(request, **kwargs)
            if right is not Right.JUDGE or (season := season_at(season_slug)) is None:
                raise Http404
            return SeasonVisit(request, season.store, season=season).respond(view, **kwargs)

        return wrapper

    return decorate


def season_action(view: Callable[Concatenate[SeasonVisit, P], HttpResponseBase | None]) -> View:
    """Decorate a manager's POST view. If it returns nothing or is refused, redirect back, showing why."""
    return require_POST(season_page(Right.RUN)(going_back(view)))
