"""A store's front page for its members, repeating events from it, and its history."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.access import Right, stores_of
from tournaments.stores.commands import repeating
from tournaments.stores.queries import events
from tournaments.stores.queries.days import day_of
from tournaments.stores.queries.history import store_history
from tournaments.stores.queries.stores import home_store
from tournaments.web.store_visits import StoreVisit, store_action, store_page
from tournaments.web.visits import account_of

_OVERDUE_SHOWN = 5


@login_required
def own_store(request: HttpRequest) -> HttpResponse:
    store = home_store(account_of(request))
    return redirect("store:front", store.pk) if store else redirect("home")


@store_page(Right.JUDGE)
def front(visit: StoreVisit) -> HttpResponse:
    coming, overdue = events.open_and_overdue(visit.store)
    context = {
        "page": visit.page_of(coming, 15),
        "overdue": overdue[:_OVERDUE_SHOWN],
        "finished": events.recently_finished(visit.store),
        "stores": stores_of(visit.account).order_by("pk"),
    }
    return visit.render("stores/front.html", context)


@store_action(Right.RUN)
def repeat(visit: StoreVisit, repeated_id: int) -> HttpResponse:
    made = repeating.repeat_event(visit.account, events.find_event(visit.store, repeated_id))
    visit.say(_("This is the event of %(date)s.") % {"date": date_format(day_of(made))})
    return redirect("staff:console", made.pk)


@store_action(Right.RUN)
def set_weekly(visit: StoreVisit, repeated_id: int) -> None:
    tournament = events.find_event(visit.store, repeated_id)
    if "stop" in visit.request.POST:
        repeating.stop_series(visit.account, tournament)
        visit.say(_("No more weeks will be added. Events that are already made stay."))
    else:
        repeating.start_series(visit.account, tournament)
        visit.say(_("When one week's event is over, the next is made by itself."))


@store_page(Right.RUN)
def history(visit: StoreVisit) -> HttpResponse:
    return visit.render("stores/history.html", {"page": visit.page_of(store_history(visit.store), 50)})
