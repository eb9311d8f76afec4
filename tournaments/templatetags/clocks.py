import time
from dataclasses import replace

from django import template
from django.template.loader import render_to_string

from tournaments.models import Pod, Round
from tournaments.queries.clocks import read_clock

register = template.Library()


@register.simple_tag(takes_context=True)
def clock(context: template.Context, round_: Round, pod: Pod | None = None, on_the_wall: bool = False) -> str:
    """The round's clock, or with `pod` that table's own. A table with a result has none."""
    if pod and pod.source:
        return ""
    config, extra = context["tournament"].config, pod.extra_minutes if pod else 0
    reading, read_at = read_clock(config, round_, extra), time.time()
    stops = config.option("hide_overtime") and (on_the_wall or not context["visit"].is_staff)

    def draw() -> str:
        left = reading.seconds_left - (time.time() - read_at) * reading.running
        now = replace(reading, seconds_left=max(0, left) if stops else left)
        return render_to_string("parts/clock.html", {"reading": now, "extra_minutes": extra, "stops": stops})

    return str(context["gaps"].add(draw) if reading.running and "gaps" in context else draw())
