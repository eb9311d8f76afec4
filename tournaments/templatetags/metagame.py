from django import template
from django.utils.formats import number_format

from rulebook.names import fold
from scoring.metagame import FEWEST_TRIALS, DeckLine, Field
from tournaments.core.visibility import Viewer
from tournaments.metagame.commands import MAX_DECK_NAME_LENGTH
from tournaments.models import Participant
from tournaments.web.visits import Visit

register = template.Library()


@register.filter
def percent(share: float) -> str:
    """Render a share in whole percent. Only none reads 0%, and only all reads 100%."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.01 else ">99%"
    return f"{number_format(int(share * 100 + 0.5))}%"


@register.filter
def along(share: float) -> str:
    """Render a share as a position in an SVG, where no language writes a comma."""
    return f"{share:.1%}"


@register.filter
def longest_bar(field: Field) -> int:
    return max(
        field.unknown_entries, *(line.entries for line in (*field.leading[:1], field.other) if line), 1
    )


@register.simple_tag
def fewest_trials() -> int:
    return FEWEST_TRIALS


@register.filter
def archetype_for(who: Participant, visit: Visit) -> str:
    return visit.viewer.archetype_of(who)


@register.filter
def shows_decks(visit: Visit) -> bool:
    return visit.tournament.has_decks and visit.viewer.sees_all_decks


@register.filter
def offers_finishers(visit: Visit) -> bool:
    """Return whether there is a file of the top finishers that the visitor may download."""
    is_shown = visit.may_run or Viewer(visit.tournament).sees_standings
    return visit.tournament.has_decks and is_shown and bool(visit.rounds)


@register.filter
def shows_seats(visit: Visit) -> bool:
    return visit.viewer.sees_standings and max(visit.tournament.config.pod_sizes) > 2


@register.filter
def by_name(field: Field) -> list[DeckLine]:
    """Return the decks in the order of the alphabet, which puts two spellings of one side by side."""
    return sorted(field.decks, key=lambda deck: fold(deck.name))


@register.simple_tag
def deck_name_length() -> int:
    return MAX_DECK_NAME_LENGTH
