"""An event's cached snapshot, which after results reads only their tables again.

On SQLite a reader holds up the writer, and a burst of results asks for one snapshot after another.
"""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.core.actions import Scope
from tournaments.core.change_feed import Entry
from tournaments.core.event_cache import cached
from tournaments.core.loading import Loaded, load_snapshot, load_tables_again
from tournaments.models import Tournament

OUTSIDE_THE_SNAPSHOT = (Scope.CLOCK, Scope.CALLS, Scope.TABLE)


def cached_snapshot(tournament: Tournament) -> Loaded:
    """Return what `load_snapshot` gives, no older than `tournament`. Only its `updated_at` may lag."""
    return cached(
        tournament,
        "snapshot",
        lambda: load_snapshot(tournament.pk),
        ignores=OUTSIDE_THE_SNAPSHOT,
        update=lambda loaded, changes: _with_results(tournament.pk, loaded, changes),
    )


def current_snapshot(tournament_id: int) -> Loaded:
    """Return what `load_snapshot` would give now."""
    row = Tournament.with_deleted.get(pk=tournament_id)
    loaded = cached_snapshot(row)
    return replace(loaded, event=replace(loaded.event, updated_at=row.active_at.isoformat()))


def _with_results(tournament_id: int, loaded: Loaded, changes: Sequence[Entry]) -> Loaded | None:
    if any(change.action.scope is not Scope.RESULT for change in changes):
        return None
    row = Tournament.with_deleted.get(pk=tournament_id)
    rounds = (
        load_tables_again(row, round_, tables)
        if (tables := {change.table or 0 for change in changes if change.round_number == round_.number})
        else round_
        for round_ in loaded.event.rounds
    )
    event = replace(loaded.event, rounds=tuple(rounds), updated_at=row.active_at.isoformat())
    return Loaded(event, row.play_revision)
