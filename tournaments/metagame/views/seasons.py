"""A season's metagame, and renaming decks across it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import ngettext

from tournaments.core.access import Right
from tournaments.metagame.commands import rename_season_decks
from tournaments.metagame.forms import renaming_in
from tournaments.metagame.queries.seasons import season_figures
from tournaments.seasons.tasks import queue_if_stale
from tournaments.seasons.views.visits import SeasonVisit, season_page
from tournaments.web.visits import going_back


def _figures(visit: SeasonVisit) -> dict[str, Any]:
    updating = queue_if_stale(visit.store)
    figures = season_figures(visit.season, visit.request.GET.get("game", ""), public=not visit.is_staff)
    return {"updating": updating, "figures": figures, "metagame": figures.metagame}


@season_page()
def metagame(visit: SeasonVisit) -> HttpResponse:
    return visit.render("metagame/season.html", _figures(visit))


@season_page(Right.RUN)
@going_back
def rename(visit: SeasonVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.render("metagame/season_rename.html", _figures(visit))
    sent = visit.request.POST
    renamed = rename_season_decks(
        visit.account,
        visit.season,
        sent.get("game", ""),
        **renaming_in(sent),
        whole_store="whole_store" in sent,
    )
    if renamed.events:
        said = ngettext("Renamed in %(count)s event.", "Renamed in %(count)s events.", renamed.events)
        visit.say(said % {"count": renamed.events})
    if renamed.frozen:
        said = ngettext(
            "%(count)s event has moved to another server, so it keeps the old name.",
            "%(count)s events have moved to another server, so they keep the old name.",
            renamed.frozen,
        )
        messages.warning(visit.request, said % {"count": renamed.frozen})
    return visit.go_back()
