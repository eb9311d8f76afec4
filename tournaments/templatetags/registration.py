"""Registration and decks, for other features' pages."""

from typing import Any

from django import template
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rulebook.params import Param
from rulebook.presets import suggested_length
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Participant, Player
from tournaments.registration.queries import decklists, waitlist
from tournaments.web.visits import Visit

register = template.Library()

_validate_url = URLValidator(schemes=["http", "https"])


@register.simple_tag
def registration_state(visit: Visit) -> dict[str, Any]:
    """Return what staff should know before they pair. A query only runs where a page uses it."""
    tournament = visit.tournament
    count, config = waitlist.headcount(tournament), tournament.config
    absent = tournament.players.filter(status=Player.Status.REGISTERED).order_by("search_name")
    state = {
        "places": count,
        "absent": absent.values_list("display_name", flat=True),
        "checking_in": count.registered > 0 and waitlist.check_in_is_open(tournament),
    }
    if (
        tournament.ruleset
        and count.active >= min(config.pod_sizes)
        and not (config.phase_settings or plan_in(tournament))
    ):
        usual = suggested_length(config, count.active)
        if (usual.rounds, usual.cut) != (config.n_rounds, config.top_cut):
            state["suggested"] = usual
    return state


@register.simple_tag
def entry_state(visit: Visit, player: Player) -> dict[str, Any]:
    tournament = visit.tournament
    waitlisted = player.status == Player.Status.WAITLISTED
    return {
        "position": waitlist.waitlist_positions(tournament).get(player.pk) if waitlisted else None,
        "may_check_in": waitlist.phones_check_in(tournament),
        "may_submit": decklists.may_submit(tournament, visit.member or player),
    }


@register.filter
def commander_for(player: Player, visit: Visit) -> str:
    """Return the commander or, in a game with none, the typed deck details such as identities."""
    headline = [value for param, value in details_for(player, visit) if not param.choices]
    if headline:
        return " · ".join(headline)
    named = visit.tournament.named_deck_format if player.commander else None
    return "" if named and not named.has_commander else visit.viewer.commander_of(player)


@register.filter
def details_for(player: Player, visit: Visit) -> list[tuple[Param, str]]:
    details, ruleset = visit.viewer.details_of(player), visit.tournament.ruleset
    return [(p, details[p.name]) for p in ruleset.player_params if p.name in details] if ruleset else []


@register.filter
def decklist_for(player: Participant, visit: Visit) -> str | None:
    return visit.viewer.decklist_of(player)


@register.filter
def with_links(text: str) -> SafeString:
    """Turn each line that is only an http(s) URL into a link, and escape the rest."""
    return mark_safe("\n".join(map(_linked, text.split("\n"))))


def _linked(line: str) -> SafeString:
    try:
        _validate_url(line.strip())
    except ValidationError:
        return escape(line)
    return format_html('<a href="{}" rel="nofollow noreferrer ugc">{}</a>', line.strip(), line)
