"""Who is looking at an event, and the decorators that find out.

Staff come by the event's id and must be signed in. Everyone else comes by its slug, and sees what the
public sees, even if they are staff.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulebook.messages import RuleError
from scoring.odds.cut import divisions_with_odds
from tournaments.achievements.queries import Achievements, achievements_of
from tournaments.core.access import Right, rights_of, staffed_by
from tournaments.core.errors import MissingError
from tournaments.core.limits import MAX_SEARCH_LENGTH
from tournaments.core.lookups import event_at
from tournaments.core.text import translated
from tournaments.core.visibility import Viewer
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Account, Credential, Player, Round, TeamMember, Tournament
from tournaments.open_play.queries.board import Board, board_of
from tournaments.registration.commands.joining import credential_with_token
from tournaments.registration.queries.phones import member_with
from tournaments.web.phone_cookie import token_from
from tournaments.web.read_only import without_refused_controls

P = ParamSpec("P")
View = Callable[..., HttpResponseBase]


@lru_cache(maxsize=16_384)
def _reverse(route: str, *args: Hashable) -> str:
    """A cached `reverse`. A console has hundreds of links, and is rendered again after every result."""
    return reverse(route, args=args)


def account_of(request: HttpRequest) -> Account:
    """Return the signed-in account, for views that have already required one."""
    return cast(Account, request.user)


def referrer_of(request: HttpRequest) -> str:
    """Return the URL that a request came from, if it is on this site."""
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else ""


def search_in(sent: QueryDict) -> str:
    return sent.get("q", "").replace("\0", "").strip()[:MAX_SEARCH_LENGTH]


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect_to_login(request.get_full_path())
    messages.error(request, _("You are signed out, so that was not saved."))
    return redirect_to_login(referrer_of(request) or "/")  # A button's own URL is no page to come back to.


class BaseVisit(ABC):
    """What a visit to an event and a visit to a store have in common."""

    request: HttpRequest
    rights: frozenset[Right]

    @property
    def account(self) -> Account:
        return account_of(self.request)

    @property
    def is_staff(self) -> bool:
        return Right.JUDGE in self.rights

    @property
    def may_run(self) -> bool:
        return Right.RUN in self.rights

    @property
    def is_owner(self) -> bool:
        return Right.OWN in self.rights

    @property
    def search(self) -> str:
        return search_in(self.request.GET)

    def page_of(self, items: Any, size: int) -> Page[Any]:
        return Paginator(items, size).get_page(self.request.GET.get("page"))

    @abstractmethod
    def url(self, name: str, *args: Hashable) -> str: ...

    @abstractmethod
    def go_back(self) -> HttpResponse: ...

    def go(self, name: str, *args: Hashable) -> HttpResponse:
        return redirect(self.url(name, *args))

    def say(self, text: str) -> None:
        messages.success(self.request, text)


@dataclass(frozen=True)
class Visit(BaseVisit):
    request: HttpRequest
    tournament: Tournament
    rights: frozenset[Right] = frozenset()

    @cached_property
    def credential(self) -> Credential | None:
        token = None if self.is_staff else token_from(self.request, self.tournament)
        return credential_with_token(self.tournament, token) if token else None

    @cached_property
    def player(self) -> Player | None:
        """The player that this phone acts for."""
        return self.credential.player if self.credential else None

    @cached_property
    def member(self) -> TeamMember | None:
        """Whose phone this is, where `player` is a team."""
        return member_with(self.credential) if self.credential else None

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.published())

    @cached_property
    def achievements(self) -> Achievements:
        return achievements_of(self.tournament)

    @cached_property
    def queue(self) -> Board | None:
        """The queue, while the event is in open play or about to be."""
        if not self.tournament.has_open_play:
            return None
        return board_of(self.tournament, self.rounds[-1] if self.rounds else None)

    @property
    def listed_rounds(self) -> list[Round]:
        """The rounds to choose among. All of a phase of open play is one, its last."""
        if not self.tournament.has_open_play:
            return self.rounds
        return list({round_.numbers_alongside.start: round_ for round_ in self.rounds}.values())

    def assume_rounds(self, rounds: list[Round]) -> None:
        """Set `rounds`, to spare its query on a page that has them already."""
        vars(self)["rounds"] = rounds

    @property
    def in_playoff(self) -> bool:
        return bool(self.rounds) and self.rounds[-1].format.knocks_out

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.tournament, self.is_staff, self.player)

    @property
    def may_see_standings(self) -> bool:
        return self.viewer.sees_standings

    @property
    def may_see_odds(self) -> bool:
        return (
            self.viewer.sees_odds
            and not self.tournament.finished
            and bool(divisions_with_odds(plan_in(self.tournament), [r.stage for r in self.rounds]))
        )

    @property
    def layout(self) -> str:
        return "web/staff_layout.html" if self.is_staff else "web/public_layout.html"

    @property
    def chosen_round(self) -> Round | None:
        """The round named by `?round=`, or else the latest."""
        by_number = {str(round_.number): round_ for round_ in self.rounds}
        return by_number.get(self.request.GET.get("round", ""), self.rounds[-1] if self.rounds else None)

    def url(self, name: str, *args: Hashable) -> str:
        if self.is_staff:
            return _reverse(f"staff:{name}", self.tournament.pk, *args)
        return _reverse(f"public:{name}", self.tournament.slug, *args)

    def render(self, template: str, context: dict[str, Any] | None = None, status: int = 200) -> HttpResponse:
        shared = {"visit": self, "tournament": self.tournament}
        response = render(self.request, template, shared | (context or {}), status=status)
        if self.tournament.is_read_only:
            response.content = without_refused_controls(response.text, self.tournament, self.request.path)
        return response

    def go_back(self) -> HttpResponse:
        if referrer := referrer_of(self.request):
            return redirect(referrer)
        return self.go("console" if self.is_staff else "me")


def page(right: Right | None = None) -> Callable[[Callable[Concatenate[Visit, P], HttpResponseBase]], View]:
    """Decorate a view of an event. With no `right`, it can be routed for staff and the public alike."""

    def decorate(view: Callable[..., HttpResponseBase]) -> View:
        @wraps(view)
        def wrapper(
            request: HttpRequest, event_id: int | None = None, slug: str = "", **kwargs: Any
        ) -> HttpResponseBase:
            if event_id is None:
                if (tournament := event_at(slug)) is None:
                    raise Http404
                visit = Visit(request, tournament)
            elif request.user.is_authenticated:
                tournament = get_object_or_404(
                    staffed_by(request.user).select_related("season", "store"), pk=event_id
                )
                visit = Visit(request, tournament, rights_of(request.user, tournament))
            else:
                return ask_to_sign_in(request)
            if right and right not in visit.rights:
                raise PermissionDenied
            try:
                with timezone.override(visit.tournament.zone):
                    response = view(visit, **kwargs)
            except MissingError as error:
                raise Http404 from error
            # Pages differ by visitor, so no cache may pass one on.
            patch_cache_control(response, private=True, no_cache=True)
            return response

        return wrapper

    return decorate


def action(
    right: Right | None = None,
) -> Callable[[Callable[Concatenate[Visit, P], HttpResponseBase | None]], View]:
    """Decorate a button's POST view. If it returns nothing or is refused, redirect back, showing why."""

    def decorate(view: Callable[..., HttpResponseBase | None]) -> View:
        return require_POST(page(right)(going_back(view)))

    return decorate


def going_back(view: Callable[..., HttpResponseBase | None]) -> View:
    """Wrap a view so that it redirects back if it returns nothing or is refused, showing why."""

    @wraps(view)
    def wrapper(visit: BaseVisit, /, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(visit, **kwargs) or visit.go_back()
        except RuleError as error:
            messages.error(visit.request, translated(error.message))
            return visit.go_back()

    return wrapper
