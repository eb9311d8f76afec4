"""Getting a phone in: by the join code, a personal link or a re-entry code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from tournaments.accounts.security.throttling import Caller, NameNeededError, ThrottledError
from tournaments.core.credentials import REENTRY_CODE_LENGTH, as_issued, is_token, new_token, reentry_code
from tournaments.core.text import translated
from tournaments.registration.commands import joining
from tournaments.registration.forms.joining import NamedCodeForm
from tournaments.registration.forms.players import JoinForm
from tournaments.registration.queries.waitlist import headcount
from tournaments.templatetags.podium import in_halves
from tournaments.web import phone_cookie
from tournaments.web.errors import status_for
from tournaments.web.visits import Visit, action, page


def by_typed_code(request: HttpRequest) -> HttpResponse:
    """Handle the box on the front page, which takes a join code or a re-entry code."""
    form = NamedCodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "events/welcome.html", {"form": form}, status=status_for(form))
    caller, code, name = Caller.of(request), as_issued(form.cleaned_data["code"]), form.cleaned_data["name"]
    try:
        if len(code) != REENTRY_CODE_LENGTH:
            tournament = joining.event_to_join(caller, code, name)
            return redirect(reverse("join", args=[code], query={"event": tournament.slug}))
        tournament, token, others_disconnected = joining.replace_phone(caller, code, name)
    except RuleError as error:
        return _render_code_error(request, form, error, 400)
    messages.info(
        request,
        _("You are back in. Any other phone of yours is now disconnected.")
        if others_disconnected
        else _(
            "You are back in. Your earlier phone stays connected: if it is lost, ask staff for a new link."
        ),
    )
    return phone_cookie.remember(redirect("public:me", tournament.slug), tournament, token)


def _render_code_error(
    request: HttpRequest, form: NamedCodeForm, error: RuleError, status: int
) -> HttpResponse:
    needs_name = isinstance(error, NameNeededError)
    form.add_error("name" if needs_name else "code", translated(error.message))
    context = {"form": form, "with_name": needs_name or bool(form.data.get("name"))}
    status = 429 if isinstance(error, ThrottledError) else status
    return render(request, "events/welcome.html", context, status=status)


def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        tournament = joining.event_to_join(Caller.of(request), code, request.GET.get("event", ""))
    except RuleError as error:
        return _render_code_error(request, NamedCodeForm({"code": code}), error, 404)
    visit = Visit(request, tournament)
    if visit.player:
        return visit.go("me")
    # A phone without a player gets a fresh token with the form, and joins with it.
    held = phone_cookie.token_from(request, tournament) or ""
    token = held if request.method == "POST" and is_token(held) else new_token()
    form = JoinForm(request.POST or None)
    context: dict[str, object] = {"form": form, "places": headcount(tournament)}
    if form.is_valid():
        try:
            joining.join(tournament, token, **form.cleaned_data, claim="claim" in request.POST)
            return _welcome(visit, token)
        except joining.NameTakenError as error:
            context |= {"taken": error.message, "claimable": error.claimable}
        except RuleError as error:
            form.add_error(None, translated(error.message))
    response = visit.render("registration/join.html", context, status_for(form))
    add_never_cache_headers(response)
    return phone_cookie.remember(response, tournament, token)


@page()
def personal_link(visit: Visit, token: str) -> HttpResponse:
    if joining.player_with_token(visit.tournament, token) is None:
        messages.error(visit.request, _("That link has been replaced. Ask staff for the new one."))
        return visit.go("me")
    return phone_cookie.remember(visit.go("me"), visit.tournament, token)


def _welcome(visit: Visit, token: str) -> HttpResponse:
    """Connect the phone. Until round 1 its page shows the re-entry code, and afterwards this tells it."""
    if visit.rounds and not visit.tournament.finished:
        text = _("Your re-entry code is %(code)s. Write it down: it gets you back in on any phone.")
        messages.info(visit.request, text % {"code": in_halves(reentry_code(token))})
    return phone_cookie.remember(visit.go("me"), visit.tournament, token)


@action()
def leave_phone(visit: Visit) -> HttpResponse:
    return phone_cookie.forget(visit.go("pairings"), visit.tournament)
