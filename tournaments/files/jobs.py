"""Importing, replacing and downloading, as background jobs where the file or the event is big."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from interchange.player_lists import event_from_list, list_as_event, may_be_list, parse_choices
from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.files import downloads
from tournaments.files.commands import importing
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Created, Kind, Order
from tournaments.models import Tournament
from tournaments.stores.queries.stores import find_store
from tournaments.web.visits import Visit

_WARNINGS_SHOWN = 3


def announce_import(request: HttpRequest, warnings: Sequence[Message]) -> None:
    messages.success(request, _("Imported."))
    for warning in warnings[:_WARNINGS_SHOWN]:
        messages.warning(request, translated(warning))
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        text = ngettext(
            "%(count)s more warning is in the history.", "%(count)s more warnings are in the history.", more
        )
        messages.warning(request, text % {"count": more})


def _summary(tournament: Tournament, warnings: Sequence[Message]) -> dict[str, Any]:
    return {"id": tournament.pk, "warnings": [warning.to_json() for warning in warnings]}


def warnings_in(summary: dict[str, Any]) -> list[Message]:
    return list(map(Message.from_json, summary["warnings"]))


def _show_imported(request: HttpRequest, summary: dict[str, Any]) -> HttpResponse:
    announce_import(request, warnings_in(summary))
    return redirect("staff:console", summary["id"])


def _is_list(order: Order) -> bool:
    return may_be_list(order.upload, order.arguments["file_name"])


def _read_import(order: Order) -> importing.Import:
    file_name = PurePath(order.arguments["file_name"])
    store = find_store(order.account, order.arguments.get("store"))
    if not _is_list(order):
        return importing.prepare_import(order.account, order.upload, file_name.stem, store=store)
    choices = parse_choices(order.arguments["choices"])
    if settings := order.arguments.get("settings"):
        imported = event_from_list(order.upload, Config.from_json(settings), choices)
    else:
        imported = list_as_event(order.upload, file_name.name, order.arguments.get("preset"), choices)
    return partial(importing.import_event, order.account, imported, file_name.stem, store=store)


def _import(store: importing.Import) -> Created:
    tournament, warnings = store()
    return Created(tournament, _summary(tournament, warnings))


IMPORT = Kind[HttpRequest](
    "import",
    gettext_noop("Importing the file"),
    for_organizers=True,
    writes=True,
    is_heavy=lambda order: sizes.is_big_upload(order.upload, is_list=_is_list(order)),
    prepare=_read_import,
    run=_import,
    show=_show_imported,
)


def _read_replacement(order: Order) -> Callable[[], dict[str, Any]]:
    replace = importing.prepare_replacement(order.account, order.event, order.upload)
    return lambda: _summary(order.event, replace())


REPLACE = Kind[Visit](
    "replace",
    gettext_noop("Replacing the event with the log"),
    right=Right.OWN,
    writes=True,
    is_heavy=lambda order: sizes.is_big_upload(order.upload) or sizes.is_big_to_write(order.event),
    prepare=_read_replacement,
    run=lambda replace: replace(),
    show=lambda visit, summary: _show_imported(visit.request, summary),
)


def _download(name: str, title: str, make: Callable[..., FileResponse]) -> Kind[Visit]:
    """A download that takes the event, and the order's arguments by name."""
    return Kind[Visit](
        name,
        title,
        right=Right.RUN,
        is_heavy=lambda order: sizes.is_big_to_read(order.event),
        run=lambda order: make(order.event, **order.arguments),
    )


WHOLE_EVENT = _download("whole_event", gettext_noop("Exporting the event"), downloads.whole_event)
STANDINGS = _download("standings_table", gettext_noop("Exporting the standings"), downloads.standings_table)
PAIRINGS_TEXT = _download("pairings_text", gettext_noop("Exporting the pairings"), downloads.pairings_text)
PAIRINGS_CSV = _download("pairings_csv", gettext_noop("Exporting the pairings"), downloads.pairings_csv)


def _is_big_hand_over(order: Order) -> bool:
    snapshot = order.event.snapshots.filter(pk=order.arguments["snapshot_id"])
    return sizes.event_size(order.event) + sizes.snapshots_size(snapshot) >= sizes.BIG_TO_READ


HAND_OVER = Kind[Visit](
    "hand_over",
    gettext_noop("Making the hand-over file"),
    right=Right.OWN,
    is_heavy=_is_big_hand_over,
    run=lambda order: downloads.hand_over(order.account, order.event, **order.arguments),
)
