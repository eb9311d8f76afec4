"""The cut to day two: previewed, made and taken back."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.advancing import advancement_due, who_goes_on
from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.phases.queries.cuts import near_the_line
from tournaments.registration.commands import day_two
from tournaments.registration.forms.registration import CutForm, LineForm
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page(Right.RUN)
def preview(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    planned = advancement_due(tournament.config, len(visit.rounds))
    form = LineForm(visit.request.GET or None, initial=asdict(planned) if planned else None)
    context: dict[str, Any] = {
        "form": form,
        "planned": planned and who_goes_on(planned),
        "last_cut": day_two.last_cut(tournament),
        "benched": day_two.last_cut_players(tournament).count(),
    }
    try:
        day_two.refuse_if_no_time_to_cut(tournament)
    except RuleError as error:
        return visit.render("registration/day_two.html", context | {"obstacle": error.message})
    if form.is_valid():
        with refusals_on(form):
            cut = day_two.preview_cut(tournament, day_two.Line(**form.cleaned_data))
            context |= near_the_line(tournament, cut)
    return visit.render("registration/day_two.html", context, status_for(form))


@action(Right.RUN)
def make_cut(visit: Visit) -> HttpResponse:
    posted = cleaned(CutForm(visit.request.POST))
    revision = posted.pop("revision")
    cut = day_two.make_cut(visit.account, visit.tournament, day_two.Line(**posted), revision)
    visit.say(_("The cut is made. Players who go on: %(count)s.") % {"count": len(cut.staying)})
    return visit.go("console")


@action(Right.RUN)
def undo_cut(visit: Visit) -> HttpResponse:
    players = day_two.undo_cut(visit.account, visit.tournament)
    visit.say(_("The cut is taken back. Players who return: %(count)s.") % {"count": len(players)})
    return visit.go("console")
