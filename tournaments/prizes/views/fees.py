"""Who has paid, and the tick."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.lookups import find_player
from tournaments.prizes.commands import fees
from tournaments.prizes.forms import PaidForm
from tournaments.prizes.queries.fees import takings
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

_PLAYERS_PER_PAGE = 100


@page(Right.JUDGE)
def fees_page(visit: Visit) -> HttpResponse:
    found = takings(visit.tournament)
    lists = {"unpaid": found.unpaid, "paid": found.paid, "refundable": found.refundable}
    shown = asked if (asked := visit.request.GET.get("show", "")) in lists else "unpaid"
    context = {"takings": found, "shown": shown, "page": visit.page_of(lists[shown], _PLAYERS_PER_PAGE)}
    return visit.render("prizes/fees.html", context)


@action(Right.JUDGE)
def mark_paid(visit: Visit, uid: str) -> None:
    is_news = fees.mark_paid(visit.account, visit.tournament, uid, **cleaned(PaidForm(visit.request.POST)))
    name = {"name": find_player(visit.tournament, uid)}
    if is_news:
        visit.say(_("%(name)s has paid.") % name)
    else:
        messages.warning(visit.request, _("%(name)s was marked as paid already.") % name)


@action(Right.JUDGE)
def mark_unpaid(visit: Visit, uid: str) -> None:
    fees.mark_unpaid(visit.account, visit.tournament, uid)
    visit.say(_("%(name)s is no longer marked as paid.") % {"name": find_player(visit.tournament, uid)})
