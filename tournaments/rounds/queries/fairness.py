from collections.abc import Mapping

import pairing
from pairing.history import History
from tournaments.core.event_cache import cached
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT, cached_snapshot
from tournaments.models import Tournament


def pairing_histories(tournament: Tournament) -> Mapping[str, History]:
    """Return each player's seats, short pods, byes and repeats, by UID. Anyone may ask, so it is cached."""

    def build() -> Mapping[str, History]:
        return pairing.fairness(cached_snapshot(tournament).event)

    return cached(tournament, "fairness", build, ignores=OUTSIDE_THE_SNAPSHOT)
