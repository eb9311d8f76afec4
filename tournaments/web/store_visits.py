"""Who is looking at a store, and the decorators that find out.

As with an event, members come by its id and must be signed in. Everyone else comes by its slug.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from tournaments.core.access import Right, rights_in_store, stores_of
from tournaments.core.errors import MissingError
from tournaments.models import Store
from tournaments.web.visits import BaseVisit, View, ask_to_sign_in, going_back, referrer_of

P = ParamSpec("P")


@dataclass(frozen=True)
class StoreVisit(BaseVisit):
    request: HttpRequest
    store: Store
    rights: frozenset[Right] = frozenset()

    @property
    def layout(self) -> str:
        return "stores/staff_layout.html" if self.is_staff else "stores/public_layout.html"

    def url(self, name: str, *args: Hashable) -> str:
        """Return the URL of one of the pages for members."""
        return reverse(f"store:{name}", args=[self.store.pk, *args])

    def render(self, template: str, context: dict[str, Any] | None = None, status: int = 200) -> HttpResponse:
        shared = {"visit": self, "store": self.store}
        return render(self.request, template, shared | (context or {}), status=status)

    def go_back(self) -> HttpResponse:
        return redirect(referrer_of(self.request) or (self.url("front") if self.is_staff else "home"))

    def respond(self, view: Callable[..., HttpResponseBase], /, **kwargs: Any) -> HttpResponseBase:
        """Call a view with this visit, in the store's time zone."""
        try:
            with timezone.override(self.store.zone):
                response = view(self, **kwargs)
        except MissingError as error:
            raise Http404 from error
        patch_cache_control(response, private=True, no_cache=True)
        return response


def store_page(
    right: Right | None = None,
) -> Callable[[Callable[Concatenate[StoreVisit, P], HttpResponseBase]], View]:
    """Decorate a view of a store. With no `right`, it can also be routed by the slug of a public store."""

    def decorate(view: Callable[..., HttpResponseBase]) -> View:
        @wraps(view)
        def wrapper(
            request: HttpRequest, store_id: int | None = None, store_slug: str = "", **kwargs: Any
        ) -> HttpResponseBase:
            if store_id is None:
                visit = StoreVisit(request, get_object_or_404(Store, slug=store_slug, public=True))
            elif request.user.is_authenticated:
                store = get_object_or_404(stores_of(request.user), pk=store_id)
                visit = StoreVisit(request, store, rights_in_store(request.user, store))
            else:
                return ask_to_sign_in(request)
            if right and right not in visit.rights:
                raise PermissionDenied
            return visit.respond(view, **kwargs)

        return wrapper

    return decorate


def store_action(
    right: Right,
) -> Callable[[Callable[Concatenate[StoreVisit, P], HttpResponseBase | None]], View]:
    """Decorate a button's POST view. If it returns nothing or is refused, redirect back, showing why."""

    def decorate(view: Callable[..., HttpResponseBase | None]) -> View:
        return require_POST(store_page(right)(going_back(view)))

    return decorate
