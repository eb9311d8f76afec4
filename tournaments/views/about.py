"""What an event announces, and its log for anyone."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase

from tournaments import downloads
from tournaments.errors import ForbiddenError
from tournaments.queries.about import announced_settings, schedule, tiebreakers
from tournaments.queries.places import headcount
from tournaments.views.visits import Visit, page
from tournaments.wording import translated


@page()
def about(visit: Visit) -> HttpResponse:
    config = visit.tournament.config
    context = {
        "sections": announced_settings(config),
        "tiebreakers": tiebreakers(config),
        "schedule": schedule(config),
        "places": headcount(visit.tournament),
    }
    return visit.render("public/about.html", context)


@page()
def log(visit: Visit) -> HttpResponseBase:
    try:
        return downloads.public_log(visit.tournament)
    except ForbiddenError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("about")
