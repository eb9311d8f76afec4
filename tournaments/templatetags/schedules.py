from typing import Any

from django import template

from tournaments.models import Player, Tournament
from tournaments.schedules.queries import latest_schedule, scheduled_phases

register = template.Library()
register.filter("scheduled_phases", scheduled_phases)
register.simple_tag(latest_schedule)


@register.simple_tag
def own_schedule(tournament: Tournament, player: Player) -> dict[str, Any] | None:
    """Return what a player's phone shows of the latest schedule, or None if they have no place in it."""
    schedule = latest_schedule(tournament) if player.is_active else None
    if schedule is None or player.uid not in schedule.group_of:
        return None
    now = (r for r in schedule.group_of[player.uid].rounds if r.number == schedule.published)
    byes = (m.players for round_ in now for m in round_.matches if not m.is_played)
    spared = next((players[1:] for players in byes if players[0] == player.uid), ())
    return {
        "coming": schedule.coming_for(player.uid),
        "is_current": schedule.phase.first_round <= schedule.published <= schedule.phase.last_round,
        "bye_against": schedule.names[spared[0]] if spared else "",
    }
