"""Teams' members, for other features' pages. In an event with no teams these give nothing, with no query."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django import template
from django.utils.html import format_html

from tournaments.core.text import translated
from tournaments.models import Player, TeamMember, Tournament
from tournaments.teams.queries import forming, lineups
from tournaments.web.visits import Visit

register = template.Library()


@register.simple_tag(takes_context=True)
def members(context: template.Context, team: Player | str) -> str:
    """Render a line of names under a team's own, unless that is made of them. `team` can be a UID."""
    line = lineups.byline(context["visit"].tournament, team if isinstance(team, str) else team.uid)
    return line and format_html('<span class="members">{}</span>', line)


@register.filter
def byline(team: Player, visit: Visit) -> str:
    return lineups.byline(visit.tournament, team.uid)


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


@register.simple_tag
def team_state(visit: Visit, team: Player) -> dict[str, Any]:
    """Return a team's seats, and its code while there is anyone left to use that."""
    tournament, by_seat = visit.tournament, {member.seat: member for member in members_of(team, visit)}
    connected = set(team.credentials.values_list("member_uid", flat=True))
    phoneless = {member.uid for member in by_seat.values()} - connected
    has_room = len(by_seat) < tournament.team_size
    is_coming = (team.is_active or team.is_waiting) and not (tournament.finished or tournament.is_read_only)
    is_awaited = phoneless or (has_room and tournament.joining_open)
    return {
        "seats": [
            (seat, by_seat.get(seat)) for seat in sorted({*by_seat, *range(1, tournament.team_size + 1)})
        ],
        "phoneless": phoneless,
        "has_room": has_room,
        "is_alone": len(by_seat) == 1 and not byline(team, visit),
        "has_played": bool(visit.rounds) and forming.has_played(team),
        "code": forming.code_of(team) if is_coming and is_awaited else "",
    }


@register.simple_tag
def without_team(visit: Visit, besides: Player) -> list[TeamMember]:
    alone = (team for team in forming.half_formed(visit.tournament) if forming.is_alone(team))
    return sorted((team.members.all()[0] for team in alone if team != besides), key=attrgetter("search_name"))


@register.simple_tag
def half_formed(visit: Visit) -> dict[str, Any]:
    """Return the entries that have a place and would be paired with members missing."""
    placed = [
        team for team in forming.half_formed(visit.tournament) if team.status != Player.Status.WAITLISTED
    ]
    alone = [team for team in placed if forming.is_alone(team)]
    return {
        "teams": [team for team in placed if team not in alone],
        "alone": alone,
        "can_form": sum(team.is_active for team in alone) >= visit.tournament.team_size,
    }


@register.filter
def shows_a_deck(team: Player, visit: Visit) -> bool:
    """Return whether the visitor may see the list or archetype of one of a team's members."""
    viewer = visit.viewer
    return visit.tournament.has_teams and (
        (viewer.sees_decklist(team) and team.members.exclude(decklist="").exists())
        or (viewer.sees_deck(team) and team.members.exclude(archetype="").exists())
    )
