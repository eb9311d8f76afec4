"""Adjusting people's season totals."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.names import fold
from tournaments.core.access import Right
from tournaments.models import Person
from tournaments.regulars.queries.lookups import regulars_of
from tournaments.seasons.commands import adjustments
from tournaments.seasons.forms import AdjustmentForm
from tournaments.seasons.queries.lookups import adjustments_of
from tournaments.seasons.views.visits import SeasonVisit, season_action, season_page
from tournaments.web.errors import refusals_on, status_for

ADJUSTMENTS_PER_PAGE = 50
MOST_PEOPLE_OFFERED = 12


def _people_to_offer(visit: SeasonVisit) -> QuerySet[Person]:
    """Return those whom the search finds, or the one whose row of the table led here."""
    people = regulars_of(visit.store).select_related("record").order_by("search_name", "pk")
    if visit.search:
        return people.filter(search_name__contains=fold(visit.search))
    uid = visit.request.GET.get("person", "")
    return people.filter(uid=uid) if uid and uid.isprintable() else people.none()


@season_page(Right.RUN)
def adjustment_list(visit: SeasonVisit) -> HttpResponse:
    form = AdjustmentForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            values = form.cleaned_data
            adjustments.adjust(
                visit.account, visit.season, values["person"], values["points"], values["reason"]
            )
            visit.say(_("Saved."))
            return visit.go("season-adjustments", visit.season.pk)
    people = list(_people_to_offer(visit)[: MOST_PEOPLE_OFFERED + 1])
    context = {
        "form": form,
        "people": people[:MOST_PEOPLE_OFFERED],
        "has_more_people": len(people) > MOST_PEOPLE_OFFERED,
        "page": visit.page_of(adjustments_of(visit.season), ADJUSTMENTS_PER_PAGE),
    }
    return visit.render("seasons/adjustments.html", context, status_for(form))


@season_action
def take_back_adjustment(visit: SeasonVisit, adjustment_id: int) -> None:
    adjustments.take_back_adjustment(visit.account, visit.season, adjustment_id)
    visit.say(_("Took the adjustment back."))
