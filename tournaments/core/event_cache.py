"""The one cache of what a process has read or computed about events.

A value is built once however many ask at the same moment. Threads share it, so nobody may change it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar, cast

from tournaments.core.actions import Scope
from tournaments.core.change_feed import Entry, changes_since, last_change
from tournaments.core.loading import consistent_read
from tournaments.models import Tournament

T = TypeVar("T")

# A value weighs as much as its event has players, who take up to 5 kB each.
MAX_WEIGHT = 60_000
MAX_EVENT_WEIGHT = 40_000  # The rest is left to the other events, however large this one is.
MIN_VALUE_WEIGHT = 20
MAX_EVENT_VALUES = 16


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: Any = None
    valid_for: object = field(default_factory=object)
    last_change: tuple[int, datetime] | None = None  # The latest entry that the value is known to include.


@dataclass
class _EventCache:
    slots: OrderedDict[Hashable, _Slot] = field(default_factory=OrderedDict)  # Least recently used first.
    value_weight: int = MIN_VALUE_WEIGHT

    @property
    def weight(self) -> int:
        return len(self.slots) * self.value_weight


_events: OrderedDict[str, _EventCache] = OrderedDict()  # By slug, least recently used first.
_events_lock = threading.Lock()
_is_bypassed = ContextVar("is_bypassed", default=False)


def cached(
    tournament: Tournament,
    key: Hashable,
    build: Callable[[], T],
    *,
    ignores: Collection[Scope] = (),
    update: Callable[[T, Sequence[Entry]], T | None] | None = None,
) -> T:
    """Return what `build` gives, no older than `tournament`. While the event is unchanged, this is no query.

    A change whose scope the value `ignores` leaves it valid. After any others, `update` may return a new
    value made from the old one, or None to have it built again. It runs in one consistent read.
    """
    if _is_bypassed.get():
        return build()
    slot, state = _slot(tournament, key), (tournament.revision, tournament.active_at)
    with slot.lock:
        if slot.valid_for != state and not _catch_up(slot, tournament, {Scope.NOTHING, *ignores}, update):
            # Read first. If the event moves on during the build, those changes are only followed twice.
            included = last_change(tournament.pk, tournament.revision)
            slot.value, slot.last_change = build(), included
            _evict(tournament)
        slot.valid_for = state
        return cast(T, slot.value)


def memoized(tournament: Tournament, key: Hashable, inputs: object, build: Callable[[], T]) -> T:
    """Return what `build` gives, for a value that depends on `inputs` alone. Only the latest is kept."""
    if _is_bypassed.get():
        return build()
    slot = _slot(tournament, key)
    with slot.lock:
        if slot.valid_for != inputs:
            slot.value, slot.valid_for = build(), inputs
            _evict(tournament)
        return cast(T, slot.value)


@contextmanager
def bypassed() -> Iterator[None]:
    """For a writer, whose rows are ahead of the revision and may yet be rolled back.

    On SQLite it could also wait for a value whose builder is waiting for it.
    """
    token = _is_bypassed.set(True)
    try:
        yield
    finally:
        _is_bypassed.reset(token)


def _catch_up(
    slot: _Slot,
    tournament: Tournament,
    ignored: Collection[Scope],
    update: Callable[[Any, Sequence[Entry]], Any] | None,
) -> bool:
    """Bring the slot's value up to date without building it again, and return whether that was possible."""
    if slot.last_change is None:
        return False
    with consistent_read():
        entries = changes_since(tournament.pk, slot.last_change[0] - 1)
        # The time too must match, since a restored database counts through the same revisions again.
        if not entries or (entries[0].revision, entries[0].at) != slot.last_change:
            return False
        if changes := [entry for entry in entries[1:] if entry.action.scope not in ignored]:
            if update is None or (value := update(slot.value, changes)) is None:
                return False
            slot.value = value
    slot.last_change = entries[-1].revision, entries[-1].at
    return True


def _slot(tournament: Tournament, key: Hashable) -> _Slot:
    with _events_lock:
        slots = _events.setdefault(tournament.slug, _EventCache()).slots
        _events.move_to_end(tournament.slug)
        slot = slots.setdefault(key, _Slot())
        slots.move_to_end(key)
        return slot


def _evict(tournament: Tournament) -> None:
    """Drop the least recently used values of this event, then whole other events, until all fits."""
    players = tournament.players.count()
    with _events_lock:
        if own := _events.get(tournament.slug):
            own.value_weight = max(players, MIN_VALUE_WEIGHT)
            while len(own.slots) > MAX_EVENT_VALUES or own.weight > MAX_EVENT_WEIGHT:
                own.slots.popitem(last=False)
        excess = sum(event.weight for event in _events.values()) - MAX_WEIGHT
        while excess > 0:
            excess -= _events.popitem(last=False)[1].weight
