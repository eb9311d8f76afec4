"""What an event announces, and its log for anyone."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.chains import Chain
from tournaments.core.errors import ForbiddenError
from tournaments.core.text import translated
from tournaments.divisions.queries.plans import plan_in
from tournaments.events.configuration.likeness import checked_against
from tournaments.events.queries.about import announced_settings, schedule
from tournaments.files import downloads
from tournaments.registration.queries.waitlist import headcount
from tournaments.schedules.forecasts import forecast_of
from tournaments.web.visits import Visit, page


@page()
def about(visit: Visit) -> HttpResponse:
    forecast = forecast_of(visit.tournament)
    plan = plan_in(visit.tournament)
    config, has_length = plan.overall if plan else forecast.config, not forecast.undrawn
    context = {
        "sections": announced_settings(config, has_length=has_length),
        "chain": Chain.of(config),
        "schedule": schedule(config, has_length=has_length),
        "checked_against": checked_against(config),
        "places": headcount(visit.tournament),
    }
    return visit.render("events/about.html", context)


@page()
def join(visit: Visit) -> HttpResponse:
    """Lead to the join page, if that is public. No page holds the code, so none is left with an old one."""
    if visit.tournament.anyone_can_join:
        return redirect(visit.tournament.join_url)
    messages.info(visit.request, _("This event cannot be joined from here. Ask its staff."))
    return visit.go("about")


@page()
def log(visit: Visit) -> HttpResponseBase:
    try:
        return downloads.public_log(visit.tournament, visit.request.headers.get("Accept-Encoding", ""))
    except ForbiddenError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("about")
