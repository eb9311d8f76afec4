"""Whether a store has a file's event already, and which UID the event gets if not.

A UID alone cannot tell. Another store may hold it, files made from one template share it, and formats that
have none get one from their contents, which differs from that of the same event in another format.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import NAMESPACE_OID, uuid5

from django.db.models import Q
from django.db.models.functions import Lower

from rulebook import snapshot
from rulebook.names import identity
from tournaments.core.credentials import new_uid
from tournaments.core.loading import load_snapshot
from tournaments.files.dates import Dated
from tournaments.models import Seat, Store, Tournament

# Without a date to go by, fewer tables than this could end alike on two nights.
_TELLING_TABLES = 4

Table = frozenset[str]
Results = set[tuple[int, Table, Table]]  # Each is a round's number, a table's players, and its winners.


@dataclass(frozen=True)
class Found:
    uid: str  # That of `copy`, or else the one for the new event.
    copy: Tournament | None = None
    namesake: Tournament | None = None  # Another of the store's events, whose file had the same UID.


def results_in(event: snapshot.Tournament) -> Results:
    """Return the reported tables, with players by name, so that two formats can be compared."""
    names = _names(event)
    return {
        (
            round_.number,
            frozenset(map(names.__getitem__, pod.players)),
            frozenset(map(names.__getitem__, pod.result)),
        )
        for round_ in event.rounds
        for pod in round_.pods
        if pod.decided
    }


def find_copy(store: Store, event: snapshot.Tournament, dated: Dated) -> Found:
    """Find the event among the store's undeleted ones."""
    opening = sorted(map(sorted, _opening_tables(event)))
    uids = [event.uid, _uid_in(store, event.uid), _uid_in(store, event.uid, f"{dated.stated} {opening}")]
    holders = _holders(uids)
    ours = [each for each in holders if each.store_id == store.pk and not each.deleted_at]
    for stored in ours:
        if _is_same_night(load_snapshot(stored.pk).event, event, dated.stated):
            return Found(stored.uid, stored)
    results = results_in(event)
    for stored in _opened_alike(store, event, dated.date):
        theirs = results_in(load_snapshot(stored.pk).event)
        needed = 1 if dated.date and stored.date else _TELLING_TABLES
        if _agree(theirs, results) and len(theirs & results) >= needed:
            return Found(stored.uid, stored)
    return Found(_first_free(uids, holders), namesake=next(iter(ours), None))


def find_moved_copy(store: Store, arriving: Tournament) -> Found:
    """Find the event of a hand-over file in the store. A deleted copy counts, since the file replaces it."""
    uids = [arriving.uid, _uid_in(store, arriving.uid)]
    holders = _holders(uids)
    ours = [each for each in holders if each.store_id == store.pk]
    ours += store.tournaments.filter(created_at=arriving.created_at, name=arriving.name)
    if copy := min(ours, key=lambda each: bool(each.deleted_at), default=None):
        return Found(copy.uid, copy)
    return Found(_first_free(uids, holders))


def _uid_in(store: Store, uid: str, variant: str = "") -> str:
    """Return a UID in place of one that is taken. It is the same each time, so the file is known again."""
    return str(uuid5(NAMESPACE_OID, f"{store.pk} {uid.lower()} {variant}"))


def _holders(uids: Sequence[str]) -> list[Tournament]:
    events = Tournament.with_deleted.alias(lower_uid=Lower("uid"))
    return list(events.filter(lower_uid__in=[uid.lower() for uid in uids]).order_by("pk"))


def _first_free(uids: Sequence[str], holders: Sequence[Tournament]) -> str:
    taken = {each.uid.lower() for each in holders}
    return next((uid for uid in uids if uid.lower() not in taken), new_uid())


def _names(event: snapshot.Tournament) -> dict[str, str]:
    return {player.uid: identity(player.name) for player in event.players}


def _agree(one: Results, other: Results) -> bool:
    """Return whether they could be one event, saved at two moments."""
    return one <= other or other <= one


def _is_same_night(
    stored: snapshot.Tournament, event: snapshot.Tournament, date: datetime.date | None
) -> bool:
    """Return whether two events with one UID are the same, although either may have been corrected."""
    if _agree(results_in(stored), results_in(event)):
        return True
    if date and stored.date and stored.date != date.isoformat():
        return False
    if set(_names(stored).values()).isdisjoint(_names(event).values()):
        return False
    alike = [ours == theirs for ours, theirs in zip(_seatings(stored), _seatings(event), strict=False)]
    return alike[0] or sum(alike) > len(alike) / 2


def _seatings(event: snapshot.Tournament) -> list[set[Table]]:
    return [{frozenset(pod.players) for pod in round_.pods} for round_ in event.rounds]


def _opening_tables(event: snapshot.Tournament) -> set[Table]:
    names = _names(event)
    return {frozenset(names[uid] for uid in pod.players) for each in event.rounds[:1] for pod in each.pods}


def _opened_alike(
    store: Store, event: snapshot.Tournament, date: datetime.date | None
) -> Iterator[Tournament]:
    """Yield the events with this name, no other date and the same tables in round 1, loading no others."""
    events = store.tournaments.filter(Q(date=date) | Q(date=None) if date else Q(), name=event.name)
    seats = Seat.objects.filter(round__tournament__in=events, round__number=1, round__draft=False)
    tables: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for event_id, pod_id, name in seats.values_list("round__tournament", "pod", "player__name"):
        tables[event_id][pod_id].add(identity(name))
    opening = _opening_tables(event)
    alike = [pk for pk, pods in tables.items() if set(map(frozenset, pods.values())) == opening]
    yield from events.filter(pk__in=alike).order_by("pk")
