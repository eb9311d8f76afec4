"""Teams' members, for other features' pages. In an event with no teams these give nothing, with no query."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html

from tournaments.core.text import translated
from tournaments.models import Player, TeamMember, Tournament
from tournaments.teams.queries import lineups
from tournaments.web.visits import Visit

register = template.Library()


@register.simple_tag(takes_context=True)
def members(context: template.Context, team: Player | str) -> str:
    """Render a line of names under a team's own, unless that is made of them. `team` can be a UID."""
    line = lineups.byline(context["visit"].tournament, team if isinstance(team, str) else team.uid)
    return line and format_html('<span class="members">{}</span>', line)


@register.filter
def members_of(team: Player, visit: Visit) -> Sequence[TeamMember]:
    """Return a team's members, without their decks."""
    return lineups.lineups(visit.tournament).get(team.uid, ())


@register.filter
def members_with_decks(team: Player, visit: Visit) -> Sequence[TeamMember]:
    return list(team.members.all()) if visit.tournament.has_teams else ()


@register.filter
def seat_name(seat: int, tournament: Tournament) -> str:
    return translated(lineups.seat_name(tournament, seat))
