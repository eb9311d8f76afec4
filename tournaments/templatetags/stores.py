"""Filters for stores, and for what sells an event."""

from django import template
from django.utils.translation import gettext as _

from tournaments.core.access import has_store
from tournaments.events.announcements import as_html
from tournaments.models import Tournament
from tournaments.prizes.amounts import in_currency
from tournaments.registration.queries.waitlist import headcount

register = template.Library()
register.filter("markdown", as_html)
register.filter(has_store)


@register.filter
def entry_fee(tournament: Tournament) -> str:
    """Return the fee in the store's currency, or nothing if none is stated."""
    if not tournament.fee:
        return "" if tournament.fee is None else _("Free")
    return in_currency(tournament.fee, tournament.store.currency)


@register.filter
def places_left(tournament: Tournament) -> int | None:
    """Return how many more can have a place, or None, with no query, where there is no cap."""
    if not tournament.config.option("player_cap"):
        return None
    places = headcount(tournament)
    return 0 if places.is_full else places.free
