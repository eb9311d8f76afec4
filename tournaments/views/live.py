from django.http import HttpResponse, JsonResponse

from tournaments.views.visits import Visit, page


@page()
def pulse(visit: Visit) -> HttpResponse:
    """Open pages ask this whether they are out of date."""
    return JsonResponse({"revision": visit.tournament.revision})
