"""Downloads, and replacing an event with its log."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase

import interchange
from interchange.formats import LOG
from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.files import formats, jobs
from tournaments.files.forms import LogFileForm
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Kind
from tournaments.jobs.views import respond
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


def _respond(visit: Visit, kind: Kind[Visit], upload: bytes = b"", **arguments: Any) -> HttpResponseBase:
    return respond(visit, kind, arguments, upload, back_url=visit.url("files"))


@page(Right.RUN)
def files(visit: Visit) -> HttpResponseBase:
    """List the downloads. For a big event, only `?losses` also lists what each leaves out."""
    if "losses" not in visit.request.GET and sizes.is_big_to_read(visit.tournament):
        return formats.render_files(visit, formats.without_losses(visit.tournament), has_losses=False)
    return _respond(visit, formats.LIST_LOSSES)


@page(Right.RUN)
def log(visit: Visit) -> HttpResponseBase:
    return _respond(visit, jobs.WHOLE_EVENT, format_name=LOG.name)


@page(Right.RUN)
def export(visit: Visit, format_name: str) -> HttpResponseBase:
    try:
        return _respond(visit, jobs.WHOLE_EVENT, format_name=format_name)
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("files")


@page(Right.RUN)
def table(visit: Visit) -> HttpResponseBase:
    """Download the standings in `?format=`, or with `?pairings` the pairings, as of `?round=`."""
    query = visit.request.GET
    number = visit.chosen_round.number if visit.chosen_round else None
    fields = [field for field in interchange.STANDINGS_FIELDS if str(field) in query.getlist("field")]
    try:
        if "pairings" in query:
            return _respond(visit, jobs.PAIRINGS_TEXT, number=number or 1)
        ending = query.get("format", "csv")
        return _respond(visit, jobs.STANDINGS, ending=ending, number=number, fields=fields or None)
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("files")


@page(Right.RUN)
def pairings_csv(visit: Visit) -> HttpResponseBase:
    """Download the pairings of `?round=`, or else of the latest round."""
    return _respond(visit, jobs.PAIRINGS_CSV, number=visit.chosen_round.number if visit.chosen_round else 1)


@action(Right.OWN)
def replace(visit: Visit) -> HttpResponseBase:
    file = cleaned(LogFileForm(visit.request.POST, visit.request.FILES))["file"]
    return _respond(visit, jobs.REPLACE, file.read())
