"""What a player does about their own entry: checking in, withdrawing and handing in a deck."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.commands import players
from tournaments.commands.check_in import check_in_self
from tournaments.commands.decklists import submit_deck
from tournaments.forms.own_deck import OwnDeckForm
from tournaments.queries.decklists import may_submit
from tournaments.views import phones
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.playing import acting_player
from tournaments.views.visits import Visit, action, page


@action()
def check_in(visit: Visit) -> HttpResponse:
    check_in_self(acting_player(visit), visit.tournament)
    return visit.go("me")


@action()
def withdraw(visit: Visit) -> HttpResponse:
    players.withdraw(acting_player(visit), visit.tournament)
    visit.say(_("You have withdrawn."))
    return phones.forget(visit.go("pairings"), visit.tournament)


@page()
def deck(visit: Visit) -> HttpResponse:
    """A page of its own, which no live redraw touches."""
    player = visit.player
    if player is None:
        return visit.go("me")
    form = OwnDeckForm(visit.request.POST or None, visit.tournament, player)
    if form.is_valid():
        with refusals_on(form):
            submit_deck(player, visit.tournament, **form.deck)
            visit.say(_("Your deck is saved."))
            return visit.go("me")
    context = {"player": player, "form": form, "may_submit": may_submit(visit.tournament, player)}
    return visit.render("public/deck.html", context, status_for(form))
