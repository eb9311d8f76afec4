"""What is big enough for a job. Anything smaller takes a fraction of a second, and waits for no queue."""

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from rulebook.limits import MAX_FILE_BYTES
from tournaments.models import Snapshot, Tournament

# Sizes are in entries: one for each player, and one for each player in each round.
BIG_TO_WRITE = 1000
BIG_TO_READ = 4000
BIG_FILE_BYTES = 128 * 1024
BIG_LIST_BYTES = 12 * 1024  # A player takes far less room in a list than in an event's file.
_SNAPSHOT_BYTES_PER_ENTRY = 50


def event_size(event: Tournament) -> int:
    return event.players.count() * (1 + event.rounds.count())


def snapshots_size(snapshots: QuerySet[Snapshot]) -> int:
    return int(snapshots.aggregate(size=Sum(Length("data"), default=0))["size"]) // _SNAPSHOT_BYTES_PER_ENTRY


def history_size(event: Tournament) -> int:
    return int(event.changes.aggregate(size=Sum("row_count", default=0))["size"])


def is_big_to_read(event: Tournament) -> bool:
    return event_size(event) >= BIG_TO_READ


def is_big_to_write(event: Tournament) -> bool:
    return event_size(event) >= BIG_TO_WRITE


def is_big_upload(data: bytes, *, is_list: bool = False) -> bool:
    """One that is over the limit needs no job: its reader refuses it at once."""
    return (BIG_LIST_BYTES if is_list else BIG_FILE_BYTES) <= len(data) <= MAX_FILE_BYTES
