"""An event's details and rules."""

from collections.abc import Iterator
from copy import copy

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

import pairing
from rulebook.games import is_unnamed
from rulebook.messages import Message, gettext_noop
from scoring.chains import Chain
from tournaments.core.access import Right
from tournaments.core.lookups import draft_round
from tournaments.core.text import listed
from tournaments.core.visibility import Viewer
from tournaments.events.commands.events import describe_event
from tournaments.events.commands.settings import change_settings
from tournaments.events.configuration.likeness import checked_against
from tournaments.events.forms.events import DetailsForm
from tournaments.events.forms.settings import RoundSettingsForm, SettingsForm
from tournaments.models import Tournament
from tournaments.registration.queries.waitlist import headcount
from tournaments.schedules.forecasts import planned_config
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, page


@page(Right.OWN)
@naming_new_winner
def event_settings(visit: Visit) -> HttpResponse:
    tournament, posted = visit.tournament, visit.request.POST or None
    form = SettingsForm(tournament.config, posted)
    details = DetailsForm(posted, instance=copy(tournament))  # Validating writes into the instance.
    if form.is_valid() and details.is_valid():
        with refusals_on(form), transaction.atomic():
            had_draft = draft_round(tournament) is not None
            change_settings(visit.account, tournament, form.values)
            describe_event(visit.account, tournament, **details.changed_values)
            is_discarded = had_draft and draft_round(tournament) is None
            visit.say(
                _("Saved. The unpublished round no longer fitted, and was discarded.")
                if is_discarded
                else _("Saved.")
            )
            return visit.go("settings")
    warnings = (
        [*pairing.config_warnings(tournament.config), *_warnings(tournament)] if tournament.ruleset else []
    )
    context = {
        "form": form,
        "details": details,
        "warnings": warnings,
        "chain": Chain.of(tournament.config),
        "checked_against": checked_against(tournament.config),
    }
    return visit.render("events/settings.html", context, status_for(form, details))


def _warnings(tournament: Tournament) -> Iterator[Message]:
    if is_unnamed(tournament.config):
        yield Message(gettext_noop("The game has no name yet. Give it one under “Format”."))
    if not Viewer(tournament).sees_standings and not tournament.config.option("shuffle_tables"):
        yield Message(
            gettext_noop(
                "Standings are hidden, but table numbers give rank away. Shuffle them under “Pairing”."
            )
        )
    divisions = tournament.config.divisions
    if own := [each.name for each in divisions if (each.n_rounds, each.top_cut) != (None, None)]:
        template = gettext_noop("These have their own rounds or cut, set under “Divisions”: %(divisions)s.")
        yield Message(template, {"divisions": listed(own)})
    places = headcount(tournament)
    if 0 < places.cap < places.taken:
        template = gettext_noop("%(taken)s players have a place, which is over the cap. Nobody loses theirs.")
        yield Message(template, {"taken": places.taken})


@page(Right.OWN)
@naming_new_winner
def round_settings(visit: Visit) -> HttpResponse:
    sent = visit.request.POST if visit.request.method == "POST" else None  # Open play has no fields.
    form = RoundSettingsForm(planned_config(visit.tournament), sent)
    if form.is_valid():
        with refusals_on(form):
            change_settings(visit.account, visit.tournament, form.values)
            visit.say(_("Saved."))
            return visit.go("round-settings")
    return visit.render("events/round_settings.html", {"form": form}, status_for(form))
