from dataclasses import replace

from django import template
from django.template.loader import render_to_string

from tournaments.models import Pod, Round
from tournaments.rounds.queries.clocks import Reading, read_clock

register = template.Library()


@register.simple_tag(takes_context=True)
def clock(context: template.Context, round_: Round, pod: Pod | None = None, on_the_wall: bool = False) -> str:
    """Render the round's clock, or with `pod` that table's own. A table with a result has none."""
    if pod and pod.source:
        return ""
    extra = pod.extra_minutes if pod else 0
    return timer_clock(context, read_clock(context["tournament"].config, round_, extra), on_the_wall, extra)


@register.simple_tag(takes_context=True)
def timer_clock(
    context: template.Context, reading: Reading, on_the_wall: bool = False, extra: int = 0
) -> str:
    """Render a clock that has been read, be it a round's or a timer."""
    stops = context["tournament"].config.option("hide_overtime") and (
        on_the_wall or not context["visit"].is_staff
    )
    if stops:
        reading = replace(reading, seconds_left=max(0, reading.seconds_left))
    return render_to_string("rounds/clock.html", {"reading": reading, "extra_minutes": extra, "stops": stops})
