from decimal import Decimal
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.seasons import shown
from tournaments.models import Tournament
from tournaments.seasons.queries.events import public_url_of
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.seasons.views.visits import SeasonVisit
from tournaments.stores.queries.days import day_of

register = template.Library()
register.filter("points", shown)
register.filter("day", day_of)


@register.filter
def signed(points: Decimal) -> str:
    return f"+{shown(points)}" if points > 0 else shown(points)


@register.simple_tag(takes_context=True)
def season_url(context: template.Context, name: str, *args: Any) -> str:
    """Return the URL of one of this season's pages, on the visitor's side: members' or public."""
    visit: SeasonVisit = context["visit"]
    return visit.season_url(name, *args)


@register.simple_tag(takes_context=True)
def season_pill(context: template.RequestContext, name: str, label: str) -> SafeString:
    """Render a link to one of the season's pages, marked while the visitor is on it or below it."""
    url, here = season_url(context, name), context.request.path
    if here == url or (here.startswith(url) and name != "season"):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def event_link(context: template.Context, tournament: Tournament) -> SafeString:
    """Render the name of one of the season's events, as a link where the visitor may have one."""
    visit: SeasonVisit = context["visit"]
    if visit.is_staff:
        url = reverse("staff:console", args=[tournament.pk])
    elif not (url := public_url_of(visit.season, tournament)):
        return format_html("{}", tournament.name)
    return format_html('<a href="{}">{}</a>', url, tournament.name)


@register.filter
def can_join_a_season(tournament: Tournament) -> bool:
    return not tournament.simulated and seasons_of(tournament.store).exists()
