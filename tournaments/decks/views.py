"""The page of one's own deck, and staff's page of everyone's lists."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.access import Right
from tournaments.core.lookups import find_participant
from tournaments.decks import commands
from tournaments.decks.commanders import try_deck
from tournaments.decks.queries import review_of, reviewed_entries
from tournaments.decks.reviews import Review, Verdict, uses_catalog
from tournaments.models import Participant, TeamMember
from tournaments.registration.commands.decklists import submit_deck
from tournaments.registration.forms.own_deck import OwnDeckForm
from tournaments.registration.queries.decklists import is_only_chance, may_submit
from tournaments.teams.commands.decks import submit_member_deck
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, action

_PLAYERS_PER_PAGE = 100


def own_deck_page(visit: Visit, you: Participant) -> HttpResponse:
    """Respond for the page of one's own deck: show it, check what is typed, or save that."""
    tournament = visit.tournament
    form = OwnDeckForm(visit.request.POST or None, tournament, you)
    context: dict[str, Any] = {
        "player": you.entry,
        "you": you,
        "form": form,
        "may_submit": may_submit(tournament, you),
        "is_only_chance": is_only_chance(tournament, you),
    }
    if form.is_valid() and "check" in visit.request.POST:
        context["trial"] = try_deck(tournament, you, form.deck["decklist"], form.deck.get("commander", ""))
    elif form.is_valid():
        with refusals_on(form):
            if isinstance(you, TeamMember):
                submit_member_deck(you, tournament, **form.deck)
            else:
                submit_deck(you, tournament, **form.deck)
            is_flagged = say_saved(visit, you.uid, _("Your deck is saved."))
            return visit.go("deck" if is_flagged else "me")
    return visit.render("registration/own_deck.html", context, status_for(form))


def say_saved(visit: Visit, uid: str, saved: str, *, has_new_list: bool = True) -> bool:
    """Say that a deck is saved, with a warning if its list is flagged. Return whether it is."""
    review = (
        review_of(visit.tournament, find_participant(visit.tournament, uid)) if has_new_list else Review()
    )
    if review.verdict is not Verdict.FLAGGED:
        visit.say(saved)
        return False
    count = len(review.problems)
    warning = ngettext("The list has %(count)s problem.", "The list has %(count)s problems.", count)
    messages.warning(visit.request, f"{saved} {warning % {'count': count}}")
    return True


def decklists_page(visit: Visit) -> HttpResponse:
    tournament, asked = visit.tournament, visit.request.GET.get("show")
    everyone = reviewed_entries(tournament)
    counts = Counter(verdict for entry in everyone for verdict in entry.verdicts)
    wanted = Verdict(asked) if asked in Verdict.values else None
    found = reviewed_entries(tournament, visit.search) if visit.search else everyone
    lists = {entry.player: entry.lists for entry in found if wanted is None or wanted in entry.verdicts}
    shown = visit.page_of(list(lists), _PLAYERS_PER_PAGE)
    rows = tournament.players.defer("decklist").in_bulk([player.pk for player in shown])
    always = (Verdict.FLAGGED, Verdict.MISSING, wanted)
    context = {
        "page": shown,
        "entries": [(rows[player.pk], lists[player]) for player in shown if player.pk in rows],
        "wanted": wanted,
        "filters": [
            (verdict, counts[verdict]) for verdict in Verdict if counts[verdict] or verdict in always
        ],
        "expected_count": len(everyone),
        "uses_catalog": uses_catalog(tournament.deck_format),
    }
    return visit.render("registration/decklists.html", context)


@action(Right.JUDGE)
def accept_list(visit: Visit, uid: str) -> None:
    commands.accept_list(visit.account, visit.tournament, uid, visit.request.POST.get("seen", ""))
    name = find_participant(visit.tournament, uid)
    visit.say(_("Accepted the list of %(name)s as fine.") % {"name": name})


@action(Right.JUDGE)
def flag_list_again(visit: Visit, uid: str) -> None:
    commands.flag_list_again(visit.account, visit.tournament, uid)
