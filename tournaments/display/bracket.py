"""The bracket as the projector and paper show it."""

from tournaments.models import Tournament
from tournaments.rounds.queries.bracket_sections import Section
from tournaments.rounds.queries.playoff import playoff_sections
from tournaments.standings.queries import computed


def has_bracket(tournament: Tournament, in_playoff: bool) -> bool:
    """Return whether there is a tree to show. A playoff of pods has none, as each stage is seeded afresh."""
    return in_playoff and tournament.config.pod_sizes == (2,)


def bracket_sections(tournament: Tournament, since: int = 0) -> list[Section]:
    """Return the pieces to draw, or none until the first standings are stored."""
    return playoff_sections(tournament, computed.standings(tournament), since=since)
