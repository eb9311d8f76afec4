"""What the phones of an event show, read for all of them at once and kept in memory.

A room asks for its pages together, and building a dozen queries for each would cost more than drawing it.
"""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from scoring import Standings
from tournaments.models import Change, JudgeCall, Mark, Player, Pod, Report, Round, Tournament
from tournaments.prepared import prepared
from tournaments.queries import computed
from tournaments.queries.careers import Appearance
from tournaments.queries.history import rounds_with_news
from tournaments.queries.tables import Table, load_tables
from tournaments.snapshots import consistent_read

MOST_EVENTS = 32  # At about 5 MB for 1,000 players.

# These change nothing beyond the tables of the players they name. Any other action means a full read.
_AT_THEIR_TABLES = {
    *("report", "report_result", "dispute", "draw_offer", "enter_result", "clear_result"),
    *("call_judge", "take_call", "release_call", "cancel_call", "close_call", "add_time", "sighting"),
    *("stray_report", "dismiss_report", "status_dropped", "submit_deck", "issue_link"),
}
_MOST_NAMED = 400


@dataclass(frozen=True, slots=True)
class Situation:
    """One player's, in the latest published round."""

    table: Table | None = None
    mark: Mark | None = None
    call: JudgeCall | None = None
    strays: Sequence[Report] = ()
    news_round: int | None = None  # The round in which staff last moved them or rewrote a result of theirs.


@dataclass(frozen=True, slots=True)
class Room:
    rounds: list[Round]  # The published ones.
    situations: Mapping[int, Situation]  # By player id.
    last_entry: tuple[int, datetime] | None  # Of the history, with its time: a restored database reuses ids.

    @property
    def last_change(self) -> int:
        return self.last_entry[0] if self.last_entry else 0

    def situation_of(self, player: Player) -> Situation:
        return self.situations.get(player.pk, Situation())

    def appearance_of(self, player: Player) -> Appearance | None:
        if not self.rounds:
            return None
        situation = self.situation_of(player)
        table = situation.table and replace(situation.table)  # A table remembers words, in one language.
        return Appearance(self.rounds[-1], player, table, situation.mark)


@dataclass
class _Held:
    moment: tuple[int, datetime] | None = None
    room: Room | None = None
    standings: computed.Computed[Standings] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=MOST_EVENTS)
def _held(slug: str) -> _Held:
    return _Held()


def room_and_standings(tournament: Tournament) -> tuple[Room, computed.Computed[Standings]]:
    """No older than `tournament`. While the event is unchanged this takes no query."""
    held, moment = _held(tournament.slug), (tournament.revision, tournament.active_at)
    with held.lock:
        if held.room is None or held.moment != moment:
            with consistent_read():
                held.room = (held.room and _caught_up(tournament, held.room)) or read_room(tournament)
            held.moment, held.standings = moment, None
        if held.standings is None or held.standings.stale:  # Reading stale ones is what replaces a lost job.
            held.standings = computed.standings(tournament)
        return held.room, held.standings


def _entries(tournament_id: int) -> QuerySet[Change]:
    # A failure is noted without the event's lock, so it can overtake a change with a lower id.
    return Change.objects.filter(tournament=tournament_id).exclude(action="failure").order_by("pk")


@prepared
def _links_from(tournament_id: int, entry_id: int) -> QuerySet[Change, Any]:
    since = _entries(tournament_id).filter(pk__gte=entry_id)
    return since.values_list("pk", "at", "action", "players")[:_MOST_NAMED]


def read_room(tournament: Tournament) -> Room:
    last = _entries(tournament.pk).filter(at__lte=tournament.active_at).values_list("pk", "at").last()
    rounds = list(tournament.rounds.published())
    return Room(rounds, _situations(tournament, rounds), last)


def _caught_up(tournament: Tournament, room: Room) -> Room | None:
    if room.last_entry is None or room.last_entry[1] > tournament.active_at:
        return None
    links = _links_from(tournament.pk, room.last_entry[0])
    if not 0 < len(links) < _MOST_NAMED or links[0][:2] != room.last_entry:
        return None
    new = [link for link in links if link[0] != room.last_entry[0]]
    if any(action not in _AT_THEIR_TABLES for _, _, action, _ in new):
        return None
    # A later entry is read again next time, since the rows that the caller holds are older than it.
    last = max((link[:2] for link in new if link[1] <= tournament.active_at), default=room.last_entry)
    named = {player for *_, player in new}
    tables = (room.situations[player].table for player in named & room.situations.keys())
    named |= {seat.player_id for table in tables if table for seat in table.seats}
    fresh = _situations(tournament, room.rounds, list(named)) if named else {}
    return Room(room.rounds, {**room.situations, **dict.fromkeys(named, Situation()), **fresh}, last)


def _theirs(rows: QuerySet[Any], path: str, players: list[int] | None) -> QuerySet[Any]:
    return rows if players is None else rows.filter(**{f"{path}__in": players})


@prepared
def _strays(tournament_id: int, players: list[int] | None) -> QuerySet[Report]:
    strays = Report.objects.filter(author__tournament=tournament_id, state=Report.State.STRAY)
    return _theirs(strays, "author", players).order_by("pk")


@prepared
def _pods(round_id: int, players: list[int] | None) -> QuerySet[Pod]:
    return _theirs(Pod.objects.filter(round=round_id), "seats__player", players)


@prepared
def _calls(round_id: int) -> QuerySet[JudgeCall]:
    return JudgeCall.objects.filter(pod__round=round_id)


@prepared
def _marks(round_id: int, players: list[int] | None) -> QuerySet[Mark]:
    return _theirs(Mark.objects.filter(round=round_id, kind__in=Mark.PLACES), "player", players)


def _situations(
    tournament: Tournament, rounds: list[Round], players: list[int] | None = None
) -> dict[int, Situation]:
    """Of everyone, or of these players, who must be whole tables."""
    found: dict[int, dict[str, Any]] = defaultdict(dict)
    for stray in _strays(tournament.pk, players):
        found[stray.author_id].setdefault("strays", []).append(stray)
    for round_ in rounds[-1:]:
        pods = list(dict.fromkeys(_pods(round_.pk, players)))
        for pod in pods:
            pod.round = round_
        calls = {call.pod_id: call for call in _calls(round_.pk)}
        for table in load_tables(tournament.config, pods):
            for seat in table.seats:
                found[seat.player_id] |= {"table": table, "call": calls.get(table.pod.pk)}
        for mark in _marks(round_.pk, players):
            found[mark.player_id]["mark"] = mark
        for player, number in rounds_with_news(round_, players).items():
            found[player]["news_round"] = number
    return {player: Situation(**parts) for player, parts in found.items()}
