"""Downloads, and replacing an event with its log."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase

import interchange
from interchange.formats import LOG
from rulebook.messages import RuleError
from tournaments import downloads
from tournaments.access import Right
from tournaments.auto_export import export_folder
from tournaments.commands.importing import replace_from_log
from tournaments.forms.checking import cleaned
from tournaments.forms.files import LogFileForm
from tournaments.queries import computed
from tournaments.views.events import announce_import
from tournaments.views.visits import Visit, action, page
from tournaments.wording import translated


@page(Right.RUN)
def files(visit: Visit) -> HttpResponse:
    standings = computed.standings(visit.tournament).value
    offers = {offer.format.name: offer for offer in downloads.offers(visit.tournament) if offer.available}
    context = {
        "appended": [column for column in standings.columns if column.exported] if standings else [],
        "form": LogFileForm(),
        "log": offers.pop(LOG.name),
        "offers": list(offers.values()),
        "fields": interchange.STANDINGS_FIELDS.items(),
        "export_folder": export_folder(visit.tournament.uid).name,
    }
    return visit.render("staff/files.html", context)


@page(Right.RUN)
def log(visit: Visit) -> HttpResponseBase:
    return downloads.log(visit.tournament)


@page(Right.RUN)
def export(visit: Visit, format_name: str) -> HttpResponseBase:
    try:
        return downloads.whole_event(visit.tournament, format_name)
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("files")


@page(Right.RUN)
def table(visit: Visit) -> HttpResponseBase:
    """The standings in `?format=`, or with `?pairings` the pairings, as of `?round=`."""
    query = visit.request.GET
    number = visit.chosen_round.number if visit.chosen_round else None
    fields = [field for field in interchange.STANDINGS_FIELDS if str(field) in query.getlist("field")]
    try:
        if "pairings" in query:
            return downloads.pairings_text(visit.tournament, number or 1)
        return downloads.standings_table(visit.tournament, query.get("format", "csv"), number, fields or None)
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("files")


@page(Right.RUN)
def pairings_csv(visit: Visit) -> HttpResponseBase:
    """Of `?round=`, or else the latest."""
    return downloads.pairings_csv(visit.tournament, visit.chosen_round.number if visit.chosen_round else 1)


@action(Right.OWN)
def replace(visit: Visit) -> HttpResponse:
    file = cleaned(LogFileForm(visit.request.POST, visit.request.FILES))["file"]
    announce_import(visit.request, replace_from_log(visit.account, visit.tournament, file.read()))
    return visit.go("console")
