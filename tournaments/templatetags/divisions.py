"""Divisions, for other features' pages."""

from django import template

from rulebook.messages import Message
from tournaments.divisions.queries import changes, plans, tables
from tournaments.models import Player, Round, Tournament
from tournaments.web.visits import Visit

register = template.Library()
register.filter("turnout", plans.turnout_of)


@register.filter
def division_in(player: Player, tournament: Tournament) -> str:
    """Return the division that the player counts in, or nothing while the event is not divided."""
    return tournament.config.division_of(player.division) if plans.plan_in(tournament) else ""


@register.simple_tag
def what_a_move_does(visit: Visit, player: Player) -> Message:
    return changes.what_a_move_does(visit.tournament, player, visit.rounds[-1] if visit.rounds else None)


@register.simple_tag
def has_played_all_rounds(tournament: Tournament, player: Player, round_: Round | None) -> bool:
    return isinstance(round_, Round) and tables.has_played_all_rounds(tournament, player, round_)
