"""Disabling the controls that a frozen or archived event would refuse, on every page at once."""

import re

from django.urls import resolve

from tournaments.models import Tournament

# By the names of their routes. Outside an event's own URLs, all but joining works, such as signing out.
_WORK_WHEN_FROZEN = frozenset(
    {
        "set-frozen",
        "delete",
        "anonymise",
        "remove-webhook",
        "leave-phone",
        "event-season",
        "save-preset",
        "replace-preset",
    }
)
_WORK_WHEN_ARCHIVED = _WORK_WHEN_FROZEN | {"restore", "withdraw"}

# No user's text can match these, since its brackets and quotes are escaped.
_POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post"[^>]*>.*?</form>', re.DOTALL)
_BUTTON_OF_A_FORM = re.compile(r'<button\b(?=[^>]*\sform=")(?=[^>]*\sformaction=")[^>]*>')  # Outside it.
_CONTROL = re.compile(r'<(button|input|select|textarea)\b(?![^>]*\s(?:type="hidden"|disabled[\s>]))([^>]*)>')
_ACTION = re.compile(r'\s(?:form)?action="([^"?#]*)')


def without_refused_controls(page: str, tournament: Tournament, path: str) -> str:
    """Return the HTML of the page at `path`, with each control disabled whose form the event would refuse."""
    working = _WORK_WHEN_FROZEN if tournament.frozen else _WORK_WHEN_ARCHIVED

    def disable_in(form: re.Match[str]) -> str:
        action = _action_of(form[0].partition(">")[0], path)

        def disable(control: re.Match[str]) -> str:
            works = _works(_action_of(control[0], action), working)
            return control[0] if works else f"<{control[1]} disabled{control[2]}>"

        return _CONTROL.sub(disable, form[0])

    return _BUTTON_OF_A_FORM.sub(disable_in, _POST_FORM.sub(disable_in, page))


def _action_of(tag: str, default: str) -> str:
    found = _ACTION.search(tag)
    return (found and found[1]) or default


def _works(path: str, working: frozenset[str]) -> bool:
    route = resolve(path)
    return route.url_name in working if route.namespace else route.url_name != "join"
