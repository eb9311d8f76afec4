"""A regular's side: their code, the link that staff issued, and making a phone forget them."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rulebook.messages import RuleError
from tournaments.core.credentials import new_token, regular_code
from tournaments.core.text import translated
from tournaments.models import Store
from tournaments.playing.views import acting_player
from tournaments.registration.forms.players import CodeForm
from tournaments.regulars.commands import arriving, codes, confirming
from tournaments.regulars.queries import phones
from tournaments.web import person_cookie, phone_cookie
from tournaments.web.visits import Visit, action, page, referrer_of


def held_by(request: HttpRequest, store: Store) -> str:
    return person_cookie.token_from(request, store.pk)


def recognised(request: HttpRequest, found: codes.Recognition, next_url: str = "") -> HttpResponse:
    """Give the phone its token, and say what became of tonight's entry."""
    messages.success(request, _("This phone now remembers you as %(name)s.") % {"name": found.person})
    if entry := found.merged:
        text = _("The entry as %(name)s in %(event)s now counts as yours. If it is not, tell staff.")
        messages.info(request, text % {"name": entry, "event": entry.tournament})
    elif entry := found.duplicate:
        text = _(
            "This phone also joined %(event)s as %(name)s. If both are you, ask staff to merge the entries."
        )
        messages.warning(request, text % {"name": entry, "event": entry.tournament})
    response = HttpResponseRedirect(next_url or reverse("own-code", args=[found.store.pk]))
    return person_cookie.remember(response, found.store.pk, found.token)


@never_cache
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Ask before connecting, since a chat or a mail program opens links by itself."""
    try:
        if request.method == "POST":
            return recognised(request, codes.use_link(token, partial(held_by, request)))
        person = phones.linked_credential(token).person.main
    except RuleError as error:
        messages.error(request, translated(error.message))
        return redirect("code")
    return render(request, "regulars/by_link.html", {"person": person, "store": person.store})


@never_cache
def own_code(request: HttpRequest, own_store_id: int) -> HttpResponse:
    token = person_cookie.token_from(request, own_store_id)
    if (held := phones.credential_in(own_store_id, token)) is None:
        return redirect("code")
    context = {
        "store": held.person.store,
        "person": held.person.main,
        "code": regular_code(token),
        "entries": phones.open_entries(held.person)[:5],
    }
    return render(request, "regulars/own_code.html", context)


@require_POST
def forget(request: HttpRequest, own_store_id: int) -> HttpResponse:
    codes.forget_phone(person_cookie.token_from(request, own_store_id))
    messages.success(request, _("This phone no longer remembers you. Your regular's code still works."))
    return person_cookie.forget(redirect(referrer_of(request) or "code"), own_store_id)


@page()
def own_code_in_event(visit: Visit) -> HttpResponse:
    """Show the code on a page of its own, which spares the page that a whole room loads at once."""
    request, tournament, player = visit.request, visit.tournament, visit.member or visit.player
    if player is None or tournament.simulated:
        return visit.go("me")
    token, held = held_by(request, tournament.store), person_cookie.credential_of(request, tournament)
    is_own = held is not None and phones.is_entry_of(player, held.person)
    context = {
        "person": held and held.person.main,
        "code": regular_code(token) if is_own else "",
        "may_ask": held is None or (not is_own and phones.has_name(held.person, player.name)),
        "waiting": phones.unconfirmed_phone(tournament, phone_cookie.token_from(request, tournament) or ""),
        "code_form": CodeForm() if phones.may_have_regulars(tournament) else None,
    }
    return visit.render("regulars/own_code_in_event.html", context)


@action()
def ask_to_be_remembered(visit: Visit) -> HttpResponse:
    acting_player(visit)
    request, tournament = visit.request, visit.tournament
    token = person_cookie.token_to_offer(request, tournament.store_id)
    confirming.ask_to_be_remembered(tournament, phone_cookie.token_from(request, tournament) or "", token)
    return person_cookie.remember(visit.go("own-code"), tournament.store_id, token)


@action()
def connect(visit: Visit) -> HttpResponse:
    """Connect a regular's phone to the entry that they have, which takes no join code."""
    if visit.player:
        return visit.go("me")
    tournament, token = visit.tournament, new_token()
    regular_token = person_cookie.token_from(visit.request, tournament.store_id)
    arriving.join_as_regular(tournament, token, regular_token, enter=False)
    response = phone_cookie.remember(visit.go("me"), tournament, token)
    return person_cookie.remember(response, tournament.store_id, regular_token)
