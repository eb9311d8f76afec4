import math
from dataclasses import dataclass
from random import Random

from django import template
from django.utils.translation import gettext

from rulebook.phases import Phase
from rulebook.rulesets import ruleset_for
from tournaments.groups.queries.charts import Chart, Group, Sitter, chart_ahead, chart_of, grouped_phases
from tournaments.groups.queries.timers import current_timer
from tournaments.models import Player, Tournament

register = template.Library()
register.simple_tag(chart_ahead, name="chart_ahead")
register.simple_tag(chart_of, name="latest_chart")
register.simple_tag(current_timer)

_RING_RADIUS = 76
_MOST_IN_A_RING = 14  # More would overlap.


@register.filter
def groups_label(tournament: Tournament) -> str:
    """Return what the event calls its groups, or nothing if it has none but those that a schedule shows."""
    labels = {p.format.groups_label for p in grouped_phases(tournament) if not p.format.keeps_schedule}
    return gettext("Groups") if len(labels) > 1 else "".join(map(gettext, labels))


@register.simple_tag
def group_sizes(tournament: Tournament, phase: Phase, players: int) -> list[int]:
    """Return the sizes of the groups that so many players, or teams, would make."""
    uids, team_size = list(map(str, range(players))), ruleset_for(tournament.config).team_size
    return list(map(len, phase.format.draw_groups(phase.params, uids, True, Random(0), team_size)))


@dataclass(frozen=True)
class OwnSeat:
    chart: Chart
    group: Group
    sitter: Sitter

    @property
    def passes(self) -> list[tuple[bool, Sitter]]:
        """For each pack, whether it goes left, and to whom."""
        takers = ((left, self.group.beside(self.sitter, left=left)) for left in self.chart.passes_left)
        return [(left, taker) for left, taker in takers if taker]

    @property
    def ring(self) -> list[tuple[Sitter, int, int]]:
        """Each player with their place in a picture of the table, seen from above with this seat nearest."""
        playing = self.group.playing
        if not self.passes or len(playing) > _MOST_IN_A_RING:
            return []
        own = playing.index(self.sitter)
        angles = (math.tau * (index - own) / len(playing) for index in range(len(playing)))
        return [
            (sitter, round(-_RING_RADIUS * math.sin(angle)), round(_RING_RADIUS * math.cos(angle)))
            for sitter, angle in zip(playing, angles, strict=True)
        ]


@register.simple_tag
def own_seat(chart: Chart | None, player: Player) -> OwnSeat | None:
    sitter = chart.sitters.get(player.uid) if chart else None
    return OwnSeat(chart, chart.groups[sitter.group - 1], sitter) if chart and sitter else None
