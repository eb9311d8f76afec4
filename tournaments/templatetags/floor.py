"""The judges' parts of pages that are about something else."""

from typing import Any

from django import template

from tournaments.models import Penalty, Player
from tournaments.queries import floor
from tournaments.views.visits import Visit

register = template.Library()


@register.inclusion_tag("staff/calls.html", takes_context=True)
def open_calls(context: template.Context) -> dict[str, Any]:
    visit = context["visit"]
    calls = list(floor.open_calls(visit.rounds[-1])) if visit.rounds and not visit.tournament.finished else []
    names = floor.staff_names(visit.tournament) if calls else {}
    return {
        "visit": visit,
        "round": visit.rounds[-1] if calls else None,
        "calls": calls,
        "staff_names": names,
    }


@register.simple_tag
def penalties_of(player: Player) -> list[Penalty]:
    return list(player.penalties.order_by("pk"))


@register.filter
def may_take_back(visit: Visit, penalty: Penalty) -> bool:
    latest = visit.rounds[-1].number if visit.rounds else None
    return visit.may_run or (not visit.tournament.finished and penalty.round_number == latest)
