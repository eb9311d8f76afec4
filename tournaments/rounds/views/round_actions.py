"""Buttons that are about one round. Their forms include `rounds/round_shown.html`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase

from tournaments.core.access import Right
from tournaments.rounds.commands.stale_rounds import unless_replaced
from tournaments.web.visits import View, Visit, action

Button = Callable[..., HttpResponseBase | None]


def round_shown(visit: Visit) -> str | None:
    return visit.request.POST.get("round_shown")


def round_action(right: Right) -> Callable[[Button], View]:
    """Decorate a view as an `action` that is refused if the page's round or draft has been replaced."""

    def decorate(view: Button) -> View:
        @wraps(view)
        def wrapper(visit: Visit, /, **kwargs: Any) -> HttpResponseBase | None:
            with unless_replaced(visit.account, visit.tournament, round_shown(visit)):
                return view(visit, **kwargs)

        return action(right)(wrapper)

    return decorate
