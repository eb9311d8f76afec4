"""A member's page for staff, and changing who is in a team."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.text import listed
from tournaments.decks.views import say_saved
from tournaments.models import TeamMember
from tournaments.results.queries.careers import appearances
from tournaments.teams.commands import members
from tournaments.teams.forms import MemberForm, MoveForm, NewMemberForm, ReplacementForm
from tournaments.teams.queries import forming
from tournaments.teams.queries.lineups import find_member, members_in
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


def member_page(visit: Visit, member: TeamMember) -> HttpResponse:
    """Respond for the player's page, where its UID is a member's."""
    tournament, team = visit.tournament, member.player
    form = MemberForm(visit.request.POST or None, member)
    if form.is_valid():
        with refusals_on(form):
            changes = {name: form.cleaned_data[name] or "" for name in form.changed_data}
            members.edit_member(visit.account, tournament, member.uid, **changes)
            say_saved(visit, member.uid, _("Saved."), has_new_list="decklist" in changes)
            return visit.go("player", member.uid)
    context = {
        "member": member,
        "team": team,
        "form": form,
        "now": next(iter(appearances(tournament, team, visit.rounds[-1:])), None),
        "is_alone": forming.is_alone(team),
        "has_played": forming.has_played(team),
    }
    if visit.may_run and not context["has_played"]:
        others = forming.yet_to_play(tournament).exclude(pk=team.pk)
        context |= {
            "with_room": forming.with_room_for(member),
            "to_swap_with": members_in(tournament).filter(player__in=others).order_by("search_name"),
        }
    return visit.render("teams/member.html", context, status_for(form))


@action(Right.RUN)
def add_member(visit: Visit, uid: str) -> None:
    members.add_member(visit.account, visit.tournament, uid, **cleaned(NewMemberForm(visit.request.POST)))


@action(Right.RUN)
def replace_member(visit: Visit, uid: str) -> HttpResponse:
    posted = cleaned(ReplacementForm(visit.request.POST))
    member = members.replace_member(visit.account, visit.tournament, uid, **posted)
    visit.say(_("%(name)s has the seat now.") % {"name": member})
    return visit.go("player", member.uid)


@action(Right.RUN)
def remove_member(visit: Visit, uid: str) -> HttpResponse:
    team = members.remove_member(visit.account, visit.tournament, uid)
    return visit.go("player", team.uid) if team else visit.go("players")


@action(Right.RUN)
def move_member(visit: Visit) -> HttpResponse:
    posted, tournament = cleaned(MoveForm(visit.request.POST)), visit.tournament
    team, seat = posted["team"], posted["seat"]
    if posted["swap_with"]:
        other = find_member(tournament, posted["swap_with"])
        team, seat = other.player.uid, other.seat
    elif not team and "alone" not in visit.request.POST:
        raise RuleError("no_team_chosen", gettext_noop("Choose where they go first."))
    members.move_member(visit.account, tournament, posted["member"], team, seat)
    return visit.go("player", find_member(tournament, posted["member"]).player.uid)


@action(Right.RUN)
def form_teams(visit: Visit) -> None:
    teams = members.form_teams(visit.account, visit.tournament)
    visit.say(_("Formed teams: %(names)s.") % {"names": listed(teams, 5)})
