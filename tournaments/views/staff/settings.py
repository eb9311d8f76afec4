"""An event's details and rules."""

from copy import copy

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

import pairing
from tournaments.access import Right
from tournaments.commands.events import describe_event
from tournaments.commands.settings import change_settings
from tournaments.forms.events import DetailsForm
from tournaments.forms.settings import RoundSettingsForm, SettingsForm
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.visits import Visit, page


@page(Right.OWN)
def event_settings(visit: Visit) -> HttpResponse:
    tournament, posted = visit.tournament, visit.request.POST or None
    form = SettingsForm(tournament.config, posted)
    details = DetailsForm(posted, instance=copy(tournament))  # Validating writes into the instance.
    if form.is_valid() and details.is_valid():
        with refusals_on(form), transaction.atomic():
            change_settings(visit.account, tournament, form.values)
            describe_event(visit.account, tournament, **details.cleaned_data)
            visit.say(_("Saved."))
            return visit.go("settings")
    warnings = pairing.config_warnings(tournament.config) if tournament.ruleset else ()
    context = {"form": form, "details": details, "warnings": warnings}
    return visit.render("staff/settings.html", context, status_for(form, details))


@page(Right.OWN)
def round_settings(visit: Visit) -> HttpResponse:
    form = RoundSettingsForm(visit.tournament.config, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            change_settings(visit.account, visit.tournament, form.values)
            visit.say(_("Saved."))
            return visit.go("round-settings")
    return visit.render("staff/round_settings.html", {"form": form}, status_for(form))
