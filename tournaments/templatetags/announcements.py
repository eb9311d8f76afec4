import json

from django import template

from tournaments.announcements.queries import Banner, current_announcement
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def banner_of(tournament: Tournament) -> Banner:
    return Banner.of(tournament, current_announcement(tournament))


@register.filter
def as_pushed(banner: Banner) -> str:
    """Return the banner as the stream would send it."""
    return json.dumps(banner.to_json())
