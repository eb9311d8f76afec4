"""Fees and prizes, for other features' pages. An event with neither costs them no query."""

from collections.abc import Sequence
from decimal import Decimal

from django import template

from scoring.prizes.table import PrizeTable
from tournaments.models import Player, Tournament
from tournaments.prizes.amounts import Prize, in_currency
from tournaments.prizes.queries import fees, handouts, tables

register = template.Library()
register.simple_tag(handouts.own_prize)


@register.filter
def money(amount: Decimal, tournament: Tournament) -> str:
    """Return the amount in the store's currency, without its sign."""
    return in_currency(abs(amount), tournament.store.currency)


@register.filter
def prize_words(prizes: Prize | Sequence[Prize], tournament: Tournament) -> str:
    listed = [prizes] if isinstance(prizes, Prize) else prizes
    return " + ".join(prize.in_words(tournament.store.currency) for prize in listed)


@register.filter
def in_unit_of(amount: Decimal, like: Prize | PrizeTable) -> Prize:
    """Return the amount as a prize of the same kind, without its sign."""
    return Prize(abs(amount), like.unit, like.item)


@register.filter
def fee_balance(player: Player, tournament: Tournament) -> Decimal:
    return fees.balance(tournament, player)


@register.simple_tag
def prize_offer(tournament: Tournament) -> tables.Offer | None:
    table = tables.table_of(tournament)
    return tables.offer(tournament, table) if table else None


@register.simple_tag
def current_handouts(tournament: Tournament) -> handouts.HandoutList | None:
    awards = handouts.stored_awards(tournament)
    return None if awards is None else handouts.handout_list(tournament, awards)
