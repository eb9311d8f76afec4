"""The history, and undoing its entries."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase

from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.history import jobs
from tournaments.history.forms import HistoryFilterForm
from tournaments.history.queries import history as queries
from tournaments.jobs.views import respond
from tournaments.results.forms.results import RulingForm
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page(Right.JUDGE)
def history(visit: Visit) -> HttpResponse:
    form = HistoryFilterForm(visit.request.GET)
    if visit.tournament.has_open_play and not any(round_.format.has_rounds for round_ in visit.rounds):
        del form.fields["round_number"]
    form.is_valid()  # A filter that makes no sense shows its error and is left out.
    changes = queries.history(visit.tournament, **form.cleaned_data)
    return visit.render("history/history.html", {"form": form, "page": visit.page_of(changes, 100)})


@page(Right.RUN)
def confirm_undo(visit: Visit, change_id: int) -> HttpResponseBase:
    return respond(visit, jobs.CHECK_UNDO, {"change_id": change_id}, back_url=visit.url("history"))


@action(Right.RUN)
def undo_change(visit: Visit, change_id: int) -> HttpResponseBase:
    """Undo an entry. The job asks about a new winner itself, since that takes the undo's own transaction."""
    winner = visit.request.POST.get("winner")
    try:
        arguments = {
            "change_id": change_id,
            "reason": cleaned(RulingForm(visit.request.POST))["reason"],
            "ask_about_winner": visit.tournament.finished or winner is not None,
            "winner": winner,
        }
        return respond(visit, jobs.UNDO, arguments, back_url=visit.url("history"))
    except RuleError as error:
        if winner is None:
            raise
        messages.error(visit.request, translated(error.message))
        return visit.go("console")  # The question has no URL to go back to.
