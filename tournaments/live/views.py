from django.http import HttpRequest, HttpResponse, JsonResponse

from tournaments.core.access import Right
from tournaments.live.news import catch_up
from tournaments.live.readers import Reader
from tournaments.results.commands import reports
from tournaments.web.visits import Visit, action, page


@page()
def pulse(visit: Visit) -> HttpResponse:
    return pulse_of(visit.request, visit.tournament.slug)


def pulse_of(request: HttpRequest, slug: str) -> HttpResponse:
    """Tell a page that polls what the stream would have told it."""
    reader = Reader.from_query(request.GET)
    if reader is None or reader.ticket.slug != slug:
        return JsonResponse({"ended": True})
    update = catch_up(slug, [reader])
    if update.ended:
        return JsonResponse({"ended": True})
    news = update.news.get(reader)
    return JsonResponse({"position": str(reader.position), "news": news and news.to_json()})


@action(Right.JUDGE)
def dismiss_report(visit: Visit, report_id: int) -> None:
    reports.dismiss_report(visit.account, visit.tournament, report_id)
