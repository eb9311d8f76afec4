"""Open play, for other features' pages."""

from django import template
from django.utils.translation import gettext

from rulebook.phases import open_phase_at
from tournaments.models import Player, Tournament
from tournaments.open_play.queries import board, cap, pods
from tournaments.web.visits import Visit

register = template.Library()
register.filter("may_be_declined", pods.may_decline)


@register.simple_tag
def own_place(visit: Visit, player: Player) -> board.OwnPlace | None:
    return visit.queue.place_of(player) if visit.queue and player.is_active else None


@register.simple_tag
def is_past_cap(tournament: Tournament, player: Player, round_number: int) -> bool:
    return player.uid in cap.games_past_cap(tournament).get(round_number, ())


@register.simple_tag
def free_players(visit: Visit) -> list[Player]:
    """Return those who could join a pod: first the waiting, in their order."""
    if visit.queue is None:
        return []
    return [line.player for line in visit.queue.lines] + board.idle_players(visit.tournament, visit.queue)


@register.filter
def is_open_play(number: int | None, tournament: Tournament) -> bool:
    phase = open_phase_at(tournament.config, number) if number and tournament.has_open_play else None
    return phase is not None and (number or 0) <= phase.last_round


@register.filter
def round_name(number: int, tournament: Tournament) -> str:
    """Name a round by its number, unless it only stores pods of open play."""
    if is_open_play(number, tournament):
        return gettext("Open play")
    return gettext("Round %(number)s") % {"number": number}
