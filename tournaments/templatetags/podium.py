from collections.abc import Mapping
from typing import Any

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tournaments.core import text
from tournaments.web.addresses import absolute_url

register = template.Library()
register.filter("translated", text.translated)
register.filter("listed", text.listed)


@register.simple_tag(takes_context=True)
def event_url(context: template.Context, name: str, *args: Any) -> str:
    """Return the URL of one of this event's or store's pages, on the visitor's side: staff or public."""
    return str(context["visit"].url(name, *args))


@register.simple_tag(takes_context=True)
def for_phones(context: template.RequestContext, path: str) -> str:
    return absolute_url(context.request, path)


@register.simple_tag
def qr_code(address: str, title: str) -> SafeString:
    # Choosing the best mask is most of the work, and a sheet of cards has hundreds of codes.
    code = segno.make(address, error="m", micro=False, mask=2)
    svg = code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', title, mark_safe(svg))


@register.filter
def in_halves(code: str) -> str:
    middle = (len(code) + 1) // 2
    return f"{code[:middle]} {code[middle:]}"


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, name: str, label: str) -> SafeString:
    """Render a link to one of the event's pages, marked while the visitor is on it or below it."""
    url, here = event_url(context, name), context.request.path
    is_front = name in ("console", "pairings", "front")  # Every page is below the front one.
    current = here == url or (here.startswith(url) and not is_front)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if current else "false", label)


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key, "") if mapping else ""
