"""Rulings in a finished event, which ask first if they would change its winner."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.contrib import messages
from django.http import HttpResponse

from rulebook.messages import RuleError
from tournaments.core.text import translated
from tournaments.standings.commands.winner import WinnerChangesError, guarding_winner
from tournaments.web.visits import Visit

P = ParamSpec("P")
Response = TypeVar("Response", bound=HttpResponse | None)

_OWN_FIELDS = ("csrfmiddlewaretoken", "winner")


def naming_new_winner(
    view: Callable[Concatenate[Visit, P], Response],
) -> Callable[Concatenate[Visit, P], Response | HttpResponse]:
    """Decorate a view to ask before it changes the winner. The question's page posts the same form again."""

    @wraps(view)
    def wrapper(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> Response | HttpResponse:
        posted = visit.request.POST
        is_confirmed = "winner" in posted
        if not (is_confirmed or (posted and visit.tournament.finished)):
            return view(visit, *args, **kwargs)
        try:
            with guarding_winner(visit.tournament, posted.get("winner")):
                response = view(visit, *args, **kwargs)
        except WinnerChangesError as error:
            list(messages.get_messages(visit.request))  # Discards those of the ruling that was rolled back.
            fields = [(name, values) for name, values in posted.lists() if name not in _OWN_FIELDS]
            context = {"question": translated(error.message), "fields": fields, "winner": error.accept}
            return visit.render("standings/new_winner.html", context | {"messages": ()}, status=409)
        except RuleError as error:
            if not is_confirmed:
                raise
            messages.error(visit.request, translated(error.message))
        else:
            if response or not is_confirmed:
                return response
        return visit.go("console")  # The question has no URL to go back to.

    return wrapper
