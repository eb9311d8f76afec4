"""Achievements and claims, for other features' pages. An event in no season costs them no query."""

from decimal import Decimal

from django import template

from scoring.seasons import shown
from tournaments.achievements import queries
from tournaments.web.visits import Visit

register = template.Library()
register.simple_tag(queries.waiting_claims)


@register.filter
def may_rule_on_claims(visit: Visit) -> bool:
    return visit.may_run or not visit.tournament.finished


@register.filter
def signed_points(points: Decimal) -> str:
    return "+" * (points > 0) + "\N{MINUS SIGN}" * (points < 0) + shown(abs(points))
