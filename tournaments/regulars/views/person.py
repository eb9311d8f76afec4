"""A person's page, for staff, for their own phone and for the public."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.access import Right
from tournaments.models import Store
from tournaments.regulars.commands import people
from tournaments.regulars.forms.people import PersonForm
from tournaments.regulars.queries.directory import details_of
from tournaments.regulars.queries.lookups import find_regular
from tournaments.regulars.queries.profiles import Profile, Reader, opponents, played
from tournaments.regulars.queries.publicity import has_public_page, is_private, page_urls
from tournaments.regulars.views.charts import RatingChart
from tournaments.seasons.tasks import queue_if_stale
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.person_cookie import person_of
from tournaments.web.store_visits import StoreVisit, store_page
from tournaments.web.visits import Visit, page

EVENTS_PER_PAGE = 15
OPPONENTS_PER_PAGE = 10


@store_page(Right.JUDGE)
def for_staff(visit: StoreVisit, person_uid: str) -> HttpResponse:
    person = find_regular(visit.store, person_uid)
    details = details_of([person])[person.pk]
    form = PersonForm(visit.request.POST or None, initial={"name": person.name, **details})
    if form.is_bound and not visit.may_run:
        raise PermissionDenied
    if form.is_valid():
        with refusals_on(form):
            people.edit_person(visit.account, visit.store, person.uid, **form.changed_values)
            visit.say(_("Saved."))
            return visit.go("person", person.uid)
    context = {
        "form": form,
        "private": details["private"],
        "is_public": has_public_page(visit.store, person),
    }
    return _render(visit, Profile(visit.store, person, Reader.STAFF), context, status_for(form))


def by_slug(request: HttpRequest, store_slug: str, person_uid: str) -> HttpResponseBase:
    """Show the public page, or to the person's phone their own, which needs no public store."""
    visit = StoreVisit(request, get_object_or_404(Store, slug=store_slug))
    return visit.respond(_for_visitor, person_uid=person_uid)


def _for_visitor(visit: StoreVisit, person_uid: str) -> HttpResponse:
    store = visit.store
    person = find_regular(store, person_uid)
    is_public = has_public_page(store, person)
    if person_of(visit.request, store) == person:
        context = {"is_own": True, "private": is_private(person), "is_public": is_public}
        return _render(visit, Profile(store, person, Reader.SELF), context)
    if not is_public:
        raise Http404
    return _render(visit, Profile(store, person, Reader.PUBLIC), {})


def _render(visit: StoreVisit, profile: Profile, context: dict[str, Any], status: int = 200) -> HttpResponse:
    stale = queue_if_stale(visit.store)
    events = visit.page_of(profile.placements, EVENTS_PER_PAGE)
    lines = Paginator(profile.head_to_head, OPPONENTS_PER_PAGE).get_page(visit.request.GET.get("opponents"))
    met = opponents(list(lines))
    context |= {
        "person": profile.person,
        "record": profile.record,
        "page": events,
        "events": list(map(played, events)),
        "open_entries": profile.open_entries,
        "seasons": profile.seasons,
        "charts": list(map(RatingChart, profile.ratings)),
        "opponents": met,
        "opponents_page": lines,
        "urls": page_urls(visit.store, [each.person for each in met], for_staff=visit.is_staff),
        "stale": stale,
    }
    return visit.render("regulars/person.html", context, status)


@require_POST
def own_privacy(request: HttpRequest, store_slug: str, person_uid: str) -> HttpResponseBase:
    visit = StoreVisit(request, get_object_or_404(Store, slug=store_slug))
    return visit.respond(_set_own_privacy, person_uid=person_uid)


def _set_own_privacy(visit: StoreVisit, person_uid: str) -> HttpResponse:
    person = find_regular(visit.store, person_uid)
    if person_of(visit.request, visit.store) != person:
        raise Http404
    people.set_own_privacy(person, visit.request.POST.get("private") != "no")
    visit.say(_("Saved."))
    return redirect("person", visit.store.slug, person.uid)


@page()
def own_page(visit: Visit) -> HttpResponse:
    """Lead from a player's event page to their own, so that the event page need not look them up."""
    store = visit.tournament.store
    if person := person_of(visit.request, store):
        return redirect("person", store.slug, person.uid)
    messages.warning(visit.request, _("The store no longer knows this phone. Ask staff for your code."))
    return visit.go("me")
