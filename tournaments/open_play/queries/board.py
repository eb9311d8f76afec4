"""The queue as pages and the API show it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from pairing.open_play import NewPod, Offer, Wait, suggested_pods
from rulebook.messages import Message, gettext_noop
from tournaments.models import Player, QueueEntry, Round, Tournament
from tournaments.open_play.queries.night import Night, cached_night, open_phase_after
from tournaments.open_play.queries.pods import DECLINING_WINDOW

_ABOUT_TO_START = Wait(Message(gettext_noop("A pod is about to start.")))
_OUT_OF_ROUNDS = Wait(Message(gettext_noop("This event can store no more games.")))


@dataclass(frozen=True)
class Line:
    """One player who is waiting."""

    place: int
    player: Player
    since: datetime.datetime
    bracket: int
    friends: Sequence[Player]
    reason: Message
    until: datetime.datetime | None
    offers: Sequence[Offer]  # Those that they have not taken.
    accepts: Sequence[str]


@dataclass(frozen=True)
class Suggestion:
    players: Sequence[Player]
    bracket: int


@dataclass(frozen=True)
class Board:
    night: Night
    is_open: bool
    now: datetime.datetime

    @property
    def brackets(self) -> range:
        return range(1, self.night.phase.params["brackets"] + 1)

    @cached_property
    def lines(self) -> list[Line]:
        """The longest wait first."""
        night, waits = self.night, self.night.plan(self.now).waits
        since = {seeker.uid: _moment(seeker.since) for seeker in night.queue.seekers}
        waiting = [
            (u, entry) for u, entry in night.entries.items() if entry.queued and u not in night.playing
        ]
        waiting.sort(key=lambda found: since.get(found[0], self.now))
        lines = []
        for place, (uid, entry) in enumerate(waiting, 1):
            wait = waits.get(uid, _OUT_OF_ROUNDS if uid in night.out_of_rounds else _ABOUT_TO_START)
            line = Line(
                place,
                entry.player,
                since.get(uid, entry.since),
                self.bracket_of(entry),
                self.friends_of(entry),
                wait.reason,
                _moment(wait.until) if wait.until else None,
                sorted(offer for offer in wait.offers if offer not in entry.accepts),
                entry.accepts,
            )
            lines.append(line)
        return lines

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """The pods that staff could start now, without holding them or waiting for answers to offers."""
        return list(
            map(self._suggestion, suggested_pods(self.night.queue, self.now.timestamp(), self.night.seed))
        )

    def _suggestion(self, pod: NewPod) -> Suggestion:
        return Suggestion([self.night.entries[uid].player for uid in pod.players], pod.bracket)

    def bracket_of(self, entry: QueueEntry) -> int:
        """The bracket that they wait in: the highest that any of their friends chose, if the event has it."""
        party = [self.night.entries[friend.uid] for friend in self.friends_of(entry)]
        return min(max(each.bracket for each in (entry, *party)), len(self.brackets))

    def friends_of(self, entry: QueueEntry) -> list[Player]:
        others = self.night.entries.values() if entry.party else ()
        return [other.player for other in others if other.party == entry.party and other != entry]

    def place_of(self, player: Player) -> "OwnPlace":
        entry = self.night.entries.get(player.uid) or QueueEntry(player_id=player.pk)
        line = next((line for line in self.lines if line.player == player), None)
        ended = self.night.last_ended.get(player.uid)
        has_just_finished = ended is not None and self.now - ended <= DECLINING_WINDOW
        return OwnPlace(
            entry, line, player.uid in self.night.playing, self.friends_of(entry), has_just_finished
        )


@dataclass(frozen=True)
class OwnPlace:
    """Where one player stands."""

    entry: QueueEntry
    line: Line | None  # While they are waiting.
    is_playing: bool
    friends: Sequence[Player]
    has_just_finished: bool  # Their last game, so that a new pod could be taken for it.


def _moment(seconds: float) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)


def board_of(tournament: Tournament, latest: Round | None) -> Board | None:
    """Return the queue if the event, whose `latest` round this is, is in open play or about to be."""
    phase = (
        None if tournament.finished or tournament.ruleset is None else open_phase_after(tournament, latest)
    )
    return Board(cached_night(tournament, phase), tournament.queue_open, timezone.now()) if phase else None


def idle_players(tournament: Tournament, board: Board) -> list[Player]:
    """Return the active players who are neither waiting nor at a table, by name."""
    busy = {*board.night.playing, *(line.player.uid for line in board.lines)}
    active = tournament.players.filter(status=Player.Status.ACTIVE).defer("decklist", "extra")
    return [player for player in active.order_by("search_name") if player.uid not in busy]
