"""A store's list of seasons, and creating, changing and deleting one."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from scoring.seasons import SEASON_PRESETS
from tournaments.core.access import Right
from tournaments.seasons.commands import seasons
from tournaments.seasons.forms import NewSeasonForm, SeasonForm
from tournaments.seasons.queries.lookups import deleted_seasons, seasons_of, with_event_counts
from tournaments.seasons.views.visits import SeasonVisit, season_action, season_page
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.store_visits import StoreVisit, store_action, store_page

SEASONS_PER_PAGE = 20


@store_page(Right.JUDGE)
def season_list(visit: StoreVisit) -> HttpResponse:
    shows_deleted = visit.may_run and "deleted" in visit.request.GET
    page = visit.page_of((deleted_seasons if shows_deleted else seasons_of)(visit.store), SEASONS_PER_PAGE)
    context = {
        "page": page,
        "seasons": with_event_counts(page),
        "shows_deleted": shows_deleted,
        "has_deleted": visit.may_run and deleted_seasons(visit.store).exists(),
    }
    return visit.render("seasons/list.html", context)


@store_page(Right.RUN)
def new_season(visit: StoreVisit) -> HttpResponse:
    form = NewSeasonForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return visit.go(
                "season", seasons.create_season(visit.account, visit.store, **form.cleaned_data).pk
            )
    context = {"form": form, "presets": SEASON_PRESETS.values()}
    return visit.render("seasons/new.html", context, status_for(form))


@season_page(Right.RUN)
def season_settings(visit: SeasonVisit) -> HttpResponse:
    form = SeasonForm(visit.season, visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            seasons.change_season(visit.account, visit.season, **form.changes)
            visit.say(_("Saved."))
            return visit.go("season-settings", visit.season.pk)
    return visit.render("seasons/settings.html", {"form": form}, status_for(form))


@season_action
def delete_season(visit: SeasonVisit) -> HttpResponse:
    seasons.delete_season(visit.account, visit.season)
    visit.say(_("Deleted the season. It is under “Deleted seasons”, if you want it back."))
    return visit.go("seasons")


@store_action(Right.RUN)
def bring_back_season(visit: StoreVisit, season_id: int) -> HttpResponse:
    return visit.go("season", seasons.bring_back_season(visit.account, visit.store, season_id).pk)
