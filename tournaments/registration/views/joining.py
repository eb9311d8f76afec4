"""Getting a phone in: by the join code, a personal link, a re-entry code or a regular's code."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from rulebook.messages import Message, RuleError
from tournaments.accounts.security.throttling import Caller, NameNeededError, ThrottledError
from tournaments.core.credentials import (
    REENTRY_CODE_LENGTH,
    REGULAR_CODE_LENGTH,
    as_issued,
    is_token,
    new_token,
    reentry_code,
)
from tournaments.core.text import translated
from tournaments.divisions.queries.regulars import last_divisions
from tournaments.models import Player, Tournament, UnconfirmedPhone
from tournaments.push.commands import unsubscribe
from tournaments.registration.commands import joining
from tournaments.registration.forms.joining import NamedCodeForm
from tournaments.registration.forms.players import CodeForm, JoinForm
from tournaments.registration.queries.waitlist import headcount
from tournaments.regulars.commands import arriving, codes, confirming
from tournaments.regulars.queries import phones
from tournaments.regulars.views.phones import held_by, recognised
from tournaments.teams.commands.own_team import NO_TEAM, TeamChoice, chosen_team, team_to_join
from tournaments.teams.forms import TeamJoinForm
from tournaments.teams.queries.forming import code_of
from tournaments.templatetags.podium import in_halves
from tournaments.web import person_cookie, phone_cookie
from tournaments.web.errors import status_for
from tournaments.web.visits import Visit, action, page


def by_typed_code(request: HttpRequest) -> HttpResponse:
    """Handle the box on the front page, which takes a join code, a re-entry code or a regular's code."""
    form = NamedCodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "events/welcome.html", {"form": form}, status=status_for(form))
    caller, code, name = Caller.of(request), as_issued(form.cleaned_data["code"]), form.cleaned_data["name"]
    try:
        if len(code) == REGULAR_CODE_LENGTH:
            found = codes.use_code(caller, code, name, partial(held_by, request))
            return recognised(request, found, form.cleaned_data["next"])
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
    linked = request.GET.get("team", "")[: joining.MAX_CODE_LENGTH] if tournament.has_teams else ""
    if visit.player:
        return _go_on(visit, visit.player, linked)
    # A phone without a player gets fresh tokens with the form, and joins with them.
    held, posted = phone_cookie.token_from(request, tournament) or "", request.method == "POST"
    token = held if is_token(held) else new_token()
    team, link_error = _linked_team(visit, linked)
    form_class = TeamJoinForm if tournament.has_teams and team is None else JoinForm
    form = form_class(request.POST if posted and "regular" not in request.POST else None)
    division = request.POST.get("division", "")
    context: dict[str, object] = {"form": form, "team": team, "link_error": link_error, "division": division}
    regular_token = _regular_token(visit, is_sent=posted and "guest" not in request.POST)
    try:
        choice = TeamChoice(team.uid) if team else NO_TEAM
        if "regular" in request.POST:
            arriving.join_as_regular(tournament, token, regular_token, team=choice, division=division)
            return _welcome(visit, token, regular_token)
        if form.is_valid():
            typed = form.cleaned_data
            if "team_code" in typed:
                choice = chosen_team(Caller.of(request), tournament, typed["team_code"], typed["team_name"])
            return _join_by_name(visit, token, regular_token, typed["name"], typed["label"], choice)
    except joining.NameTakenError as error:
        may_ask = error.namesake and confirming.may_ask(error.namesake, regular_token)
        context |= {"taken": error.message, "claimable": error.claimable or may_ask}
    except RuleError as error:
        context |= {"refusal": error.message}
    waiting = phones.unconfirmed_phone(tournament, held)
    context |= {"places": headcount(tournament), "waiting": waiting, **_as_regular(visit, team)}
    if waiting or "person" in context:  # The field is folded away.
        del form.fields["name"].widget.attrs["autofocus"]
    response = visit.render(
        "registration/join.html", context, 400 if "refusal" in context else status_for(form)
    )
    add_never_cache_headers(response)
    if posted:
        return _with_cookies(response, tournament, token, _regular_token(visit, is_sent=False))
    return _with_cookies(response, tournament, token if waiting else new_token(), regular_token)


def _go_on(visit: Visit, player: Player, team_code: str) -> HttpResponse:
    """Send on a phone that has joined already. Another team's link offers to move there."""
    if team_code and visit.member and as_issued(team_code) != code_of(player):
        return redirect(f"{visit.url('my-team')}?{urlencode({'code': team_code})}")
    return visit.go("me")


def _linked_team(visit: Visit, code: str) -> tuple[Player | None, Message | None]:
    """Return the team whose link was opened, or else why there is none."""
    try:
        return team_to_join(Caller.of(visit.request), visit.tournament, code) if code else None, None
    except RuleError as error:
        return None, error.message


def _regular_token(visit: Visit, *, is_sent: bool) -> str:
    """Return the token that came with a form, or else the one to offer. A demo takes none."""
    if visit.tournament.simulated:
        return ""
    request, store_id = visit.request, visit.tournament.store_id
    sent = person_cookie.token_from(request, store_id) if is_sent else ""
    return sent or person_cookie.token_to_offer(request, store_id)


def _as_regular(visit: Visit, team: Player | None) -> dict[str, object]:
    """Return whom the phone remembers, or else a form for their code, unless nobody can have one yet."""
    tournament = visit.tournament
    held = person_cookie.credential_of(visit.request, tournament)
    if held is None:
        return {"code_form": CodeForm()} if phones.may_have_regulars(tournament) else {}
    person, entry = held.person.main, phones.entry_in(tournament, held.person)
    if team and not (entry or tournament.joining_open):
        return {}  # They cannot join any more, but can type the name that the team lists.
    namesakes = joining.namesakes_in(tournament, person.name, "") if tournament.joining_open else []
    may_be_theirs = not entry and len(namesakes) == 1 and not namesakes[0].credentials.exists()
    return {
        "person": person,
        "entry": entry,
        "namesake": namesakes[0] if may_be_theirs else None,
        "last_division": last_divisions(tournament, [person.uid]).get(person.uid),
    }


def _join_by_name(
    visit: Visit, token: str, regular_token: str, name: str, label: str, team: TeamChoice
) -> HttpResponse:
    tournament, claim = visit.tournament, "claim" in visit.request.POST
    division = visit.request.POST.get("division", "")
    joined = arriving.join_by_name(
        tournament,
        token,
        regular_token,
        name,
        label,
        claim=claim,
        ask_staff=claim,
        team=team,
        division=division,
    )
    if isinstance(joined, UnconfirmedPhone):
        return _with_cookies(redirect(visit.request.get_full_path()), tournament, token, regular_token)
    if claim and (phone := phones.unconfirmed_phone(tournament, token)):
        text = _("For this phone to remember you next time, show staff the number %(number)s.")
        messages.info(visit.request, text % {"number": phone.number})
    return _welcome(visit, token, regular_token)


def _with_cookies(
    response: HttpResponse, tournament: Tournament, token: str, regular_token: str
) -> HttpResponse:
    phone_cookie.remember(response, tournament, token)
    return person_cookie.remember(response, tournament.store_id, regular_token)


@page()
def personal_link(visit: Visit, token: str) -> HttpResponse:
    if joining.player_with_token(visit.tournament, token) is None:
        messages.error(visit.request, _("That link has been replaced. Ask staff for the new one."))
        return visit.go("me")
    return phone_cookie.remember(visit.go("me"), visit.tournament, token)


def _welcome(visit: Visit, token: str, regular_token: str) -> HttpResponse:
    """Connect the phone. Until round 1 its page shows the re-entry code, and afterwards this tells it."""
    if visit.rounds and not visit.tournament.finished:
        text = _("Your re-entry code is %(code)s. Write it down: it gets you back in on any phone.")
        messages.info(visit.request, text % {"code": in_halves(reentry_code(token))})
    return _with_cookies(visit.go("me"), visit.tournament, token, regular_token)


@action()
def leave_phone(visit: Visit) -> HttpResponse:
    """Disconnect the phone, which forgets its regular too, unless they only lent it to this player."""
    tournament = visit.tournament
    if visit.credential:
        unsubscribe(visit.credential, tournament)
    response = phone_cookie.forget(visit.go("pairings"), tournament)
    token = person_cookie.token_from(visit.request, tournament.store_id)
    held = phones.credential_in(tournament.store_id, token)
    if held and visit.player and not phones.is_entry_of(visit.member or visit.player, held.person):
        return response
    codes.forget_phone(token)
    return person_cookie.forget(response, tournament.store_id)
