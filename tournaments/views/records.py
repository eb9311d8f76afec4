"""A table's game records, for its players and for staff."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from tournaments import downloads
from tournaments.commands import records as commands
from tournaments.credentials import new_token
from tournaments.forms.checking import cleaned
from tournaments.forms.records import ConfirmationForm, PlayerConfirmationForm, UploadForm, sealed
from tournaments.forms.results import RulingForm
from tournaments.queries import records
from tournaments.queries.progress import is_being_played
from tournaments.queries.tables import Table
from tournaments.views.playing import acting_player
from tournaments.views.visits import Visit, action, page
from tournaments.wording import translated


def _may_upload(visit: Visit, table: Table) -> bool:
    if visit.is_staff:
        return visit.may_run or is_being_played(visit.tournament, table.round)
    return visit.player in table.players.values()


@page()
def upload(visit: Visit, number: int, table_number: int) -> HttpResponse:
    """Posting a file here only shows its preview."""
    table, request = records.table_at(visit.tournament, number, table_number), visit.request
    context: dict[str, object] = {"table": table}
    status = 200
    if records.takes_records(table) and _may_upload(visit, table):
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            try:
                preview = records.preview(table, form.text())
            except RuleError as error:
                form.add_error("file", translated(error.message))
            else:
                context |= {"preview": preview, "text": sealed(preview.text), "key": new_token()}
                return visit.render("records/preview.html", context)
        context["form"] = form
        status = 400 if form.is_bound else 200
    return visit.render("records/upload.html", context, status)


@action()
def confirm(visit: Visit, number: int, table_number: int) -> HttpResponse:
    posted, place = visit.request.POST, (visit.tournament, number, table_number)
    try:
        if visit.is_staff:
            values = cleaned(ConfirmationForm(posted)) | cleaned(RulingForm(posted))
            commands.enter_record(visit.account, *place, **values)
        else:
            commands.report_record(acting_player(visit), *place, **cleaned(PlayerConfirmationForm(posted)))
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("records", number, table_number)
    visit.say(_("The game record is kept with the table."))
    return visit.go("table", number, table_number) if visit.is_staff else visit.go("me")


@page()
def download(visit: Visit, number: int, table_number: int, record_id: int) -> HttpResponseBase:
    kept = records.find_kept(
        visit.viewer, records.table_at(visit.tournament, number, table_number), record_id
    )
    return downloads.game_record(visit.tournament, kept)
