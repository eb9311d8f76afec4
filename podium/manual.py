"""The manual, served by the app for venues with no internet."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

# In the order that an organizer needs them. Pages for developers follow, by name.
_FIRST = (
    "events",
    "games",
    "registration",
    "decklists",
    "money",
    "deck-exports",
    "deck-formats",
    "cards",
    "stores",
    "seasons",
    "judging",
    "live",
    "announcements",
    "push",
    "drafts",
    "round-robin",
    "open-play",
    "teams",
    "divisions",
    "phases",
    "scores",
    "netrunner",
    "catan",
    "repair",
    "recovery",
    "standings",
    "tiebreakers",
    "pairing",
    "regulars",
    "season-scoring",
    "achievements",
    "metagame",
)


class Page(NamedTuple):
    title: str
    html: SafeString


def _heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """With the anchor that GitHub gives it, so that one link works in both places."""
    anchor = re.sub(r"[^\w\- ]", "", tokens[index + 1].content.lower()).replace(" ", "-")
    return f'<{tokens[index].tag} id="{anchor}">'


@cache
def pages() -> dict[str, Page]:
    markdown = MarkdownIt("js-default")
    markdown.add_render_rule("heading_open", _heading)
    texts = {path.stem: path.read_text(encoding="utf-8") for path in settings.PODIUM_MANUAL_DIR.glob("*.md")}
    found = {}
    for name in dict.fromkeys((*_FIRST, *sorted(texts))):
        # What scrolls sideways has to be reachable from the keyboard.
        html = re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', markdown.render(texts[name]))
        found[name] = Page(texts[name].partition("\n")[0].removeprefix("# "), SafeString(html))
    return found


def manual(request: HttpRequest, topic: str = _FIRST[0]) -> HttpResponse:
    if topic not in pages():
        raise Http404
    return render(request, "manual.html", {"pages": pages(), "page": pages()[topic]})
