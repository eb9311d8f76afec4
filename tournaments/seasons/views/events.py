"""Which events a season has: from the season's side, and from an event's settings."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.seasons.commands import events
from tournaments.seasons.forms import EventSeasonForm, WeightForm
from tournaments.seasons.queries.events import events_of, events_to_add, hiding_standings
from tournaments.seasons.queries.lookups import find_season
from tournaments.seasons.views.visits import SeasonVisit, season_action, season_page
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, page

EVENTS_PER_PAGE = 50


def _ticked(visit: SeasonVisit) -> list[int]:
    return [int(text[:18]) for text in visit.request.POST.getlist("events") if text.isdecimal()]


@season_page(Right.RUN)
def event_list(visit: SeasonVisit) -> HttpResponse:
    context = {
        "page": visit.page_of(events_of(visit.season), EVENTS_PER_PAGE),
        "hidden": set(hiding_standings(visit.season).values_list("pk", flat=True)),
        "weight": WeightForm().fields["weight"],
    }
    return visit.render("seasons/events.html", context)


@season_page(Right.RUN)
def choose_events(visit: SeasonVisit) -> HttpResponse:
    others = visit.page_of(events_to_add(visit.season, visit.search), EVENTS_PER_PAGE)
    return visit.render("seasons/choose_events.html", {"page": others})


@season_action
def add_events(visit: SeasonVisit) -> HttpResponse:
    events.add_events(visit.account, visit.season, _ticked(visit))
    visit.say(_("Saved."))
    return visit.go("season-events", visit.season.pk)


@season_action
def weigh_event(visit: SeasonVisit, season_event_id: int) -> None:
    events.weigh_event(
        visit.account, visit.season, season_event_id, **cleaned(WeightForm(visit.request.POST))
    )
    visit.say(_("Saved."))


@season_action
def remove_event(visit: SeasonVisit, season_event_id: int) -> None:
    events.remove_event(visit.account, visit.season, season_event_id)
    visit.say(_("Took the event out of the season. “Add events” puts it back."))


@season_action
def show_standings(visit: SeasonVisit) -> None:
    events.show_standings(visit.account, visit.season, _ticked(visit))


@page(Right.OWN)
def event_season(visit: Visit) -> HttpResponse:
    """A page of its own: the main settings hold the event's lock, and the store's must be taken first."""
    tournament = visit.tournament
    form = EventSeasonForm(tournament, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            if changed := form.changed_values:
                season_id = changed.get("season", form.initial["season"])
                season = find_season(tournament.store, season_id) if season_id else None
                events.set_season(visit.account, tournament, season, form.cleaned_data["weight"])
            visit.say(_("Saved."))
            return visit.go("event-season")
    return visit.render("seasons/event_season.html", {"form": form, "on_season": True}, status_for(form))
