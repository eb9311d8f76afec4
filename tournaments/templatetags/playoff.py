from django import template

from tournaments.core.text import translated
from tournaments.results.queries.table_state import TableState
from tournaments.rounds.queries.playoff import table_labels

register = template.Library()


@register.simple_tag(takes_context=True)
def stake(context: template.Context, table: TableState) -> str:
    """Name the table's division, and what it plays for where that is not the same for the whole round."""
    stored = [player.division for player in table.players.values()]
    labels = table_labels(context["tournament"], table.round, table.pod, stored)
    return " · ".join(label if isinstance(label, str) else translated(label) for label in labels)
