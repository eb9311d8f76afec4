"""Rows to snapshot: the one loader."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from interchange.memory import collector_paused
from rulebook import snapshot
from rulebook.params import Values
from rulebook.tallies import with_scores_from_extra
from tournaments.models import (
    Game,
    GroupSeat,
    Mark,
    Penalty,
    Player,
    Pod,
    Round,
    Seat,
    TeamMember,
    Tournament,
)
from tournaments.models.round import GameRecord

# The columns that a row and its frozen counterpart share by name.
PLAYER_FIELDS = (
    "uid",
    "name",
    "label",
    "commander",
    "archetype",
    "decklist",
    "awarded_byes",
    "pinned_table",
    "extra",
    "details",
    "adjustment",
    "adjustment_reason",
    "starting_seed",
    "cut_after",
    "division",
)
MEMBER_FIELDS = ("uid", "seat", "name", "decklist", "archetype")
EVENT_FIELDS = ("host", "location", "level")
ROUND_FIELDS = ("uid", "number", "stage", "logic", "seed", "rerolls", "edited", "extra")
POD_FIELDS = ("uid", "table", "cap", "intentional_draw", "walkover", "extra")
PENALTY_FIELDS = ("infraction", "note", "judge", "round_number", "table", "forfeit", "extra", "member_uid")
GAME_COLUMNS = (
    "winning_seats",
    "extra",
    "score",
    "scores",
    "places",
    "first_side_seat",
    "timed",
    "team_seat",
)
_JSON_COLUMNS = 5  # They come first.
MARK_LISTS = {
    Mark.Kind.BYE: "byes",
    Mark.Kind.GAME_LOSS: "game_losses",
    Mark.Kind.SITTING_OUT: "sitting_out",
    Mark.Kind.DROPPED: "dropped",
    Mark.Kind.DISABLED: "disabled",
}


@dataclass(frozen=True)
class Loaded:
    event: snapshot.Tournament
    play_revision: int


@contextmanager
def consistent_read() -> Iterator[None]:
    """Make the queries inside see one moment, without taking the write lock. It can be nested."""
    if connection.in_atomic_block or getattr(connection.connection, "in_transaction", False):
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not `atomic()`, which is configured to begin IMMEDIATE.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@collector_paused()
def load_snapshot(tournament_id: int, *, records: bool = False) -> Loaded:
    """Load the event with its published rounds. Game `records` are large, and only exports need them."""
    with consistent_read():
        row = Tournament.with_deleted.get(pk=tournament_id)
        players = _player_values(row)
        rounds = _RoundRows(row.rounds.published(), records=records)
    uids = {player["pk"]: player["uid"] for player in players}
    return Loaded(replace(_tournament(row, players), rounds=rounds.frozen(uids)), row.play_revision)


def load_roster(row: Tournament) -> snapshot.Tournament:
    """Load the event without its rounds."""
    return _tournament(row, _player_values(row))


def load_round(row: Round) -> snapshot.Round:
    """Load one round, which may be a draft."""
    with consistent_read():
        uids = dict(Player.objects.filter(tournament=row.tournament_id).values_list("pk", "uid"))
        rounds = _RoundRows(Round.objects.filter(pk=row.pk))
    return rounds.frozen(uids)[0]


def load_tables_again(row: Tournament, round_: snapshot.Round, tables: Collection[int]) -> snapshot.Round:
    """Return the round with these tables and all its marks reloaded. The caller holds a consistent read."""
    rows = _RoundRows(row.rounds.published().filter(number=round_.number), tables=tables)
    named = {player for seats in rows.seats.values() for player, *_ in seats}
    named |= {player for marks in rows.marks.values() for _, player in marks}
    (fresh,) = rows.frozen(dict(Player.objects.filter(pk__in=named).values_list("pk", "uid")))
    pods = {pod.table: pod for pod in fresh.pods}
    return replace(fresh, pods=tuple(pods.get(pod.table, pod) for pod in round_.pods))


def frozen_game(
    players: Sequence[str],
    winning_seats: list[int],
    extra: Values,
    score: list[int],
    scores: list[int | None],
    places: list[int | None],
    first_side_seat: int | None,
    timed: bool,
    team_seat: int,
) -> snapshot.Game:
    """Build a snapshot's game from a row's `GAME_COLUMNS`."""
    first_side = players[first_side_seat - 1] if first_side_seat else None
    winners = tuple([players[seat - 1] for seat in winning_seats])
    numbers = _by_uid(players, scores), _by_uid(players, places)
    game = snapshot.Game(winners, extra, first_side, timed, team_seat, tuple(score), *numbers)
    return with_scores_from_extra(game, players) if extra else game


def _by_uid(players: Sequence[str], by_seat: list[int | None]) -> dict[str, int]:
    return {uid: n for uid, n in zip(players, by_seat, strict=False) if n is not None} if by_seat else {}


def _player_values(row: Tournament) -> list[Any]:
    entered = row.players.exclude(status__in=Player.WAITING)
    given = Penalty.objects.filter(player__tournament=row).order_by("pk")
    penalties = _grouped(given.values_list("player", "kind", "status_before", *PENALTY_FIELDS))
    players = entered.order_by("pk").values("pk", "status", "tags", "seed", *PLAYER_FIELDS)
    seats, members = _group_seats(row), _members(row)
    return [
        {
            **player,
            "penalties": penalties[player["pk"]],
            "group_seats": seats.get(player["pk"], ()),
            "members": members.get(player["pk"], ()),
        }
        for player in players
    ]


def _group_seats(row: Tournament) -> Mapping[int, list[snapshot.GroupSeat]]:
    if not row.config.phase_settings:
        return {}
    seats = GroupSeat.objects.filter(player__tournament=row).order_by("phase")
    return _grouped(seats.values_list("player", *snapshot.GroupSeat._fields), snapshot.GroupSeat._make)


def _members(row: Tournament) -> Mapping[int, list[snapshot.TeamMember]]:
    if row.ruleset and row.ruleset.team_size == 1:
        return {}
    members = TeamMember.objects.filter(player__tournament=row).order_by("seat")
    return _grouped(members.values_list("player", *MEMBER_FIELDS), _member)


def _member(columns: Sequence[Any]) -> snapshot.TeamMember:
    return snapshot.TeamMember(**dict(zip(MEMBER_FIELDS, columns, strict=True)))


def _penalty(kind: str, status_before: str, *columns: Any) -> snapshot.Penalty:
    return snapshot.Penalty(
        snapshot.PenaltyKind(kind),
        status_before=snapshot.Status(status_before) if status_before else None,
        **dict(zip(PENALTY_FIELDS, columns, strict=True)),
    )


def _shared(values: Mapping[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: values[field] for field in fields}


def _tournament(row: Tournament, players: list[Any]) -> snapshot.Tournament:
    seeded = sorted((player["seed"], player["uid"]) for player in players if player["seed"])
    return snapshot.Tournament(
        uid=row.uid,
        config=row.config,
        players=tuple(
            snapshot.Player(
                status=snapshot.Status(player["status"]),
                tags=tuple(player["tags"]),
                penalties=tuple(_penalty(*columns) for columns in player["penalties"]),
                group_seats=tuple(player["group_seats"]),
                members=tuple(player["members"]),
                **_shared(player, PLAYER_FIELDS),
            )
            for player in players
        ),
        name=row.name,
        date=row.date.isoformat() if row.date else None,
        created_at=row.created_at.isoformat(),
        updated_at=row.active_at.isoformat(),
        seeds=tuple(uid for _, uid in seeded),
        finished=row.finished,
        settled_ties=row.ties,
        named_winner=row.named_winner,
        also_named=tuple(row.also_named),
        simulated=row.simulated,
        extra=row.extra,
        **{name: getattr(row, name) for name in EVENT_FIELDS},
    )


def _grouped(rows: QuerySet[Any, Any], read: Callable[[Any], Any] = tuple) -> Mapping[int, list[Any]]:
    groups = defaultdict(list)
    for row in rows.iterator():
        groups[row[0]].append(read(row[1:]))
    return groups


def _decoded_game(columns: tuple[Any, ...]) -> tuple[Any, ...]:
    return *map(json.loads, columns[:_JSON_COLUMNS]), *columns[_JSON_COLUMNS:]


class _RoundRows:
    """Fetches at once and builds later, so that the read holds up no writer for long."""

    def __init__(
        self, rounds: QuerySet[Round], *, records: bool = False, tables: Collection[int] = ()
    ) -> None:
        self.rounds = list(rounds.values("pk", "unfilled", *ROUND_FIELDS))
        ids = [values["pk"] for values in self.rounds]
        pods = Pod.objects.filter(round__in=ids).order_by("position")
        seats = Seat.objects.filter(round__in=ids)
        games = Game.objects.filter(pod__round__in=ids)
        marks = Mark.objects.filter(round__in=ids).order_by("pk")
        if tables:
            pods = pods.filter(table__in=tables)
            seats, games = Seat.objects.filter(pod__in=pods), Game.objects.filter(pod__in=pods)
        seats, games = seats.order_by("pod_id", "number"), games.order_by("pod_id", "number")
        self.pods = _grouped(pods.values_list("round", "pk", "points", *POD_FIELDS))
        self.seats = _grouped(seats.values_list("pod", "player", "outcome", "result_order"))
        # Nearly all games repeat a few values, so these come as text and each is decoded once.
        texts = (Cast(column, TextField()) for column in GAME_COLUMNS[:_JSON_COLUMNS])
        self.games = _grouped(
            games.values_list("pod", *texts, *GAME_COLUMNS[_JSON_COLUMNS:]), cache(_decoded_game)
        )
        stored = GameRecord.objects.filter(pod__round__in=ids).order_by("pk")
        self.records = _grouped(stored.values_list("pod", "text", "players", "author")) if records else {}
        self.marks = _grouped(marks.values_list("round", "kind", "player"))

    def frozen(self, uids: Mapping[int, str]) -> tuple[snapshot.Round, ...]:
        return tuple(self._round(values, uids) for values in self.rounds)

    def _round(self, values: Mapping[str, Any], uids: Mapping[int, str]) -> snapshot.Round:
        lists: dict[str, Any] = {
            name: tuple(uids[player] for marked, player in self.marks[values["pk"]] if marked == kind)
            for kind, name in MARK_LISTS.items()
        }
        pods = tuple(self._pod(pk, points, columns, uids) for pk, points, *columns in self.pods[values["pk"]])
        return snapshot.Round(
            pods=pods, unfilled=values["unfilled"], **lists, **_shared(values, ROUND_FIELDS)
        )

    def _pod(self, pk: int, points: list[int], columns: list[Any], uids: Mapping[int, str]) -> snapshot.Pod:
        players = tuple(uids[player] for player, _, _ in self.seats[pk])
        named = sorted((order, player) for player, outcome, order in self.seats[pk] if outcome in Seat.NAMED)
        return snapshot.Pod(
            players=players,
            games=tuple(frozen_game(players, *game) for game in self.games[pk]),
            points=tuple(points),
            records=tuple(snapshot.Record(*record) for record in self.records.get(pk, ())),
            result=tuple(uids[player] for _, player in named),
            **dict(zip(POD_FIELDS, columns, strict=True)),
        )
