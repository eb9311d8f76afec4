from django import template

from tournaments.cards import queries

register = template.Library()
register.simple_tag(queries.catalog_in_use)
