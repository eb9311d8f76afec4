"""What has changed in an event since a revision."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tournaments.core.actions import Action
from tournaments.models import Change

MAX_ENTRIES = 500  # Past this, reading the event again is quicker than following each change.


@dataclass(frozen=True, slots=True)
class Entry:
    """A `Change` without its message and rows."""

    revision: int
    at: datetime
    action: Action
    round_number: int | None
    table: int | None
    players: Sequence[int]  # The ids of those that it names.


def changes_since(tournament_id: int, revision: int) -> list[Entry] | None:
    """Return the entries after `revision`, oldest first, or None if they are too many to follow.

    Each took its revision under the event's lock, so none can appear later between two of these.
    """
    changes = Change.objects.filter(tournament=tournament_id, revision__gt=revision).order_by("revision")
    rows = list(
        changes.values_list("pk", "revision", "at", "action", "round_number", "table")[: MAX_ENTRIES + 1]
    )
    if len(rows) > MAX_ENTRIES:
        return None
    named = defaultdict(list)
    links = Change.players.through.objects.filter(change__in=[row[0] for row in rows])
    for change, player in links.values_list("change", "player"):
        named[change].append(player)
    return [
        Entry(made, at, Action.of(action), number, table, named[pk])
        for pk, made, at, action, number, table in rows
    ]


def last_change(tournament_id: int, up_to: int) -> tuple[int, datetime] | None:
    """Return the revision and time of the event's last entry as of revision `up_to`."""
    changes = Change.objects.filter(tournament=tournament_id, revision__lte=up_to)
    return changes.order_by("revision").values_list("revision", "at").last()
