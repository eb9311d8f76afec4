"""An event's details and rules."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

import pairing
from tournaments.access import Right
from tournaments.commands.events import describe_event
from tournaments.commands.settings import change_settings
from tournaments.forms.checking import cleaned
from tournaments.forms.events import DetailsForm
from tournaments.forms.settings import RoundSettingsForm, SettingsForm
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.visits import Visit, action, page


def _edit(visit: Visit, form_class: type[SettingsForm], template: str, **context: object) -> HttpResponse:
    form = form_class(visit.tournament.config, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            change_settings(visit.account, visit.tournament, form.values)
            visit.say(_("Saved."))
            return redirect(visit.request.path)
    return visit.render(template, {"form": form, **context}, status_for(form))


@page(Right.OWN)
def event_settings(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    warnings = pairing.config_warnings(tournament.config) if tournament.ruleset else ()
    return _edit(
        visit,
        SettingsForm,
        "staff/settings.html",
        details=DetailsForm(instance=tournament),
        warnings=warnings,
    )


@page(Right.OWN)
def round_settings(visit: Visit) -> HttpResponse:
    return _edit(visit, RoundSettingsForm, "staff/round_settings.html")


@action(Right.OWN)
def describe(visit: Visit) -> None:
    describe_event(visit.account, visit.tournament, **cleaned(DetailsForm(visit.request.POST)))
    visit.say(_("Saved."))
