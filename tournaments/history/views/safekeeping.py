"""Snapshots, moving to another server, and deleting."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.access import Right, erasable_by
from tournaments.core.errors import MissingError
from tournaments.events.commands import deleting
from tournaments.files.commands import hand_over
from tournaments.files.jobs import HAND_OVER
from tournaments.history import jobs
from tournaments.jobs.views import respond
from tournaments.web.visits import Visit, account_of, action, page


@page(Right.OWN)
def safekeeping(visit: Visit) -> HttpResponse:
    context = {
        "snapshots": visit.tournament.snapshots.defer("data").order_by("-pk"),
        "may_erase": erasable_by(visit.account).filter(pk=visit.tournament.pk).exists(),
    }
    return visit.render("history/safekeeping.html", context)


@action(Right.OWN)
def take_snapshot(visit: Visit) -> HttpResponseBase:
    return respond(visit, jobs.TAKE_SNAPSHOT, back_url=visit.url("safekeeping"))


@action(Right.OWN)
def restore_snapshot(visit: Visit, snapshot_id: int) -> HttpResponseBase:
    return respond(visit, jobs.RESTORE, {"snapshot_id": snapshot_id}, back_url=visit.url("safekeeping"))


@page(Right.OWN)
def hand_over_file(visit: Visit, snapshot_id: int | None = None) -> HttpResponseBase:
    return respond(visit, HAND_OVER, {"snapshot_id": snapshot_id}, back_url=visit.url("safekeeping"))


@action(Right.OWN)
def set_frozen(visit: Visit) -> None:
    hand_over.set_frozen(visit.account, visit.tournament, "freeze" in visit.request.POST)


@action(Right.OWN)
def delete(visit: Visit) -> HttpResponse:
    deleting.delete_event(visit.account, visit.tournament)
    visit.say(_("Deleted. It can be brought back for 30 days."))
    return redirect("home")


@require_POST
@login_required
def bring_back(request: HttpRequest, deleted_id: int) -> HttpResponse:
    try:
        return redirect("staff:console", deleting.bring_back_event(account_of(request), deleted_id).pk)
    except MissingError as error:
        raise Http404 from error
