"""A store's public page, and its calendar."""

from functools import partial

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import conditional_page, require_safe

from tournaments.stores.calendar import calendar_of
from tournaments.stores.queries import listing
from tournaments.web.addresses import absolute_url
from tournaments.web.store_visits import StoreVisit, store_page


@require_safe
@store_page()
def public_page(visit: StoreVisit) -> HttpResponse:
    store = visit.store
    page = visit.page_of(listing.past_events(store), 10)
    feed = absolute_url(visit.request, reverse("store-calendar", args=[store.slug]))
    context = {
        "upcoming": listing.upcoming_events(store)[: listing.MOST_UPCOMING],
        "seasons": listing.listed_seasons(store),
        "page": page,
        "winners": listing.winners_of(page),
        "feed": feed,
        "subscription": "webcal:" + feed.partition(":")[2],
    }
    return visit.render("stores/public.html", context)


@require_safe
@conditional_page
@store_page()
def calendar(visit: StoreVisit) -> HttpResponse:
    feed = calendar_of(visit.store, partial(absolute_url, visit.request))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")
