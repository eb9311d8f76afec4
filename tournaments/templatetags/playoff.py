from django import template

from tournaments.core.text import translated
from tournaments.results.queries.table_state import TableState
from tournaments.rounds.queries.playoff import stake_of

register = template.Library()


@register.simple_tag(takes_context=True)
def stake(context: template.Context, table: TableState) -> str:
    """Name what the table plays for, in a round that has both the final and a match for third place."""
    return translated(stake_of(context["tournament"], table.round, table.pod))
