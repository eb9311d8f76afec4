"""What a player does about their own entry: checking in, withdrawing and handing in a deck."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.decks.views import own_deck_page
from tournaments.playing.views import acting_player
from tournaments.registration.commands import players
from tournaments.registration.commands.check_in import check_in_self
from tournaments.teams.commands.own_team import withdraw_member
from tournaments.web import phone_cookie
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
    if visit.player is None:
        return visit.go("me")
    return own_deck_page(visit, visit.member or visit.player)
