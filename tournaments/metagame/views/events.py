"""An event's metagame, and the pages on which staff name its decks."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulebook.messages import RuleError
from rulebook.names import fold
from scoring.metagame import format_key, sides_of
from tournaments.core.access import Right, rights_in_store
from tournaments.core.text import translated
from tournaments.core.visibility import Viewer
from tournaments.metagame import commands
from tournaments.metagame.downloads import finishers_file
from tournaments.metagame.forms import DeckNamesForm, FinishersForm, renaming_in
from tournaments.metagame.queries.events import event_metagame
from tournaments.metagame.queries.finishers import MAX_TOP
from tournaments.metagame.queries.played import Played, everyone_played
from tournaments.metagame.queries.seasons import season_figures
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, going_back, page

PEOPLE_PER_PAGE = 50


@page()
def metagame(visit: Visit) -> HttpResponse:
    context = {
        "metagame": event_metagame(visit.viewer),
        "anyone": Viewer(visit.tournament),
        "max_top": MAX_TOP,
    }
    return visit.render("metagame/event.html", context)


@page()
def top_finishers(visit: Visit) -> HttpResponseBase:
    """Download the `?top=` finishers in `?format=`."""
    try:
        asked = cleaned(FinishersForm(visit.request.GET))
        if asked["staff_copy"] and not visit.may_run:
            raise PermissionDenied
        ending = asked["format"] or "txt"
        return finishers_file(visit.tournament, ending, asked["top"], staff_copy=asked["staff_copy"])
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("metagame")


@page(Right.RUN)
def deck_names(visit: Visit) -> HttpResponse:
    tournament, request = visit.tournament, visit.request
    everyone, sides = everyone_played(tournament), sides_of(tournament.config)
    unnamed = [each for each in everyone if not all(each.names)]
    listed = unnamed if "unnamed" in request.GET else everyone
    shown = visit.page_of([each for each in listed if _matches(each, visit.search)], PEOPLE_PER_PAGE)
    form = DeckNamesForm(list(shown), sides)
    if request.method == "POST":
        form = DeckNamesForm(everyone, sides, request.POST)
        with refusals_on(form):
            if form.is_valid():
                count = commands.name_decks(visit.account, tournament, form.names)
                said = ngettext("Saved %(count)s deck's name.", "Saved %(count)s decks' names.", count)
                visit.say(said % {"count": count} if count else _("Nothing was changed."))
                return redirect(request.get_full_path())
    context = {"form": form, "page": shown, "unnamed": len(unnamed), "offered": _offered(visit, everyone)}
    return visit.render("metagame/names.html", context, status_for(form))


def _matches(played: Played, search: str) -> bool:
    return not search or fold(search) in fold(" ".join([played.who.display_name, *played.names]))


def _offered(visit: Visit, everyone: list[Played]) -> list[list[str]]:
    """Return the names to offer for each side: the event's and, to its store's members, its season's."""
    tournament = visit.tournament
    offered = [{each.names[side] for each in everyone} for side in range(len(sides_of(tournament.config)))]
    if season := tournament.current_season:
        game = format_key(tournament.config)
        figures = season_figures(season, game, public=not rights_in_store(visit.account, tournament.store))
        for names, field in zip(
            offered, figures.metagame.fields if figures.game == game else (), strict=False
        ):
            names.update(deck.name for deck in field.decks)
    return [sorted(names - {""}, key=fold) for names in offered]


@page(Right.RUN)
@going_back
def rename(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.render("metagame/rename.html", {"metagame": event_metagame(visit.viewer)})
    count = commands.rename_decks(visit.account, visit.tournament, **renaming_in(visit.request.POST))
    visit.say(ngettext("Renamed %(count)s deck.", "Renamed %(count)s decks.", count) % {"count": count})
    return visit.go("rename-decks")
