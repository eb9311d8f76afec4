"""The list of regulars, the lists of ratings, and merging and splitting by hand."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.regulars.commands import merging, people
from tournaments.regulars.forms.people import NewPersonForm
from tournaments.regulars.queries import directory
from tournaments.regulars.queries.attendance import attendance_of
from tournaments.regulars.queries.lookups import find_regular
from tournaments.regulars.queries.publicity import page_urls
from tournaments.seasons.tasks import queue_if_stale
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.store_visits import StoreVisit, store_action, store_page

PAGE_SIZE = 50
MOST_FOUND = 10


@store_page(Right.JUDGE)
def people_list(visit: StoreVisit) -> HttpResponse:
    form = NewPersonForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            person = people.add_person(visit.account, visit.store, **form.cleaned_data)
            visit.say(_("Added %(names)s.") % {"names": person})
            namesakes = visit.store.people.filter(search_name=person.search_name, erased=False)
            return visit.go("person-merges", person.uid) if namesakes.count() > 1 else visit.go("people")
    found = directory.latest_first(visit.store, visit.search, in_details=visit.may_run)
    context = {"page": visit.page_of(found, PAGE_SIZE), "form": form, "stale": queue_if_stale(visit.store)}
    return visit.render("regulars/people.html", context, status_for(form))


@store_page()
def ratings(visit: StoreVisit) -> HttpResponse:
    store = visit.store
    if not (visit.is_staff or store.shows_ratings):
        raise Http404
    stale, games = queue_if_stale(store), directory.rated_games(store)
    asked = visit.request.GET.get("game")
    game = asked if asked in games else next(iter(games), "")
    page = visit.page_of(directory.ratings_in(store, game or "", for_staff=visit.is_staff), PAGE_SIZE)
    context = {
        "games": {each: directory.game_label(each, store.pk) for each in games},
        "game": game,
        "page": page,
        "urls": page_urls(store, [rating.person for rating in page], for_staff=visit.is_staff),
        "stale": stale,
    }
    return visit.render("regulars/ratings.html", context)


@store_page(Right.RUN)
def merges(visit: StoreVisit, person_uid: str) -> HttpResponse:
    """Show who is merged into a person, and find others to merge. With no search, those are namesakes."""
    person = find_regular(visit.store, person_uid)
    others = directory.latest_first(visit.store, visit.search or person.name).exclude(pk=person.pk)
    found = list(others[: MOST_FOUND + 1])
    attendance = attendance_of([person, *found])
    page = visit.page_of(person.merged.select_related("merged_through").order_by("-pk"), PAGE_SIZE)
    own = attendance_of(list(page), with_merged=False)
    context = {
        "person": person,
        "events": attendance[person.pk],
        "found": [
            (other, attendance[other.pk], set(attendance[other.pk]) & set(attendance[person.pk]))
            for other in found[:MOST_FOUND]
        ],
        "has_more": len(found) > MOST_FOUND,
        "page": page,
        "merged": [(each, own[each.pk]) for each in page],
    }
    return visit.render("regulars/merges.html", context)


@store_action(Right.RUN)
def merge(visit: StoreVisit, person_uid: str) -> HttpResponse:
    duplicate = visit.request.POST.get("duplicate", "")
    person = merging.merge_people(visit.account, visit.store, duplicate, person_uid)
    visit.say(_("They now count as %(name)s.") % {"name": person})
    return visit.go("person-merges", person.uid)


@store_action(Right.RUN)
def split(visit: StoreVisit, person_uid: str) -> None:
    person = merging.split_person(visit.account, visit.store, person_uid)
    visit.say(_("%(name)s is a separate person again.") % {"name": person})
