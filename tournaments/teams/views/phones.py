"""A member's own team. Its forms have a page of their own, so that no live update disturbs them."""

from django.http import HttpResponse

from tournaments.accounts.security.throttling import Caller
from tournaments.models import TeamMember
from tournaments.playing.views import acting_player
from tournaments.teams.commands import own_team
from tournaments.teams.forms import SeatForm, TeamCodeForm, TeamNameForm
from tournaments.teams.queries.forming import has_played, is_alone
from tournaments.teams.queries.lineups import byline
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page()
def my_team(visit: Visit) -> HttpResponse:
    request, tournament, member = visit.request, visit.tournament, visit.member
    if member is None or has_played(member.player):
        return visit.go("me")
    team, posted = member.player, request.POST
    code_form = TeamCodeForm(posted if "code" in posted else None, initial={"code": request.GET.get("code")})
    own_name = team.name if byline(tournament, team.uid) else ""
    name_form = TeamNameForm(posted if "name" in posted else None, initial={"name": own_name})
    if code_form.is_valid():
        with refusals_on(code_form, "code"):
            joined = own_team.team_to_join(Caller.of(request), tournament, code_form.cleaned_data["code"])
            own_team.change_team(member, tournament, joined.uid)
            return visit.go("me")
    if name_form.is_valid():
        with refusals_on(name_form, "name"):
            own_team.name_team(member, tournament, name_form.cleaned_data["name"])
            return visit.go("me")
    context = {"member": member, "code_form": code_form, "name_form": name_form, "is_alone": is_alone(team)}
    return visit.render("teams/own_team.html", context, status_for(code_form, name_form))


def _acting_member(visit: Visit) -> TeamMember:
    acting_player(visit)
    return own_team.acting(visit.member)


@action()
def take_seat(visit: Visit) -> HttpResponse:
    own_team.take_seat(_acting_member(visit), visit.tournament, **cleaned(SeatForm(visit.request.POST)))
    return visit.go("me")


@action()
def leave_team(visit: Visit) -> HttpResponse:
    own_team.change_team(_acting_member(visit), visit.tournament)
    return visit.go("me")
