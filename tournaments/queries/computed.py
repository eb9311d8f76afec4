"""Standings and odds as the background jobs last stored them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rulebook import snapshot
from rulebook.messages import Message
from scoring import Odds, Standings, compute_standings
from tournaments import tasks
from tournaments.models import Answer, Computation, Tournament
from tournaments.models.computation import LATEST
from tournaments.snapshots import Loaded, load_snapshot

T = TypeVar("T")


@dataclass(frozen=True)
class Computed(Generic[T]):
    value: T | None  # None until the first job ends, or where it was refused.
    revision: int
    stale: bool
    refusal: Message | None
    progress: float | None


def standings(tournament: Tournament, as_of: int | None = None) -> Computed[Standings]:
    as_of = LATEST if as_of is None else as_of
    return _computed(tournament, Computation.Kind.STANDINGS, as_of, Standings.from_json)


def odds(tournament: Tournament) -> Computed[Odds]:
    return _computed(tournament, Computation.Kind.ODDS, LATEST, Odds.from_json)


def _computed(tournament: Tournament, kind: str, as_of: int, parse: Callable[[Any], T]) -> Computed[T]:
    """Never waits. A stale answer is returned as such, and a job is queued to replace it."""
    row = Computation.objects.find(tournament.pk, kind, as_of)
    if row.revision < tournament.play_revision and not tasks.is_on_its_way(row):
        tasks.queue(row)
        row.refresh_from_db(fields=["revision", "refusal", "progress"])
    return Computed(
        value=_parsed(tournament.slug, row.pk).of(row, parse),
        revision=row.revision,
        stale=row.revision < tournament.play_revision,
        refusal=Message.from_json(row.refusal) if row.refusal else None,
        progress=row.progress,
    )


@dataclass
class _Parsed:
    """A whole room reads one answer, so one thread parses it and only the latest is kept."""

    revision: int | None = None
    value: Any = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def of(self, row: Computation, parse: Callable[[Any], Any]) -> Any:
        with self.lock:
            if self.revision != row.revision:
                stored = _stored(computation=row)
                self.revision, self.value = row.revision, stored and parse(stored)
            return self.value


@lru_cache(maxsize=16)
def _parsed(slug: str, pk: int) -> _Parsed:
    """The slug is in the key because a restored database reuses ids."""
    return _Parsed()


def _stored(**where: object) -> Any:
    answer = Answer.objects.filter(**where).first()
    return answer and answer.value


def exact_standings(loaded: Loaded, tournament: Tournament, as_of: int) -> Standings:
    """For pairings and downloads, which cannot use stale standings: the stored ones if current, else new."""
    keys = [as_of, LATEST] if as_of == len(loaded.event.rounds) else [as_of]
    current = tournament.computations.filter(
        kind=Computation.Kind.STANDINGS, as_of__in=keys, revision=loaded.play_revision
    )
    stored = _stored(computation__in=current)
    return Standings.from_json(stored) if stored else compute_standings(loaded.event, as_of)


def shared_snapshot(tournament: Tournament) -> snapshot.Tournament:
    """For pages that many open at once. Its rounds are current; its names and decklists may not be."""
    return _loaded(tournament.slug, tournament.pk, tournament.play_revision).event


def snapshot_at(tournament: Tournament, play_revision: int) -> snapshot.Tournament | None:
    """The same, or None if the event has moved on from that revision."""
    loaded = _loaded(tournament.slug, tournament.pk, play_revision)
    return loaded.event if loaded.play_revision == play_revision else None


@lru_cache(maxsize=4)
def _loaded(slug: str, pk: int, play_revision: int) -> Loaded:
    return load_snapshot(pk)
