"""Planning an event's phases, and beginning the next one."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.lookups import draft_round
from tournaments.events.commands.settings import change_settings
from tournaments.phases.commands.beginning import begin_phase
from tournaments.phases.forms import BeginForm, StructureForm
from tournaments.phases.queries.states import group_counts, phase_states
from tournaments.rounds.views.round_actions import round_action
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, page


@page(Right.OWN)
@naming_new_winner
def structure(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    form = StructureForm(tournament.config, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            had_draft, had_groups = draft_round(tournament), group_counts(tournament)
            change_settings(visit.account, tournament, form.values)
            if group_counts(tournament) != had_groups:
                visit.say(_("Saved. The draw no longer fitted, and has to be made again."))
            elif had_draft and draft_round(tournament) is None:
                visit.say(_("Saved. The unpublished round no longer fitted, and was discarded."))
            else:
                visit.say(_("Saved."))
            return visit.go("structure")
    context = {"form": form, "states": phase_states(tournament, visit.rounds)}
    return visit.render("phases/structure.html", context, status_for(form))


@round_action(Right.RUN)
def begin(visit: Visit) -> HttpResponse:
    begin_phase(visit.account, visit.tournament, **cleaned(BeginForm(visit.request.POST)))
    return visit.go("console")
