"""An event's metagame, as one visitor may see it."""

from scoring.metagame import Counts, Metagame, count_event, metagame_of
from tournaments.cards.queries import catalog_version
from tournaments.core.event_cache import cached
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT, cached_snapshot
from tournaments.core.visibility import Viewer
from tournaments.metagame.queries.played import decks_played


def event_metagame(viewer: Viewer) -> Metagame:
    """Return the figures that the viewer may see. A whole room may ask, so the counting is cached."""
    tournament = viewer.tournament

    def build() -> Counts:
        return count_event(
            cached_snapshot(tournament).event, decks_played(tournament)
        ).without_rare_matchups()

    counts = cached(tournament, ("metagame", catalog_version()), build, ignores=OUTSIDE_THE_SNAPSHOT)
    return metagame_of(counts.only(decks=viewer.sees_all_decks, results=viewer.sees_standings))
