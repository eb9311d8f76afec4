"""Snapshots and undoing, as background jobs where the event or the change is big."""

from contextlib import nullcontext
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.messages import gettext_noop
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.history.commands import snapshots, undo
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Kind, Order, Unchanged
from tournaments.standings.commands.winner import WinnerChangesError, guarding_winner
from tournaments.web.visits import Visit

_BIG_CHANGE_ROWS = 2000

TAKE_SNAPSHOT = Kind[Visit](
    "take_snapshot",
    gettext_noop("Taking a snapshot"),
    right=Right.OWN,
    writes=True,
    is_heavy=lambda order: sizes.is_big_to_read(order.event),
    run=lambda order: snapshots.take_snapshot_now(order.account, order.event).pk,
    show=lambda visit, snapshot_id: visit.go("safekeeping"),
)


def _is_big_restore(order: Order) -> bool:
    snapshot = order.event.snapshots.filter(pk=order.arguments["snapshot_id"])
    return snapshot.exists() and (
        sizes.is_big_to_write(order.event) or sizes.snapshots_size(snapshot) >= sizes.BIG_TO_WRITE
    )


def _show_restored(visit: Visit, result: None) -> HttpResponse:
    visit.say(_("Restored. The state before it is kept as a snapshot too."))
    return visit.go("console")


RESTORE = Kind[Visit](
    "restore",
    gettext_noop("Restoring the snapshot"),
    right=Right.OWN,
    writes=True,
    is_heavy=_is_big_restore,
    run=lambda order: snapshots.restore_snapshot(order.account, order.event, **order.arguments),
    show=_show_restored,
)


def _is_big_change(order: Order) -> bool:
    change = order.event.changes.filter(pk=order.arguments["change_id"])
    return change.filter(row_count__gte=_BIG_CHANGE_ROWS).exists()


def _check_undo(order: Order) -> dict[str, Any]:
    change = undo.find_change(order.event, order.arguments["change_id"])
    obstacle = undo.obstacle_to(order.account, order.event, change.pk)
    return {
        "change_id": change.pk,
        "obstacle": obstacle and translated(obstacle.message),
        "blocker_ids": [blocker.pk for blocker in getattr(obstacle, "blockers", ())],
        "may_upset_seeds": undo.may_upset_seeds(order.event, change),
    }


def _show_undo_check(visit: Visit, check: dict[str, Any]) -> HttpResponse:
    entries = visit.tournament.changes.defer("rows").order_by("-pk")
    context = {
        "changes": list(entries.filter(pk=check["change_id"])),
        "blockers": entries.filter(pk__in=check["blocker_ids"]),
    }
    return visit.render("history/undo.html", check | context)


CHECK_UNDO = Kind[Visit](
    "check_undo",
    gettext_noop("Checking whether that can be undone"),
    right=Right.RUN,
    is_heavy=_is_big_change,
    run=_check_undo,
    show=_show_undo_check,
)


def _undo(order: Order) -> dict[str, Any] | Unchanged:
    """With `ask_about_winner`, a new winner that is not the accepted `winner` makes it a question."""
    change_id, reason = order.arguments["change_id"], order.arguments["reason"]
    asks = order.arguments.get("ask_about_winner")
    try:
        with guarding_winner(order.event, order.arguments.get("winner")) if asks else nullcontext():
            undoing = undo.undo(order.account, order.event, change_id, reason)
    except WinnerChangesError as error:
        question = {"question": translated(error.message), "winner": error.accept}
        return Unchanged(question | {"change_id": change_id, "reason": reason})
    return {"undoing_id": undoing.pk, "text": str(undoing)}


def _show_undone(visit: Visit, result: dict[str, Any]) -> HttpResponse:
    if "question" in result:
        form = {"action": visit.url("undo", result["change_id"]), "fields": [("reason", [result["reason"]])]}
        return visit.render("standings/new_winner.html", result | form, status=409)
    visit.say(result["text"])
    return visit.go("history")


UNDO = Kind[Visit](
    "undo",
    gettext_noop("Undoing the change"),
    right=Right.RUN,
    writes=True,
    is_heavy=_is_big_change,
    run=_undo,
    show=_show_undone,
)
