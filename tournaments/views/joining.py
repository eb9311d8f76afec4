"""Getting a phone in: by the join code, a personal link or a re-entry code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from tournaments.commands import joining
from tournaments.credentials import as_issued, is_token, new_token
from tournaments.forms.players import CodeForm, JoinForm
from tournaments.models import Tournament
from tournaments.queries.places import headcount
from tournaments.views import phones
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.visits import Visit, action, page
from tournaments.wording import translated


def by_typed_code(request: HttpRequest) -> HttpResponse:
    """The box on the front page, which takes a join code or a re-entry code."""
    form = CodeForm(request.POST or None)
    if form.is_valid():
        code = as_issued(form.cleaned_data["code"])
        if Tournament.objects.filter(join_code=code).exists():
            return redirect("join", code)
        with refusals_on(form, "code"):
            tournament, token = joining.reenter(code)
            return phones.remember(redirect("public:me", tournament.slug), tournament, token)
    return render(request, "welcome.html", {"form": form}, status=status_for(form))


def join(request: HttpRequest, code: str) -> HttpResponse:
    tournament = Tournament.objects.filter(join_code=as_issued(code)).first()
    if tournament is None:
        retry = CodeForm({"code": code})
        retry.add_error("code", _("That code is not known here. Check it against the screen."))
        return render(request, "welcome.html", {"form": retry}, status=404)
    visit = Visit(request, tournament)
    if visit.player:
        return visit.go("me")
    # A phone without a player gets a fresh token with the form, and joins with it.
    held = phones.token_from(request, tournament) or ""
    token = held if request.method == "POST" and is_token(held) else new_token()
    form = JoinForm(request.POST or None)
    context: dict[str, object] = {"form": form, "places": headcount(tournament)}
    if form.is_valid():
        try:
            joining.join(tournament, token, **form.cleaned_data, claim="claim" in request.POST)
            return phones.remember(visit.go("me"), tournament, token)
        except joining.NameTakenError as error:
            context |= {"taken": error.message, "claimable": error.claimable}
        except RuleError as error:
            form.add_error(None, translated(error.message))
    response = visit.render("public/join.html", context, status_for(form))
    add_never_cache_headers(response)
    return phones.remember(response, tournament, token)


@page()
def personal_link(visit: Visit, token: str) -> HttpResponse:
    if joining.player_with_token(visit.tournament, token) is None:
        messages.error(visit.request, _("That link has been replaced. Ask staff for the new one."))
        return visit.go("me")
    return phones.remember(visit.go("me"), visit.tournament, token)


@action()
def leave_phone(visit: Visit) -> HttpResponse:
    return phones.forget(visit.go("pairings"), visit.tournament)
