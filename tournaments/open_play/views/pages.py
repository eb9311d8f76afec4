"""The console, the public page and the projector on an open night. Their usual views hand over to these."""

from typing import Any

from django.http import HttpResponse

from tournaments.core.search import found_among
from tournaments.core.visibility import Viewer
from tournaments.display.queries import by_name
from tournaments.models import Round
from tournaments.open_play.queries.board import idle_players
from tournaments.open_play.queries.pods import finished_pods, running_pods
from tournaments.registration.forms.player_lists import ListForm
from tournaments.results.queries.tables import load_tables
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import leaders, ranked
from tournaments.web.visits import Visit

FINISHED_PER_PAGE = 12
LINES_ON_THE_WALL = 8


def shows_open_play(visit: Visit) -> bool:
    """Return whether the page is about open play: a round of it was asked for, or the queue is open."""
    if visit.tournament.queue_open and visit.queue and "round" not in visit.request.GET:
        return True
    return visit.chosen_round is not None and not visit.chosen_round.format.has_rounds


def _open_round(visit: Visit) -> Round | None:
    round_ = visit.chosen_round
    return None if round_ is None or round_.format.has_rounds else round_


def _tables(visit: Visit) -> dict[str, Any]:
    config, round_ = visit.tournament.config, _open_round(visit)
    page = visit.page_of(found_among(finished_pods(round_), visit.search), FINISHED_PER_PAGE)
    return {
        "round": round_,
        "tables": load_tables(config, found_among(running_pods(round_), visit.search)),
        "page": page,
        "finished": load_tables(config, page),
    }


def console(visit: Visit, context: dict[str, Any]) -> HttpResponse:
    idle = idle_players(visit.tournament, visit.queue) if visit.queue else []
    own = {"idle": idle, "names_form": ListForm(), "is_current": visit.queue is not None}
    return visit.render("open_play/console.html", context | _tables(visit) | own)


def pairings(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    winners = leaders(tournament, computed.standings(tournament)) if tournament.finished else []
    return visit.render("open_play/pairings.html", _tables(visit) | {"leaders": winners})


def projector(visit: Visit) -> HttpResponse:
    """One slide holds all that the room looks for. The standings follow it if staff asked for them."""
    tournament, round_ = visit.tournament, _open_round(visit)
    lines = visit.queue.lines if visit.queue else []
    context: dict[str, Any] = {
        "listings": by_name(round_) if round_ else [],
        "newest": running_pods(round_).order_by("pk").last(),
        "lines": lines[:LINES_ON_THE_WALL],
        "more": len(lines[LINES_ON_THE_WALL:]),
    }
    is_asked = "standings" in visit.request.GET.getlist("show") and Viewer(tournament).sees_standings
    if round_ and is_asked and (standings := computed.standings(tournament).value):
        context["ranked"] = ranked(tournament, standings, standings.rows)
    return visit.render("open_play/projector.html", context)
