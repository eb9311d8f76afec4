"""Game records, for other features' pages."""

from django import template

from tournaments.models import Player
from tournaments.results.queries import game_records
from tournaments.results.queries.tables import Table

register = template.Library()
register.filter("takes_records", game_records.takes_records)


@register.simple_tag(takes_context=True)
def records_kept_at(context: template.Context, table: Table) -> list[game_records.Kept]:
    return game_records.kept_at(context["visit"].viewer, table)


@register.simple_tag(takes_context=True)
def records_kept_of(context: template.Context, player: Player) -> list[game_records.Kept]:
    return game_records.kept_of(context["visit"].viewer, player)
