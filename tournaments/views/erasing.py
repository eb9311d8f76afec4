"""What cannot be taken back: anonymising a player and erasing an event."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulebook.messages import RuleError
from rulebook.names import fold
from tournaments.access import Right
from tournaments.commands.anonymising import anonymise_player
from tournaments.commands.erasing import erase_event
from tournaments.errors import ConflictError, MissingError
from tournaments.models import Tournament
from tournaments.queries.people import former_entries
from tournaments.queries.traces import preview_anonymising
from tournaments.views.visits import Visit, account_of, page
from tournaments.wording import translated


@page(Right.OWN)
def anonymise(visit: Visit, uid: str) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.render("staff/anonymise.html", {"preview": preview_anonymising(visit.tournament, uid)})
    try:
        player = anonymise_player(visit.account, visit.tournament, uid, visit.request.POST.getlist("mention"))
    except ConflictError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("anonymise", uid)
    visit.say(_("They are now %(name)s. Their results stand.") % {"name": player})
    return visit.go("player", uid) if player.pk else visit.go("former-players")


@page(Right.OWN)
def former_players(visit: Visit) -> HttpResponse:
    found = [e for e in former_entries(visit.tournament) if fold(visit.search) in fold(str(e))]
    return visit.render("staff/former_players.html", {"page": visit.page_of(found, 100)})


@require_POST
@login_required
def erase(request: HttpRequest, erased_id: int) -> HttpResponse:
    try:
        erase_event(account_of(request), erased_id, request.POST.get("name", ""))
    except MissingError as error:
        raise Http404 from error
    except RuleError as error:
        messages.error(request, translated(error.message))
        if Tournament.objects.filter(pk=erased_id).exists():
            return redirect("staff:safekeeping", erased_id)
    else:
        messages.success(request, _("The event is erased."))
    return redirect("home")
