"""An open night at one moment: who wants a game, and which tables are free."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from zlib import crc32

from django.db.models import Max

from pairing.open_play import Floor, Offer, Plan, Queue, Seeker, plan_pods, queue_of
from rulebook import snapshot
from rulebook.messages import gettext_noop
from rulebook.phases import Phase, open_phase_at
from tournaments.core.errors import ConflictError
from tournaments.core.event_cache import memoized
from tournaments.core.loading import consistent_read, load_snapshot
from tournaments.core.lookups import current_round
from tournaments.models import Player, QueueEntry, Round, Tournament


def open_phase_after(tournament: Tournament, latest: Round | None) -> Phase | None:
    """Return the phase of open play that this round, the latest, is in, or that is next to begin."""
    config, played = tournament.config, latest.number if latest else 0
    if latest and (phase := open_phase_at(config, latest.number, latest.stage)):
        return phase
    is_next = played < config.n_rounds and not (latest and latest.format.knocks_out)
    return open_phase_at(config, played + 1) if is_next else None


def open_phase(tournament: Tournament) -> Phase | None:
    """Return the phase of open play that the event is in or about to begin. Other events cost no query."""
    return open_phase_after(tournament, current_round(tournament)) if tournament.has_open_play else None


def no_open_play() -> ConflictError:
    return ConflictError("no_open_play", gettext_noop("This event is not in open play, so it has no queue."))


def is_open_play_next(tournament: Tournament) -> bool:
    """Return whether the round after the latest would be one of open play, which nobody pairs."""
    latest = current_round(tournament)
    phase = open_phase_after(tournament, latest)
    return phase is not None and (tournament.queue_open or latest is None or latest.number < phase.last_round)


@dataclass(frozen=True)
class Night:
    phase: Phase
    event: snapshot.Tournament
    entries: Mapping[str, QueueEntry]  # Of active players by UID, each with its player.
    last_ended: Mapping[str, datetime.datetime | None]  # When each of their last games did.
    playing: frozenset[str]
    out_of_rounds: frozenset[str]  # Queued, but the event can store no further game of theirs.
    queue: Queue

    @property
    def seed(self) -> int:
        return crc32(self.event.uid.encode())

    def plan(self, now: datetime.datetime) -> Plan:
        return plan_pods(self.queue, now.timestamp(), self.seed)


def read_night(tournament: Tournament, phase: Phase) -> Night:
    with consistent_read():
        event = load_snapshot(tournament.pk).event
        active = QueueEntry.objects.filter(player__tournament=tournament, player__status=Player.Status.ACTIVE)
        rows = active.select_related("player").annotate(last_ended=Max("player__seats__pod__ended_at"))
        entries = {row.player.uid: row for row in rows.order_by("pk")}
    last_ended = {uid: row.last_ended for uid, row in entries.items()}
    floor = Floor(event, phase)
    out_of_rounds = frozenset(
        uid for uid, row in entries.items() if row.queued and not floor.has_room_for(uid)
    )
    seekers = (
        Seeker(
            uid,
            max(row.since, row.last_ended or row.since).timestamp(),
            row.bracket,
            row.party,
            frozenset(map(Offer, row.accepts)),
            # Friends wait alike for one who is playing and one who has yet to queue.
            playing=uid in floor.playing or not row.queued,
            parted=row.parted,
        )
        for uid, row in entries.items()
        if (row.queued or row.party) and uid not in out_of_rounds
    )
    queue = queue_of(event, phase, seekers, floor.free_tables)
    return Night(phase, event, dict(entries), last_ended, frozenset(floor.playing), out_of_rounds, queue)


def cached_night(tournament: Tournament, phase: Phase) -> Night:
    """Return the night as of `tournament`, read once for all the pages that ask."""
    state = (tournament.revision, tournament.active_at)
    return memoized(tournament, "night", state, partial(read_night, tournament, phase))
