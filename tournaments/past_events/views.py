"""The page for uploading past events into a season."""

from django.http import HttpResponseBase

from interchange import FORMATS
from scoring.seasons import SEASON_PRESETS
from tournaments.core.access import Right
from tournaments.jobs.views import respond
from tournaments.past_events import jobs
from tournaments.past_events.forms import PastEventsForm
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.store_visits import StoreVisit, store_page


@store_page(Right.RUN)
def upload(visit: StoreVisit) -> HttpResponseBase:
    """`?season=` chooses a season in the form."""
    request = visit.request
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = PastEventsForm(visit.store, *sent, initial={"season": request.GET.get("season")})
    if form.is_valid():
        with refusals_on(form):
            arguments, data = jobs.packed(visit.store, form.cleaned_data["file"], form.destination)
            return respond(visit, jobs.ADD_PAST_EVENTS, arguments, data, back_url=request.get_full_path())
    context = {"form": form, "formats": FORMATS.values(), "presets": SEASON_PRESETS.values()}
    return visit.render("past_events/upload.html", context, status_for(form))
