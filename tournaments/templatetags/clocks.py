from typing import Any

from django import template

from tournaments.models import Pod, Round
from tournaments.queries.clocks import read_clock

register = template.Library()


@register.inclusion_tag("parts/clock.html", takes_context=True)
def clock(context: template.Context, round_: Round, pod: Pod | None = None) -> dict[str, Any]:
    """The round's clock, or with `pod` that table's own. A table with a result has none."""
    if pod and pod.source:
        return {}
    extra = pod.extra_minutes if pod else 0
    return {"reading": read_clock(context["tournament"].config, round_, extra), "extra_minutes": extra}
