"""Matches to confirm, and the same question about one entry of an event."""

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.models import Season
from tournaments.regulars.commands import entries
from tournaments.regulars.commands.matches import Confirmation, confirm_matches, tell_apart
from tournaments.regulars.queries.matches import is_counting, matches_in
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.seasons.tasks import queue_if_stale
from tournaments.web.store_visits import StoreVisit, store_page
from tournaments.web.visits import Visit, action


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _chosen_season(visit: StoreVisit) -> Season | None:
    if not (text := visit.request.GET.get("season")):
        return None
    if (pk := _number(text)) is None:
        raise Http404
    return get_object_or_404(seasons_of(visit.store), pk=pk)


@store_page(Right.RUN)
def matches(visit: StoreVisit) -> HttpResponse:
    request, store, season = visit.request, visit.store, _chosen_season(visit)
    refused = False
    if request.method == "POST":
        try:
            _answer(visit, request.POST)
        except RuleError as error:
            messages.error(request, translated(error.message))
            refused = True
        else:
            if season and not is_counting(store, season) and not matches_in(store, season).groups:
                return visit.go("season", season.pk)
            return redirect(request.get_full_path())
    counting = queue_if_stale(store) and is_counting(store, season)
    start = _number(request.GET.get("start", "")) or 0
    found = matches_in(store, season, start)
    if refused:  # The ticks stay as they were sent.
        ticked = set(request.POST.getlist("same"))
        for candidate in (each for group in found.groups for each in group.candidates):
            candidate.suggested = candidate.person.uid in ticked
    context = {"matches": found, "season": season, "start": start, "counting": counting}
    return visit.render("regulars/matches.html", context, 400 if refused else 200)


def _answer(visit: StoreVisit, posted: QueryDict) -> None:
    """Act on the button that was pressed. Each group comes with the UIDs that its page showed."""
    groups = [text.replace("\0", "").split() for text in posted.getlist("group")]
    if "different" in posted:
        shown = [uids for uids in groups if posted["different"] in uids[:1]]
        tell_apart(visit.account, visit.store, shown[0] if shown else [])
        visit.say(_("They will not be offered together again."))
        return
    ticked = set(posted.getlist("same"))
    confirmations = [
        Confirmation([uid for uid in uids if uid in ticked], [uid for uid in uids if uid not in ticked])
        for uids in groups
        if "only" not in posted or posted["only"] in uids[:1]
    ]
    count = len(confirm_matches(visit.account, visit.store, confirmations))
    visit.say(
        ngettext("Confirmed %(count)s person.", "Confirmed %(count)s people.", count) % {"count": count}
    )


@action(Right.RUN)
def confirm_entry(visit: Visit, uid: str) -> HttpResponse:
    person_uid = visit.request.POST.get("person", "")
    person = entries.confirm_entry(visit.account, visit.tournament, uid, person_uid)
    visit.say(_("They now count as %(name)s.") % {"name": person})
    return visit.go("player", uid)


@action(Right.RUN)
def someone_else(visit: Visit, uid: str) -> HttpResponse:
    player = entries.make_someone_else(
        visit.account, visit.tournament, uid, visit.request.POST.get("name", "")
    )
    visit.say(_("%(name)s now counts as a new person.") % {"name": player})
    return visit.go("player", uid)
