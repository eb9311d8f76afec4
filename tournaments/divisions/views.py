"""The Divisions page, and the buttons that put players in one."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.lookups import draft_round
from tournaments.core.text import listed, translated
from tournaments.divisions.commands import players, settings
from tournaments.divisions.forms import DivisionForm, DivisionsForm
from tournaments.divisions.queries.changes import what_a_move_does
from tournaments.divisions.queries.plans import turnout_of
from tournaments.playing.views import acting_player
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page(Right.OWN)
@naming_new_winner
def divisions(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if tournament.ruleset is None:
        return visit.go("settings")
    form = DivisionsForm(tournament.config, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            had_draft = draft_round(tournament) is not None
            settings.change_divisions(visit.account, tournament, **form.values)
            if had_draft and draft_round(tournament) is None:
                visit.say(_("Saved. The unpublished round no longer fitted, and was discarded."))
            else:
                visit.say(_("Saved."))
            return visit.go("divisions")
    context = {"form": form, "turnout": turnout_of(tournament)}
    return visit.render("divisions/divisions.html", context, status_for(form))


@action(Right.OWN)
def use_suggested(visit: Visit) -> None:
    settings.use_suggested_lengths(visit.account, visit.tournament)
    visit.say(_("Saved."))


@action(Right.RUN)
@naming_new_winner
def set_division(visit: Visit) -> None:
    posted, tournament = visit.request.POST, visit.tournament
    division = cleaned(DivisionForm(posted))["division"]
    moved = players.set_division(visit.account, tournament, posted.getlist("player"), division)
    if not moved:
        visit.say(_("Nobody's division changed."))
        return
    text = f"{listed(moved, 5)}: {moved[0].division or _('No division')}."
    if visit.rounds and not moved[0].seed:
        text += " " + translated(what_a_move_does(tournament, moved[0], visit.rounds[-1]))
    visit.say(text)


@action()
def choose_own(visit: Visit) -> HttpResponse:
    division = cleaned(DivisionForm(visit.request.POST))["division"]
    players.choose_division(acting_player(visit), visit.tournament, division, visit.member)
    return visit.go("me")
