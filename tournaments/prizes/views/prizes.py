"""The prize table and the hand-out list."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from scoring.prizes.starters import STARTERS
from tournaments.core.access import Right
from tournaments.core.lookups import find_player
from tournaments.prizes.commands import handouts, tables
from tournaments.prizes.downloads import handouts_csv
from tournaments.prizes.forms import PrizeTableForm
from tournaments.prizes.queries.handouts import exact_awards, handout_list, stored_awards
from tournaments.prizes.queries.tables import offer, table_key, table_of
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, action, going_back, page

_WINNERS_PER_PAGE = 100


@page(Right.JUDGE)
def prizes(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    awards = stored_awards(tournament) if visit.rounds else {}
    found = None if awards is None else handout_list(tournament, awards)
    context = {
        "list": found,
        "page": visit.page_of(found.winners if found else [], _WINNERS_PER_PAGE),
        "starters": STARTERS,
        "seen": table_key(tournament),
    }
    return visit.render("prizes/prizes.html", context)


@page(Right.OWN)
def prize_table(visit: Visit) -> HttpResponse:
    tournament, posted = visit.tournament, visit.request.POST
    form = PrizeTableForm(posted or None, tournament)
    previewed = None if form.is_bound else table_of(tournament)
    if form.is_valid():
        with refusals_on(form):
            previewed = tables.checked_for(tournament, form.table())
            if "preview" not in posted:
                seen = form.cleaned_data["seen"] or None
                form.data = posted.copy()
                form.data["seen"] = table_key(tournament)  # Once warned, they may save over it.
                tables.set_prize_table(visit.account, tournament, previewed, seen=seen)
                visit.say(_("Saved."))
                return visit.go("prizes")
    context = {
        "form": form,
        "offer": previewed and offer(tournament, previewed),
        "seen": table_key(tournament),
    }
    return visit.render("prizes/edit.html", context, status_for(form))


@action(Right.OWN)
def use_starter(visit: Visit) -> None:
    posted = visit.request.POST
    tables.use_starter(visit.account, visit.tournament, posted.get("starter", ""), seen=posted.get("seen"))


@action(Right.OWN)
def remove_table(visit: Visit) -> HttpResponse:
    tables.set_prize_table(visit.account, visit.tournament, None, seen=visit.request.POST.get("seen"))
    return visit.go("prizes")


@action(Right.JUDGE)
def hand_out(visit: Visit, uid: str) -> None:
    is_news = handouts.hand_out(visit.account, visit.tournament, uid, visit.request.POST.get("seen", ""))
    name = {"name": find_player(visit.tournament, uid)}
    if is_news:
        visit.say(_("Ticked off %(name)s.") % name)
    else:
        messages.warning(
            visit.request, _("%(name)s was ticked off already. Do not hand it out twice.") % name
        )


@action(Right.JUDGE)
def take_back(visit: Visit, uid: str) -> None:
    handouts.take_back_handout(visit.account, visit.tournament, uid, visit.request.POST.get("seen"))


@page(Right.JUDGE)
@going_back
def sheet(visit: Visit) -> HttpResponse:
    found = handout_list(visit.tournament, exact_awards(visit.tournament))
    return visit.render("prizes/sheet.html", {"list": found})


@page(Right.JUDGE)
@going_back
def download(visit: Visit) -> HttpResponseBase:
    return handouts_csv(visit.tournament)
