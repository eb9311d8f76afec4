"""Uploading past events as a background job, and its report's page."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict
from io import BytesIO
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse

from rulebook.messages import gettext_noop
from tournaments.core.access import Right
from tournaments.jobs.kinds import Kind, Order
from tournaments.models import Store
from tournaments.past_events.commands.uploading import Destination, add_past_events, check_upload
from tournaments.past_events.reports import UploadReport
from tournaments.seasons import computing
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.web.store_visits import StoreVisit


def packed(
    store: Store, files: Sequence[UploadedFile], destination: Destination
) -> tuple[dict[str, Any], bytes]:
    """Check an upload, and return the arguments of its job with the files end to end."""
    check_upload(store, [file.size or 0 for file in files], destination)
    arguments = {"files": [(file.name, file.size) for file in files], "destination": asdict(destination)}
    return arguments, b"".join(file.read() for file in files)


def _run(order: Order) -> dict[str, Any]:
    store, upload = order.required_store, BytesIO(order.upload)
    files = [(name, upload.read(size)) for name, size in order.arguments["files"]]
    report = add_past_events(order.account, store, files, Destination(**order.arguments["destination"]))
    computing.refresh(store.pk)  # The next page asks who is who, and counting creates the people.
    return report.to_json()


def _show(visit: StoreVisit, result: dict[str, Any]) -> HttpResponse:
    report = UploadReport.from_json(result)
    counted = [file for file in report.files if file.counts]
    context = {
        "report": report,
        "season": seasons_of(visit.store).filter(pk=report.season_id or 0).first(),
        "problems": [file for file in report.files if not file.counts],
        "counted": sorted(counted, key=lambda file: (not file.notes, file.date or datetime.date.max)),
        "event_count": len({file.event_id for file in counted}),
    }
    return visit.render("past_events/report.html", context)


ADD_PAST_EVENTS = Kind[StoreVisit](
    "add_past_events",
    gettext_noop("Bringing the past events in"),
    right=Right.RUN,
    in_steps=True,
    is_heavy=lambda order: True,  # Even one small file has the whole store counted again.
    run=_run,
    show=_show,
)
