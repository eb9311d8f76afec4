"""What the switch on a player's page calls, and the page that the home screen's icon opens."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.credentials import digest
from tournaments.core.text import translated
from tournaments.models import Credential
from tournaments.push import commands, vapid
from tournaments.registration.forms.players import CodeForm
from tournaments.web.phone_cookie import all_tokens
from tournaments.web.visits import Visit, page

EVENTS_LISTED = 5


def _refusal(text: str, status: int) -> HttpResponse:
    return JsonResponse({"refusal": text}, status=status)


def _not_connected() -> HttpResponse:
    return _refusal(translated(gettext_noop("This phone is no longer connected to a player.")), 403)


@require_safe
@page()
def state(visit: Visit) -> HttpResponse:
    """Give the key to subscribe with, and say whether the browser with this endpoint's digest is on."""
    if visit.credential is None:
        return _not_connected()
    languages = dict(visit.credential.push_subscriptions.values_list("digest", "language"))
    language = languages.get(visit.request.GET.get("digest", ""))
    return JsonResponse(
        {"key": vapid.public_key(), "on": bool(language), "current": language == get_language()}
    )


@require_POST
@page()
def switch(visit: Visit) -> HttpResponse:
    """Turn notifications on for the posted subscription or, with `off`, off."""
    if visit.credential is None:
        return _not_connected()
    endpoint, p256dh, auth = (visit.request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        if "off" in visit.request.POST:
            commands.unsubscribe(visit.credential, visit.tournament, endpoint)
        else:
            commands.subscribe(visit.credential, visit.tournament, endpoint, p256dh, auth)
    except RuleError as error:
        return _refusal(translated(error.message), 400)
    return JsonResponse({})


@never_cache
def home_screen(request: HttpRequest) -> HttpResponse:
    """List the events that this phone plays in, above the box for a code."""
    held = Credential.objects.filter(
        digest__in=[digest(token) for token in all_tokens(request)],
        player__isnull=False,
        tournament__deleted_at=None,
    )
    latest = held.select_related("tournament").order_by("tournament__finished", "-pk")[:EVENTS_LISTED]
    events = [credential.tournament for credential in latest]
    return render(request, "push/home_screen.html", {"form": CodeForm(), "events": events})
