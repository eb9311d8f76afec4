from django.http import HttpResponse

from tournaments.access import Right
from tournaments.views.visits import Visit, page


@page(Right.JUDGE)
def history(visit: Visit) -> HttpResponse:
    changes = visit.tournament.changes.defer("rows").order_by("-pk")
    return visit.render("staff/history.html", {"page": visit.page_of(changes, 100)})
