"""The desk at the door: check-in, the waitlist and missing decklists."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.search import named
from tournaments.core.text import listed
from tournaments.decks.views import decklists_page
from tournaments.models import Player
from tournaments.registration.commands import check_in, waitlist
from tournaments.registration.forms.registration import CheckInStageForm
from tournaments.registration.queries.waitlist import (
    check_in_is_open,
    headcount,
    in_order_of_entry,
    waitlist_positions,
)
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

Status = Player.Status

_PLAYERS_PER_PAGE = 100


@page(Right.JUDGE)
def desk(visit: Visit) -> HttpResponse:
    """List the players of one status. A search finds anyone, so that the desk can say where they stand."""
    tournament = visit.tournament
    usual = Status.REGISTERED if tournament.config.option("check_in") else Status.WAITLISTED
    asked = visit.request.GET.get("show", "")
    status = Status(asked) if asked in (*Player.WAITING, Status.ACTIVE) else usual
    if visit.search:
        found = named(tournament.players.all(), visit.search).order_by("search_name")
    elif status == Status.WAITLISTED:
        found = in_order_of_entry(tournament, status)
    else:
        found = tournament.players.filter(status=status).order_by("search_name")
    shown = visit.page_of(found, _PLAYERS_PER_PAGE)
    expected = [player for player in shown if player.status == Status.REGISTERED]
    context = {
        "page": shown,
        "status": None if visit.search else status,
        "expected": expected,
        "only_match": visit.search and len(shown) == 1 and expected,
        "places": headcount(tournament),
        "positions": waitlist_positions(tournament),
        "is_open": check_in_is_open(tournament),
    }
    return visit.render("registration/check_in.html", context)


@action(Right.JUDGE)
def check_in_players(visit: Visit) -> HttpResponse | None:
    posted = visit.request.POST
    uids = None if "everyone" in posted else posted.getlist("player")
    if arrived := check_in.check_in(visit.account, visit.tournament, uids):
        visit.say(_("Checked in %(names)s.") % {"names": listed(arrived, 5)})
    return visit.go("check-in") if "next_in_line" in posted else None


@action(Right.JUDGE)
def undo_check_in(visit: Visit, uid: str) -> None:
    check_in.undo_check_in(visit.account, visit.tournament, uid)


@action(Right.RUN)
def set_check_in(visit: Visit) -> None:
    stage = cleaned(CheckInStageForm(visit.request.POST))["stage"]
    check_in.set_check_in(visit.account, visit.tournament, stage)


@action(Right.RUN)
def let_in(visit: Visit, uid: str) -> None:
    waitlist.let_in(visit.account, visit.tournament, uid)


@page(Right.JUDGE)
def decklists(visit: Visit) -> HttpResponse:
    return decklists_page(visit)
