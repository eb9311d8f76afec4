"""What the phones of an event show, read for all of them at once and cached.

A room asks for its pages together, and a dozen queries for each would cost more than rendering it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db.models import QuerySet

from scoring import Standings
from tournaments.core.actions import Scope
from tournaments.core.change_feed import Entry
from tournaments.core.event_cache import cached
from tournaments.core.loading import consistent_read
from tournaments.history.queries.history import games_with_news, rounds_with_news
from tournaments.models import JudgeCall, Mark, Player, Pod, Report, Round, Tournament
from tournaments.results.queries.careers import Appearance
from tournaments.results.queries.tables import Table, load_tables
from tournaments.rounds.queries.progress import current_seats
from tournaments.standings.queries import computed

_MAX_PLAYERS_TO_UPDATE = 400  # Past this, reading the whole round is quicker.


@dataclass(frozen=True, slots=True)
class Situation:
    """Where one player stands in the latest published round."""

    table: Table | None = None
    mark: Mark | None = None
    call: JudgeCall | None = None
    strays: Sequence[Report] = ()
    news_round: int | None = None  # The round in which staff last moved them or rewrote a result of theirs.


@dataclass(frozen=True, slots=True)
class Room:
    rounds: list[Round]  # The published ones.
    situations: Mapping[int, Situation]  # By player id.

    def situation_of(self, player: Player) -> Situation:
        return self.situations.get(player.pk, Situation())

    def appearance_of(self, player: Player) -> Appearance | None:
        if not self.rounds:
            return None
        situation = self.situation_of(player)
        table = situation.table and replace(situation.table)  # A table remembers words, in one language.
        return Appearance(table.round if table else self.rounds[-1], player, table, situation.mark)


def room_and_standings(tournament: Tournament) -> tuple[Room, computed.Computed[Standings]]:
    """Return both, no older than `tournament`. While the event is unchanged this takes one query."""
    return room_of(tournament), computed.standings(tournament)


def room_of(tournament: Tournament) -> Room:
    read, update = partial(read_room, tournament), partial(_updated, tournament)
    room: Room = cached(tournament, "room", read, update=update)
    return room


def read_room(tournament: Tournament) -> Room:
    with consistent_read():
        rounds = list(tournament.rounds.published())
        return Room(rounds, _situations(tournament, rounds))


def _updated(tournament: Tournament, room: Room, changes: Sequence[Entry]) -> Room | None:
    """Read the tables of the players whom the changes name, if the changes reach no further."""
    if tournament.has_open_play:  # Those at one player's table may each have a later one.
        return None
    if any(change.action.scope not in (Scope.TABLE, Scope.RESULT, Scope.ENTRY) for change in changes):
        return None
    named = {player for change in changes for player in change.players}
    tables = (room.situations[player].table for player in named & room.situations.keys())
    named |= {seat.player_id for table in tables if table for seat in table.seats}
    if len(named) > _MAX_PLAYERS_TO_UPDATE:
        return None
    fresh = _situations(tournament, room.rounds, list(named))
    return Room(room.rounds, {**room.situations, **dict.fromkeys(named, Situation()), **fresh})


def _of_players(rows: QuerySet[Any], path: str, players: list[int] | None) -> QuerySet[Any]:
    return rows if players is None else rows.filter(**{f"{path}__in": players})


def _at_latest_tables(tournament: Tournament, latest: Round) -> Iterator[tuple[int, dict[str, Any]]]:
    """Return each player's id with the parts of their situation at their latest table of open play."""
    pod_of = dict(current_seats(latest).values_list("player", "pod"))
    pods = latest.pods_alongside.filter(pk__in=set(pod_of.values()))
    tables = {table.pod.pk: table for table in load_tables(tournament.config, pods)}
    calls = {call.pod_id: call for call in JudgeCall.objects.filter(pod__in=tables)}
    news = games_with_news(latest, {player: tables[pod].round.number for player, pod in pod_of.items()})
    for player, pod in pod_of.items():
        yield player, {"table": tables[pod], "call": calls.get(pod), "news_round": news.get(player)}


def _situations(
    tournament: Tournament, rounds: list[Round], players: list[int] | None = None
) -> dict[int, Situation]:
    """Read the situations of everyone, or of these players, who must be whole tables."""
    found: dict[int, dict[str, Any]] = defaultdict(dict)
    strays = Report.objects.filter(author__tournament=tournament, state=Report.State.STRAY).order_by("pk")
    for stray in _of_players(strays, "author", players):
        found[stray.author_id].setdefault("strays", []).append(stray)
    for round_ in rounds[-1:]:
        if not round_.format.has_rounds:
            for player, parts in _at_latest_tables(tournament, round_):
                found[player] |= parts
            continue
        pods = list(dict.fromkeys(_of_players(Pod.objects.filter(round=round_), "seats__player", players)))
        for pod in pods:
            pod.round = round_
        calls = {call.pod_id: call for call in JudgeCall.objects.filter(pod__round=round_)}
        for table in load_tables(tournament.config, pods):
            for seat in table.seats:
                found[seat.player_id] |= {"table": table, "call": calls.get(table.pod.pk)}
        for mark in _of_players(Mark.objects.filter(round=round_, kind__in=Mark.PLACES), "player", players):
            found[mark.player_id]["mark"] = mark
        for player, number in rounds_with_news(round_, players).items():
            found[player]["news_round"] = number
    return {player: Situation(**parts) for player, parts in found.items()}
