"""A worker's snapshot of an event, brought up to date by reading only the tables that have changed.

On SQLite a reader holds up the writer, and a burst of results asks for one snapshot after another.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from tournaments.models import Change, Tournament
from tournaments.snapshots import Loaded, consistent_read, load_snapshot, load_tables_again

# These change one table, and the round's byes and match losses. Any action not listed means a full read.
_AT_ONE_TABLE = {"enter_result", "clear_result", "report_result", "dispute"}
_OUTSIDE_THE_SNAPSHOT = {"report", "draw_offer", "set_clock", "call_judge", "take_call", "close_call"}
_MOST_ENTRIES = 400


@dataclass
class _Held:
    # The snapshot, and the id and time of the last entry that it holds: a restored database reuses ids.
    latest: tuple[Loaded, tuple[int, datetime]] | None = None


@lru_cache(maxsize=4)
def _held(tournament_id: int) -> _Held:
    return _Held()


def current_snapshot(tournament_id: int) -> Loaded:
    """What `load_snapshot` would give."""
    held, history = _held(tournament_id), Change.objects.filter(tournament=tournament_id).order_by("pk")
    with consistent_read():
        last = history.values_list("pk", "at").last()
        loaded = _caught_up(tournament_id, *held.latest) if held.latest else None
    if loaded is None:
        # Outside that read, which would otherwise last while the rows are put together.
        # If the event moves on meanwhile, those tables are merely read once more.
        loaded = load_snapshot(tournament_id)
    held.latest = last and (loaded, last)
    return loaded


def _caught_up(tournament_id: int, loaded: Loaded, last: tuple[int, datetime]) -> Loaded | None:
    since = Change.objects.filter(tournament=tournament_id, pk__gte=last[0]).order_by("pk")
    entries = list(since.values_list("pk", "at", "action", "round_number", "table")[:_MOST_ENTRIES])
    if not 0 < len(entries) < _MOST_ENTRIES or entries[0][:2] != last:
        return None
    changed = [entry[2:] for entry in entries[1:] if entry[2] not in _OUTSIDE_THE_SNAPSHOT]
    if not all(action in _AT_ONE_TABLE and number and table for action, number, table in changed):
        return None
    row = Tournament.with_deleted.get(pk=tournament_id)
    rounds = (
        load_tables_again(row, round_, tables)
        if (tables := {table or 0 for _, number, table in changed if number == round_.number})
        else round_
        for round_ in loaded.event.rounds
    )
    event = replace(loaded.event, rounds=tuple(rounds), updated_at=row.active_at.isoformat())
    return Loaded(event, row.play_revision)
