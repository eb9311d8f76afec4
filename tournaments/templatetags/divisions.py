"""Divisions, for other features' pages."""

from collections.abc import Iterable

from django import template

from rulebook.messages import Message
from tournaments.divisions.queries import changes, plans, regulars, tables
from tournaments.models import FinalResults, Person, Player, Round, Tournament
from tournaments.web.visits import Visit

register = template.Library()
register.filter("turnout", plans.turnout_of)


@register.filter
def is_divided(tournament: Tournament) -> bool:
    return bool(plans.plan_in(tournament))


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


@register.simple_tag
def divisions_played(person: Person, scores: Iterable[tuple[FinalResults | None, object]]) -> dict[int, str]:
    return regulars.divisions_played(person, (results for results, _ in scores if results))
