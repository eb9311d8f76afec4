"""What the matchmaker is given, and what it answers. Times are in seconds, from any fixed moment."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from pairing.history import fairness, rotating_seat_rates
from pairing.options import pairing_options
from rulebook.config import Config
from rulebook.formats.open_play import ANY_BRACKET
from rulebook.messages import Message
from rulebook.names import fold
from rulebook.phases import Phase
from rulebook.seats import NO_HISTORY
from rulebook.snapshot import Tournament


class Offer(StrEnum):
    """What a player can settle for once the hold has run out."""

    NEIGHBOUR = "neighbour"  # A pod of the bracket above or below theirs.
    SHORT_POD = "short_pod"


@dataclass(frozen=True, slots=True)
class Seeker:
    """A player who wants a game: now, or after the one that they are playing."""

    uid: str
    since: float
    bracket: int = ANY_BRACKET
    party: int = 0  # Friends who share one are seated together.
    accepts: frozenset[Offer] = frozenset()
    playing: bool = False
    parted: str = ""  # Names a pod that was dissolved, which must not simply start again.
    # `queue_of` fills these in.
    tags: frozenset[str] = frozenset()
    met: Mapping[str, int] = field(default_factory=dict)  # How often, by UID.
    seat_total: float = 0.0
    games: int = 0

    @property
    def mean_seat_value(self) -> float:
        return self.seat_total / self.games if self.games else NO_HISTORY


@dataclass(frozen=True, slots=True)
class Queue:
    seekers: tuple[Seeker, ...]
    pod_sizes: tuple[int, ...]  # The preferred one first.
    hold: float
    free_tables: int
    seat_win_rates: tuple[float, ...] = (1.0,)


class NewPod(NamedTuple):
    players: tuple[str, ...]  # In seat order.
    bracket: int
    reason: Message


class Wait(NamedTuple):
    reason: Message  # It names nobody, and gives no tag away.
    until: float | None = None  # When the hold on their pod runs out.
    offers: frozenset[Offer] = frozenset()


@dataclass(frozen=True, slots=True)
class Plan:
    pods: tuple[NewPod, ...]
    waits: Mapping[str, Wait]  # For every free player who is in none of them.
    next_change: float | None  # When the same queue may next be planned differently.


def tags_of(config: Config, tags: Iterable[str]) -> frozenset[str]:
    """Those of a player's tags that keep them from others. With no rounds, that holds all night or never."""
    return frozenset(
        filter(None, map(fold, () if pairing_options(config)["keep_apart"] == "never" else tags))
    )


def queue_of(event: Tournament, phase: Phase, seekers: Iterable[Seeker], free_tables: int) -> Queue:
    """The queue of these players, with whom each has met in the event and whom they are kept from."""
    histories = fairness(event)

    def completed(seeker: Seeker) -> Seeker:
        history, tags = histories[seeker.uid], event.players_by_uid[seeker.uid].tags
        return replace(
            seeker,
            bracket=min(seeker.bracket, phase.params["brackets"]),
            tags=tags_of(event.config, tags),
            met=Counter(history.opponents),
            seat_total=history.seat_total,
            games=history.games,
        )

    hold, rates = phase.params["hold_minutes"] * 60, rotating_seat_rates(event.config) or (1.0,)
    return Queue(tuple(map(completed, seekers)), event.config.pod_sizes, hold, free_tables, rates)
