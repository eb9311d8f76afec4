"""The history, and undoing its entries."""

from django.http import HttpResponse

from tournaments.access import Right
from tournaments.commands import undo
from tournaments.forms.checking import cleaned
from tournaments.forms.history import HistoryFilterForm
from tournaments.forms.results import RulingForm
from tournaments.queries import history as queries
from tournaments.views.staff.new_winner import naming_new_winner
from tournaments.views.visits import Visit, action, page


@page(Right.JUDGE)
def history(visit: Visit) -> HttpResponse:
    form = HistoryFilterForm(visit.request.GET)
    form.is_valid()  # A filter that makes no sense shows its error and is left out.
    changes = queries.history(visit.tournament, **form.cleaned_data)
    return visit.render("staff/history.html", {"form": form, "page": visit.page_of(changes, 100)})


@page(Right.RUN)
def confirm_undo(visit: Visit, change_id: int) -> HttpResponse:
    change = undo.find_change(visit.tournament, change_id)
    context = {
        "changes": [change],
        "upsets_seeds": undo.may_upset_seeds(visit.tournament, change),
        "obstacle": undo.obstacle_to(visit.account, visit.tournament, change_id),
    }
    return visit.render("staff/undo.html", context)


@action(Right.RUN)
@naming_new_winner
def undo_change(visit: Visit, change_id: int) -> HttpResponse:
    reason = cleaned(RulingForm(visit.request.POST))["reason"]
    visit.say(str(undo.undo(visit.account, visit.tournament, change_id, reason)))
    return visit.go("history")
