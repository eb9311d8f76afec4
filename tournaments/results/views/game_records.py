"""A table's game records, for its players and for staff."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from tournaments.core.credentials import new_token
from tournaments.core.text import translated
from tournaments.files import downloads
from tournaments.playing.views import acting_player
from tournaments.results.commands import game_records as commands
from tournaments.results.forms.game_records import (
    ConfirmationForm,
    PlayerConfirmationForm,
    UploadForm,
    sealed,
)
from tournaments.results.forms.results import RulingForm
from tournaments.results.queries import game_records
from tournaments.results.queries.tables import Table
from tournaments.rounds.queries.progress import is_being_played
from tournaments.web.errors import refusals_on
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


def _may_upload(visit: Visit, table: Table) -> bool:
    if visit.is_staff:
        return visit.may_run or is_being_played(visit.tournament, table.round)
    return visit.player in table.players.values()


@page()
def upload(visit: Visit, number: int, table_number: int) -> HttpResponse:
    """Show the upload form, or the preview of a posted file. Nothing is stored until `confirm`."""
    table, request = game_records.table_at(visit.tournament, number, table_number), visit.request
    context: dict[str, object] = {"table": table}
    status = 200
    if game_records.takes_records(table) and _may_upload(visit, table):
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            with refusals_on(form, "file"):
                preview = game_records.preview(table, form.text())
                context |= {"preview": preview, "text": sealed(preview.text), "key": new_token()}
                return visit.render("results/record_preview.html", context)
        context["form"] = form
        status = 400 if form.is_bound else 200
    return visit.render("results/record_upload.html", context, status)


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
    kept = game_records.find_kept(
        visit.viewer, game_records.table_at(visit.tournament, number, table_number), record_id
    )
    return downloads.game_record(visit.tournament, kept)
