"""Judge calls and penalties, for other features' pages."""

from typing import Any

from django import template

from tournaments.judging.queries import desk
from tournaments.models import Participant, Penalty
from tournaments.rounds.queries.progress import next_match_has_several_games
from tournaments.web.visits import Visit

register = template.Library()


@register.inclusion_tag("judging/calls.html", takes_context=True)
def open_calls(context: template.Context) -> dict[str, Any]:
    visit = context["visit"]
    calls = list(desk.open_calls(visit.rounds[-1])) if visit.rounds and not visit.tournament.finished else []
    names = desk.staff_names(visit.tournament) if calls else {}
    return {
        "visit": visit,
        "round": visit.rounds[-1] if calls else None,
        "calls": calls,
        "staff_names": names,
    }


@register.simple_tag
def penalties_of(player: Participant) -> list[Penalty]:
    return list(desk.penalties_of(player))


@register.filter
def given_to(penalties: list[Penalty], member: Participant) -> list[Penalty]:
    return [penalty for penalty in penalties if penalty.member_uid == member.uid]


@register.filter
def may_take_back(visit: Visit, penalty: Penalty) -> bool:
    latest = visit.rounds[-1] if visit.rounds else None
    return visit.may_run or not (visit.tournament.finished or penalty.is_before(latest))


@register.filter
def latest_round_number(visit: Visit) -> int:
    return visit.rounds[-1].number if visit.rounds else 0


@register.filter
def plays_several_games_next(visit: Visit) -> bool:
    return next_match_has_several_games(visit.tournament)
