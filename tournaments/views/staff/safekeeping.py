"""Snapshots, moving to another server, and deleting."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import downloads
from tournaments.access import Right
from tournaments.commands import deleting, hand_over, snapshots
from tournaments.errors import MissingError
from tournaments.views.visits import Visit, account_of, action, page


@page(Right.OWN)
def safekeeping(visit: Visit) -> HttpResponse:
    return visit.render(
        "staff/safekeeping.html", {"snapshots": visit.tournament.snapshots.defer("data").order_by("-pk")}
    )


@action(Right.OWN)
def take_snapshot(visit: Visit) -> None:
    snapshots.take_snapshot_now(visit.account, visit.tournament)


@action(Right.OWN)
def restore_snapshot(visit: Visit, snapshot_id: int) -> HttpResponse:
    snapshots.restore_snapshot(visit.account, visit.tournament, snapshot_id)
    visit.say(_("Restored. The state before it is kept as a snapshot too."))
    return visit.go("console")


@page(Right.OWN)
def hand_over_file(visit: Visit, snapshot_id: int | None = None) -> HttpResponseBase:
    return downloads.hand_over(visit.account, visit.tournament, snapshot_id)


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
