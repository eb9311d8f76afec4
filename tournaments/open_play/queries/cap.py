"""The games that do not score for a player, because they have played as many as count."""

from collections.abc import Collection, Mapping
from functools import partial

from rulebook.messages import RuleError
from rulebook.phases import scoring_phases
from scoring.registry import scoring_for
from tournaments.core.event_cache import memoized
from tournaments.core.loading import load_snapshot
from tournaments.models import Tournament

UidsByRound = Mapping[int, Collection[str]]


def games_past_cap(tournament: Tournament) -> UidsByRound:
    """Return, by round number, the players whose game there is past the cap. No cap costs no query."""
    phases = scoring_phases(tournament.config) if tournament.has_open_play else ()
    if not any(phase.format.counted_games(phase.params) for phase in phases):
        return {}
    state = (tournament.revision, tournament.active_at)
    return memoized(tournament, "past_cap", state, partial(_read, tournament))


def _read(tournament: Tournament) -> UidsByRound:
    event = load_snapshot(tournament.pk).event
    try:
        return scoring_for(event.config).swiss(event).uncounted
    except RuleError:  # An event that cannot be scored says so in its standings.
        return {}
