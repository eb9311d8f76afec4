"""Checked lists, for other features' pages. Use these only where the reader is staff or the list's owner."""

from collections import Counter

from django import template

from interchange.decks.model import CheckedDeck
from tournaments.decks import queries
from tournaments.decks.reviews import Review, Verdict
from tournaments.decks.sections import sections_of
from tournaments.models import Participant
from tournaments.registration.queries.decklists import count_missing
from tournaments.web.visits import Visit

register = template.Library()

register.filter(sections_of)

_TONES = {
    Verdict.FLAGGED: "bad",
    Verdict.MISSING: "warn",
    Verdict.UNCHECKED: "quiet",
    Verdict.ACCEPTED: "good",
    Verdict.PASSED: "good",
}


@register.filter
def tone(review: Review) -> str:
    return _TONES[review.verdict]


@register.filter
def review_in(participant: Participant, visit: Visit) -> Review:
    return queries.review_of(visit.tournament, participant)


@register.filter
def deck_in(participant: Participant, visit: Visit) -> CheckedDeck | None:
    return queries.checked_deck(visit.tournament, participant)


@register.simple_tag
def lists_to_chase(visit: Visit) -> Counter[Verdict]:
    """Count the flagged and the missing lists for the console.

    Lists are expected where there is a deadline or, before round 1, where a format is named and one is in.
    """
    tournament = visit.tournament
    is_expected = tournament.decklist_deadline is not None
    if visit.rounds or not tournament.has_decks or not queries.has_lists(tournament):
        return Counter({Verdict.MISSING: count_missing(tournament) if is_expected else 0})
    counts = queries.count_lists(queries.reviewed_entries(tournament))
    if not (is_expected or tournament.named_deck_format):
        del counts[Verdict.MISSING]
    return counts
