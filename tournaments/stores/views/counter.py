"""The one QR code on a store's counter."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.core.access import Right
from tournaments.models import Store
from tournaments.stores.commands.settings import replace_counter_code
from tournaments.stores.queries.events import todays_events
from tournaments.web.store_visits import StoreVisit, store_action, store_page


@require_safe
@never_cache
def scanned(request: HttpRequest, counter_code: str) -> HttpResponse:
    """Lead to today's event, or to a choice. One that has closed joining is offered too, for its players."""
    store = Store.objects.filter(counter_code=counter_code.lower()).first()
    if store is None:
        return render(request, "stores/counter_replaced.html", status=404)
    events = todays_events(store)
    if len(events) == 1 and events[0].joining_open:
        return redirect(events[0].join_url)
    return StoreVisit(request, store).render("stores/today.html", {"events": events})


@store_page(Right.JUDGE)
def counter(visit: StoreVisit) -> HttpResponse:
    return visit.render("stores/counter.html", {"events": todays_events(visit.store)})


@store_page(Right.JUDGE)
def sheet(visit: StoreVisit) -> HttpResponse:
    return visit.render("stores/counter_sheet.html")


@store_action(Right.RUN)
def replace(visit: StoreVisit) -> None:
    replace_counter_code(visit.account, visit.store)
    visit.say(_("The old code no longer works. Print the new one."))
