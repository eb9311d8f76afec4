"""Regulars, for an event's pages."""

from typing import Any

from django import template

from tournaments.core.access import Right, rights_in_store
from tournaments.models import Participant, Person
from tournaments.regulars.queries import phones
from tournaments.regulars.queries.arrivals import Regulars
from tournaments.regulars.queries.matches import identity_of
from tournaments.web import person_cookie
from tournaments.web.visits import Visit

register = template.Library()

_MOST_PHONES_SHOWN = 5


@register.filter
def has_regulars_to_tick(visit: Visit) -> bool:
    tournament = visit.tournament
    takes_entries = visit.may_run and not (tournament.finished or tournament.is_read_only)
    return takes_entries and Regulars(tournament).anyone_missing


@register.inclusion_tag("regulars/unconfirmed_phones.html", takes_context=True)
def unconfirmed_phones(context: template.Context, player: Participant | None = None) -> dict[str, Any]:
    """Render the latest phones that wait for staff: those of one entry, or of any."""
    visit: Visit = context["visit"]
    waiting = phones.unconfirmed_phones(visit.tournament).reverse()
    shown = list((waiting.filter(player_uid=player.uid) if player else waiting)[:_MOST_PHONES_SHOWN])
    may_confirm = bool(shown) and Right.RUN in rights_in_store(visit.account, visit.tournament.store)
    return {"visit": visit, "phones": shown, "may_confirm": may_confirm}


@register.simple_tag
def entered_regular(visit: Visit) -> Person | None:
    """Return the person whom this phone remembers, if it could connect to an entry of theirs."""
    tournament = visit.tournament
    held = person_cookie.credential_of(visit.request, tournament)
    is_entered = held and not tournament.finished and phones.entry_in(tournament, held.person)
    return held.person.main if held and is_entered else None


@register.simple_tag(takes_context=True)
def who_is(context: template.Context, player: Participant) -> dict[str, Any] | None:
    """Return who an entry is, for the store's members. Staff of one event are told nothing of the others."""
    visit = context["visit"]
    if visit.tournament.simulated:
        return None
    rights = rights_in_store(visit.account, visit.tournament.store)
    return {"identity": identity_of(player), "may_confirm": Right.RUN in rights} if rights else None


@register.simple_tag(takes_context=True)
def phone_is_remembered(context: template.RequestContext) -> bool:
    """Return whether this phone holds a regular's cookie for the event's store. It makes no query."""
    return bool(person_cookie.token_from(context.request, context["tournament"].store_id))
