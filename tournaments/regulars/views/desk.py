"""Staff's side of getting regulars in: ticking who came, confirming a phone, and issuing a code."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulebook.limits import MAX_PLAYERS
from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.credentials import regular_code
from tournaments.core.text import listed, translated
from tournaments.models import Player
from tournaments.regulars.commands import codes, confirming, ticking
from tournaments.regulars.queries.arrivals import Regular, Regulars
from tournaments.web.store_visits import StoreVisit, store_action
from tournaments.web.visits import Visit, action, page, referrer_of, search_in

_PAGE_SIZE = 60


@page(Right.RUN)
def tick(visit: Visit) -> HttpResponse:
    """Show who could have come. Searching and turning the page post the form, so that it keeps its ticks."""
    request, tournament = visit.request, visit.tournament
    sent = request.POST or request.GET
    regulars = Regulars(tournament, search_in(sent))
    if request.method != "POST":
        ticked = [each.uid for each in regulars.last_time if each.can_be_ticked and not each.namesake]
    else:
        ticked = [] if "clear" in sent else [*sent.getlist("person"), *sent.get("unseen", "").split()]
    status = 200
    if "add" in request.POST:
        try:
            return _announce(visit, ticking.add_regulars(visit.account, tournament, ticked))
        except RuleError as error:
            messages.error(request, translated(error.message))
            ticked, status = list(regulars.with_uids(ticked[:MAX_PLAYERS])), 400
    shown: Page[Regular] = Paginator(regulars, _PAGE_SIZE).get_page(sent.get("page"))  # type: ignore[arg-type]
    context = {
        "page": shown,
        "search": regulars.search,
        "ticked": set(ticked),
        "unseen": sorted(set(ticked) - {regular.uid for regular in shown}),
    }
    return visit.render("regulars/tick.html", context, status)


def _announce(visit: Visit, arrivals: ticking.Arrivals) -> HttpResponse:
    added, checked_in = len(arrivals.added), len(arrivals.checked_in)
    counted = [
        (ngettext("Added %(count)s player.", "Added %(count)s players.", added), added),
        (ngettext("Checked in %(count)s player.", "Checked in %(count)s players.", checked_in), checked_in),
    ]
    said = " ".join(text % {"count": count} for text, count in counted if count)
    visit.say(said or _("Everyone ticked was in the event already."))
    if waitlisted := [player for player in arrivals.added if player.status == Player.Status.WAITLISTED]:
        text = _("The event is full, so these are on the waitlist: %(names)s.")
        messages.warning(visit.request, text % {"names": listed(waitlisted, 5)})
    if arrivals.doubles:
        text = _(
            "These names are now in the event twice: %(names)s. "
            "Where that is one person, merge the entries under “Put it right”."
        )
        messages.warning(visit.request, text % {"names": listed([each.name for each in arrivals.doubles], 5)})
    return visit.go("console")


@action(Right.RUN)
def confirm_phone(visit: Visit, phone_id: int) -> None:
    player = confirming.confirm_phone(visit.account, visit.tournament, phone_id)
    visit.say(_("That phone now remembers %(name)s.") % {"name": player})


@action(Right.RUN)
def dismiss_phone(visit: Visit, phone_id: int) -> None:
    confirming.dismiss_phone(visit.account, visit.tournament, phone_id)


@store_action(Right.RUN)
def issue_code(visit: StoreVisit, person_uid: str) -> HttpResponse:
    person, token = codes.issue_code(visit.account, visit.store, person_uid)
    context = {
        "person": person,
        "path": reverse("regular-link", args=[token]),
        "code": regular_code(token),
        "back": referrer_of(visit.request) or visit.url("front"),
    }
    response = visit.render("regulars/issued_code.html", context)
    add_never_cache_headers(response)
    return response
