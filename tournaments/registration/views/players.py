"""The roster, and one player's page for staff."""

from django.http import HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.credentials import reentry_code
from tournaments.core.lookups import find_participant, find_player, round_holding
from tournaments.core.search import named
from tournaments.decks.views import say_saved
from tournaments.models import TeamMember
from tournaments.registration.commands import joining, players
from tournaments.registration.forms.decks import with_details_gathered
from tournaments.registration.forms.player_lists import ListForm
from tournaments.registration.forms.players import PlayerForm, ReservationForm, StatusForm
from tournaments.registration.views.player_lists import take_list
from tournaments.results.queries.careers import appearances, career
from tournaments.results.views.tables import warn_of_struck
from tournaments.rounds.commands import reservations
from tournaments.rounds.queries.reservations import losing_next_round
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import standing_of
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.teams.views.staff import member_page
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page(Right.JUDGE)
def roster(visit: Visit) -> HttpResponseBase:
    form = ListForm(visit.request.POST or None, visit.request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return take_list(visit, form.cleaned_data["source"])
    found = named(visit.tournament.players.all(), visit.search)
    names = visit.tournament.division_names
    division = next(
        (name for name in ("", *names) if names and name == visit.request.GET.get("division")), None
    )
    if division is not None:
        found = found.filter(division=division) if division else found.exclude(division__in=names)
    shown = visit.page_of(found.select_related("reservation").order_by("search_name"), 100)
    context = {
        "page": shown,
        "names_form": form,
        "division": division,
        "losing": losing_next_round(visit.tournament),
    }
    return visit.render("registration/roster.html", context, status_for(form))


@page(Right.JUDGE)
@naming_new_winner
def player_page(visit: Visit, uid: str) -> HttpResponse:
    found = find_participant(visit.tournament, uid)
    if isinstance(found, TeamMember):
        return member_page(visit, found)
    form = PlayerForm(visit.request.POST or None, instance=found)
    if form.is_valid():
        with refusals_on(form):
            changes = with_details_gathered({name: form.cleaned_data[name] for name in form.changed_data})
            players.edit_player(visit.account, visit.tournament, uid, **changes)
            say_saved(visit, uid, _("Saved."), has_new_list="decklist" in changes)
            return visit.go("player", uid)
    player = find_player(visit.tournament, uid)  # Validating the form wrote into its own copy.
    in_play = [round_holding(player, latest) for latest in visit.rounds[-1:]]
    context = {
        "player": player,
        "form": form,
        "standing": standing_of(player, computed.standings(visit.tournament).value),
        "career": career(visit.tournament, player),
        "now": next(iter(appearances(visit.tournament, player, in_play)), None),
    }
    return visit.render("registration/player.html", context, status_for(form))


@action(Right.JUDGE)
@naming_new_winner
def set_status(visit: Visit, uid: str) -> None:
    # The roster's buttons share one form, so each says in its URL which status it showed.
    posted = cleaned(StatusForm(visit.request.GET.dict() | visit.request.POST.dict()))
    players.set_status(visit.account, visit.tournament, uid, **posted)
    player = find_player(visit.tournament, uid)
    visit.say(f"{player}: {player.get_status_display()}")


@action(Right.RUN)
def remove(visit: Visit, uid: str) -> HttpResponse:
    players.remove_player(visit.account, visit.tournament, uid)
    return visit.go("players")


@action(Right.RUN)
def reserve(visit: Visit) -> None:
    uids, posted = visit.request.POST.getlist("player"), cleaned(ReservationForm(visit.request.POST))
    struck = reservations.reserve(visit.account, visit.tournament, uids, **posted)
    visit.say(_("Saved for the next round."))
    warn_of_struck(visit, struck)


@action(Right.JUDGE)
def issue_link(visit: Visit, uid: str) -> HttpResponse:
    token = joining.issue_link(visit.account, visit.tournament, uid)
    context = {
        "player": find_participant(visit.tournament, uid),
        "path": reverse("public:personal-link", args=[visit.tournament.slug, token]),
        "code": reentry_code(token),
    }
    response = visit.render("registration/personal_link.html", context)
    add_never_cache_headers(response)
    return response


@page(Right.JUDGE)
def join_code(visit: Visit) -> HttpResponse:
    return visit.render("registration/join_code.html")


@action(Right.RUN)
def set_joining(visit: Visit) -> None:
    joining.set_joining(visit.account, visit.tournament, "open" in visit.request.POST)


@action(Right.RUN)
def change_join_code(visit: Visit) -> None:
    joining.change_join_code(visit.account, visit.tournament)
    visit.say(_("The old code no longer works. Players who have joined are not affected."))
