"""The page on which staff set an event's starting seeds."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from rulebook.options import SEEDED_ROUND
from tournaments.core.access import Right
from tournaments.core.search import named
from tournaments.events.commands.settings import change_settings
from tournaments.models import Player
from tournaments.rounds.commands import seeds
from tournaments.rounds.forms import SeedSeasonForm, SeedsForm
from tournaments.rounds.queries.seeds import in_seed_order, ratings_for, seed_numbers, seeding_of
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

PLAYERS_PER_PAGE = 200
SEASONS_OFFERED = 50


@page(Right.RUN)
def seeds_page(visit: Visit) -> HttpResponse:
    tournament, numbers = visit.tournament, seed_numbers(visit.tournament)
    shown = visit.page_of(named(in_seed_order(tournament), visit.search), PLAYERS_PER_PAGE)
    if visit.request.method == "POST":
        form = SeedsForm(_posted_players(visit), numbers, visit.request.POST)
        if form.is_valid():
            with refusals_on(form):
                seeds.seed_by_hand(visit.account, tournament, form.changed_values)
                visit.say(_("The seeds are saved."))
                return visit.go_back()
    else:
        form = SeedsForm(list(shown), numbers)
    context = {
        "form": form,
        "page": shown,
        "has_seeds": bool(numbers),
        "seeding": seeding_of(tournament),
        "seasons": seasons_of(tournament.store)[:SEASONS_OFFERED],
        "has_ratings": ratings_for(tournament).exists(),
        "pattern": SEEDED_ROUND,
        "chosen_pattern": tournament.config.option(SEEDED_ROUND.name),
    }
    try:
        seeds.refuse_if_too_late(tournament)
    except RuleError as error:
        context["obstacle"] = error.message
    return visit.render("rounds/seeds.html", context, status_for(form))


def _posted_players(visit: Visit) -> Sequence[Player]:
    """Return those whom the page showed, who may be on other pages by now."""
    return [player for player in in_seed_order(visit.tournament) if player.uid in visit.request.POST]


@action(Right.OWN)
def from_season(visit: Visit) -> HttpResponse:
    season_id = cleaned(SeedSeasonForm(visit.request.POST))["season"]
    seeds.seed_from_season(visit.account, visit.tournament, season_id)
    visit.say(_("The seeds follow the season's table."))
    return visit.go("seeds")


@action(Right.OWN)
def from_ratings(visit: Visit) -> HttpResponse:
    seeds.seed_from_ratings(visit.account, visit.tournament)
    visit.say(_("The seeds follow the ratings."))
    return visit.go("seeds")


@action(Right.RUN)
def clear(visit: Visit) -> HttpResponse:
    seeds.clear_seeds(visit.account, visit.tournament)
    visit.say(_("The seeds are cleared."))
    return visit.go("seeds")


@action(Right.OWN)
def choose_pattern(visit: Visit) -> HttpResponse:
    chosen = {f"options.{SEEDED_ROUND.name}": visit.request.POST.get("pattern", "")}
    change_settings(visit.account, visit.tournament, chosen)
    visit.say(_("Saved."))
    return visit.go("seeds")
