"""Standings and odds as the background jobs last stored them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rulebook import snapshot
from rulebook.messages import Message
from scoring import Odds, Standings, compute_standings
from tournaments.core.code_version import CODE_VERSION
from tournaments.core.event_cache import memoized
from tournaments.core.loading import Loaded
from tournaments.core.snapshot_cache import cached_snapshot
from tournaments.models import Answer, Computation, Tournament
from tournaments.models.computation import LATEST
from tournaments.standings import tasks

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
    """Return the stored value without waiting. If it is stale, queue a job to replace it."""
    row = Computation.objects.find(tournament.pk, kind, as_of)
    is_stale = row.revision < tournament.play_revision or row.version != CODE_VERSION
    if is_stale and not tasks.is_on_its_way(row):
        tasks.queue(row, for_reader=True)
        row.refresh_from_db()
    if row.version != CODE_VERSION:  # Other code may have got it wrong, or written it another way.
        return Computed(None, revision=0, stale=True, refusal=None, progress=row.progress)

    def load() -> T | None:
        stored = _stored(computation=row)
        return parse(stored) if stored else None

    return Computed(
        # With the time, because a restored database counts through the same revisions again.
        value=memoized(tournament, (kind, as_of), (row.revision, row.rests_until), load),
        revision=row.revision,
        stale=row.revision < tournament.play_revision,
        refusal=Message.from_json(row.refusal) if row.refusal else None,
        progress=row.progress,
    )


def _stored(**where: object) -> Any:
    answer = Answer.objects.filter(**where).first()
    return answer and answer.value


def exact_standings(loaded: Loaded, tournament: Tournament, as_of: int) -> Standings:
    """Return the stored standings if they are current, and otherwise compute them. For pairings and files."""
    keys = [as_of, LATEST] if as_of == len(loaded.event.rounds) else [as_of]
    current = tournament.computations.filter(
        kind=Computation.Kind.STANDINGS, as_of__in=keys, revision=loaded.play_revision, version=CODE_VERSION
    )
    stored = _stored(computation__in=current)
    return Standings.from_json(stored) if stored else compute_standings(loaded.event, as_of)


def shared_snapshot(tournament: Tournament) -> snapshot.Tournament:
    """Return the event's cached snapshot, for pages that many open at once."""
    return cached_snapshot(tournament).event


def snapshot_at(tournament: Tournament, play_revision: int) -> snapshot.Tournament | None:
    """Return the cached snapshot, or None if the event has moved on from that revision."""
    loaded = cached_snapshot(tournament)
    return loaded.event if loaded.play_revision == play_revision else None
