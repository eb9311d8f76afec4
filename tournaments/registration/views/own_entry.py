"""What a player does about their own entry: checking in, withdrawing and handing in a deck."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.playing.views import acting_player
from tournaments.registration.commands import players
from tournaments.registration.commands.check_in import check_in_self
from tournaments.registration.commands.decklists import submit_deck
from tournaments.registration.forms.own_deck import OwnDeckForm
from tournaments.registration.queries.decklists import may_submit
from tournaments.teams.commands.own_team import withdraw_member
from tournaments.teams.views.phones import member_deck
from tournaments.web import phone_cookie
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, action, page


@action()
def check_in(visit: Visit) -> HttpResponse:
    check_in_self(acting_player(visit), visit.tournament, visit.member)
    return visit.go("me")


@action()
def withdraw(visit: Visit) -> HttpResponse:
    if visit.member:
        withdraw_member(visit.member, visit.tournament)
    else:
        players.withdraw(acting_player(visit), visit.tournament)
    visit.say(_("You have withdrawn."))
    return phone_cookie.forget(visit.go("pairings"), visit.tournament)


@page()
def deck(visit: Visit) -> HttpResponse:
    """Show and save the player's deck. It has its own page, so that no live update disturbs the form."""
    player = visit.player
    if player is None:
        return visit.go("me")
    if visit.member:
        return member_deck(visit, visit.member)
    form = OwnDeckForm(visit.request.POST or None, visit.tournament, player)
    if form.is_valid():
        with refusals_on(form):
            submit_deck(player, visit.tournament, **form.deck)
            visit.say(_("Your deck is saved."))
            return visit.go("me")
    context = {"player": player, "form": form, "may_submit": may_submit(visit.tournament, player)}
    return visit.render("registration/own_deck.html", context, status_for(form))
