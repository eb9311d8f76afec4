"""The pages for anonymising a player, and erasing an event or a person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.text import translated
from tournaments.jobs.views import respond
from tournaments.models import Tournament
from tournaments.privacy import jobs
from tournaments.privacy.commands.erasing_people import check_confirmation
from tournaments.web.store_visits import StoreVisit, store_page
from tournaments.web.visits import Visit, page


@page(Right.OWN)
def anonymise(visit: Visit, uid: str) -> HttpResponseBase:
    if visit.request.method != "POST":
        return respond(visit, jobs.PREVIEW, {"uid": uid}, back_url=visit.url("players"))
    arguments = {"uid": uid, "mentions": visit.request.POST.getlist("mention")}
    try:
        return respond(visit, jobs.ANONYMISE, arguments, back_url=visit.url("anonymise", uid))
    except ConflictError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("anonymise", uid)


@page(Right.OWN)
def former_players(visit: Visit) -> HttpResponseBase:
    return respond(visit, jobs.FORMER_ENTRIES, back_url=visit.url("safekeeping"))


@require_POST
@login_required
def erase(request: HttpRequest, erased_id: int) -> HttpResponseBase:
    arguments = {"event_id": erased_id, "typed_name": request.POST.get("name", "")}
    is_in_use = Tournament.objects.filter(pk=erased_id).exists()
    back_url = reverse("staff:safekeeping", args=[erased_id]) if is_in_use else reverse("home")
    try:
        return respond(request, jobs.ERASE, arguments, back_url=back_url)
    except MissingError as error:
        raise Http404 from error
    except RuleError as error:
        messages.error(request, translated(error.message))
        return redirect(back_url)


@store_page(Right.OWN)
def erase_person(visit: StoreVisit, person_uid: str) -> HttpResponseBase:
    posted, here = visit.request.POST, visit.url("erase-person", person_uid)
    if visit.request.method != "POST":
        back_url = visit.url("person", person_uid)
        return respond(visit, jobs.PREVIEW_ERASING, {"uid": person_uid}, back_url=back_url)
    try:
        check_confirmation(visit.account, visit.store, person_uid, posted.get("name", ""))
        arguments = {"uid": person_uid, "mentions": posted.getlist("mention")}
        return respond(visit, jobs.ERASE_PERSON, arguments, back_url=here)
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("people") if isinstance(error, MissingError) else redirect(here)
