from dataclasses import replace

from django import template
from django.template.loader import render_to_string

from tournaments.models import Pod, Round
from tournaments.rounds.queries.clocks import read_clock

register = template.Library()


@register.simple_tag(takes_context=True)
def clock(context: template.Context, round_: Round, pod: Pod | None = None, on_the_wall: bool = False) -> str:
    """Render the round's clock, or with `pod` that table's own. A table with a result has none."""
    if pod and pod.source:
        return ""
    config, extra = context["tournament"].config, pod.extra_minutes if pod else 0
    reading = read_clock(config, round_, extra)
    stops = config.option("hide_overtime") and (on_the_wall or not context["visit"].is_staff)
    if stops:
        reading = replace(reading, seconds_left=max(0, reading.seconds_left))
    return render_to_string("rounds/clock.html", {"reading": reading, "extra_minutes": extra, "stops": stops})
