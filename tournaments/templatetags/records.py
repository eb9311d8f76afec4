"""Game records, on pages that are about something else."""

from django import template

from tournaments.models import Player
from tournaments.queries import records
from tournaments.queries.tables import Table

register = template.Library()
register.filter("takes_records", records.takes_records)


@register.simple_tag(takes_context=True)
def records_kept_at(context: template.Context, table: Table) -> list[records.Kept]:
    return records.kept_at(context["visit"].viewer, table)


@register.simple_tag(takes_context=True)
def records_kept_of(context: template.Context, player: Player) -> list[records.Kept]:
    return records.kept_of(context["visit"].viewer, player)
