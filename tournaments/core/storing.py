"""Snapshot to rows."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import F

from rulebook import snapshot
from rulebook.names import display_names, fold
from tournaments.core.credentials import new_uid
from tournaments.core.editing import Edit
from tournaments.core.loading import (
    MARK_LISTS,
    MEMBER_FIELDS,
    PENALTY_FIELDS,
    PLAYER_FIELDS,
    POD_FIELDS,
    ROUND_FIELDS,
)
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


def _shared(frozen: object, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: getattr(frozen, field) for field in fields}


def name_columns(display_name: str) -> dict[str, str]:
    return {"display_name": display_name, "search_name": fold(display_name)}


def store_players(edit: Edit, event: snapshot.Tournament) -> None:
    """Make the roster, and what staff decided about its order, the snapshot's.

    Players who are in both keep their rows, and so their phones.
    """
    stored = {player.uid: player for player in edit.tournament.players.all()}
    seeds = {uid: seed for seed, uid in enumerate(event.seeds, 1)}
    added = []
    for player in event.players:
        columns = {
            "status": player.status.value,
            "tags": list(player.tags),
            "seed": seeds.get(player.uid),
            **_shared(player, PLAYER_FIELDS),
            **name_columns(event.display_names[player.uid]),
        }
        if player.uid in stored:
            edit.update(stored.pop(player.uid), **columns)
        else:
            added.append(Player(tournament=edit.tournament, **columns))
    edit.remove(player for player in stored.values() if player.status not in Player.WAITING)
    edit.add(added)
    _store_members(edit, event.players)
    store_group_seats(edit, event.players)
    reconnect_phones(edit)
    _store_penalties(edit, event.players)
    ties = [tie.to_json() for tie in event.settled_ties]
    edit.update(
        edit.tournament, settled_ties=ties, named_winner=event.named_winner, also_named=list(event.also_named)
    )


def _store_members(edit: Edit, players: Sequence[snapshot.Player]) -> None:
    """Members who are in both stay the same people, and keep their phones."""
    entered = edit.tournament.players.exclude(status__in=Player.WAITING)
    player_ids = dict(entered.values_list("uid", "pk"))
    stored = {row.uid: row for row in TeamMember.objects.filter(player__tournament=edit.tournament)}
    added: list[TeamMember] = []
    moved: list[TeamMember] = []
    for player in players:
        for member in player.members:
            columns = {**_shared(member, MEMBER_FIELDS), "search_name": fold(member.name)}
            columns["player_id"] = player_ids[player.uid]
            row = stored.pop(member.uid, None)
            if row and (row.player_id, row.seat) == (columns["player_id"], member.seat):
                edit.update(row, **columns)
            else:
                moved += [row] if row else []  # Their new seat may not be free yet.
                added.append(TeamMember(person_uid=row.person_uid if row else new_uid(), **columns))
    in_snapshot = set(player_ids.values())
    edit.remove([*moved, *(row for row in stored.values() if row.player_id in in_snapshot)])
    edit.add(added)


def store_group_seats(edit: Edit, players: Sequence[snapshot.Player]) -> None:
    """Make the groups of every phase those that these players, the whole roster, sit in."""
    player_ids = dict(edit.tournament.players.values_list("uid", "pk"))
    wanted = {(player_ids[player.uid], *seat) for player in players for seat in player.group_seats}
    rows = GroupSeat.objects.filter(player__tournament=edit.tournament)
    stored = {(row.player_id, row.phase, row.group, row.seat): row for row in rows}
    edit.remove(row for key, row in stored.items() if key not in wanted)
    edit.add(
        [
            GroupSeat(player_id=player, phase=phase, group=group, seat=seat)
            for player, phase, group, seat in sorted(wanted - stored.keys())
        ]
    )


def reconnect_phones(edit: Edit) -> None:
    """Point each credential at the player it was issued to, after a restore has brought players back."""
    holders, credentials = dict(edit.tournament.players.values_list("uid", "pk")), edit.tournament.credentials
    for credential in credentials.filter(member_uid="").exclude(player__uid=F("issued_to")):
        if credential.issued_to in holders:
            credential.player_id = holders[credential.issued_to]
            credential.save(update_fields=["player"])
    follow_members(edit.tournament)


def follow_members(tournament: Tournament) -> None:
    """Point each member's credential at the team that they are in now, or at none while they are in none."""
    if not tournament.has_teams:
        return
    members = TeamMember.objects.filter(player__tournament=tournament)
    teams = {uid: (pk, team_uid) for uid, pk, team_uid in members.values_list("uid", "player", "player__uid")}
    for credential in tournament.credentials.exclude(member_uid=""):
        team = teams.get(credential.member_uid, (None, credential.issued_to))
        if team != (credential.player_id, credential.issued_to):
            credential.player_id, credential.issued_to = team
            credential.save(update_fields=["player", "issued_to"])


def _store_penalties(edit: Edit, players: Sequence[snapshot.Player]) -> None:
    entered = edit.tournament.players.exclude(status__in=Player.WAITING)
    player_ids = dict(entered.values_list("uid", "pk"))
    edit.remove(Penalty.objects.filter(player__in=entered))
    edit.add(
        [
            Penalty(
                player_id=player_ids[player.uid],
                kind=penalty.kind,
                status_before=penalty.status_before or "",
                **_shared(penalty, PENALTY_FIELDS),
            )
            for player in players
            for penalty in player.penalties
        ]
    )


@dataclass(frozen=True)
class _Name:
    uid: str
    name: str
    label: str


def tell_names_apart(edit: Edit) -> None:
    """Bring every display name up to date after the roster changed."""
    roster = list(edit.tournament.players.values_list("display_name", "uid", "name", "label"))
    names = display_names(_Name(*values) for _, *values in roster)
    outdated = [uid for shown, uid, _, _ in roster if shown != names[uid]]
    for player in edit.tournament.players.filter(uid__in=outdated):
        edit.update(player, **name_columns(names[player.uid]))


def store_rounds(edit: Edit, rounds: Sequence[snapshot.Round], **columns: Any) -> Sequence[Round]:
    player_ids = dict(edit.tournament.players.values_list("uid", "pk"))
    rows = edit.add(
        [Round(tournament=edit.tournament, **_shared(r, ROUND_FIELDS), **columns) for r in rounds]
    )
    for row, round_ in zip(rows, rounds, strict=True):
        _store_pods(edit, row, round_.pods, player_ids)
        edit.add(
            [
                Mark(round_id=row.pk, player_id=player_ids[uid], kind=kind)
                for kind, name in MARK_LISTS.items()
                for uid in getattr(round_, name)
            ]
        )
    return rows


def seat_result(uid: str, result: Sequence[str], games: Sequence[snapshot.Game] = ()) -> dict[str, Any]:
    """Return the columns of a seat that hold its part of the pod's result."""
    outcome = snapshot.outcome_of(uid, result, games)
    return {"outcome": outcome.value, "result_order": result.index(uid) if uid in result else 0}


def number_columns(players: Sequence[str], game: snapshot.Game) -> dict[str, list[int | None]]:
    """Return the columns of a game that hold a number for each of these seats."""
    columns = {"scores": game.scores, "places": game.places}
    return {name: list(map(numbers.get, players)) if numbers else [] for name, numbers in columns.items()}


def game_rows(pod: Pod, players: Sequence[str], games: Sequence[snapshot.Game]) -> list[Game]:
    return [
        Game(
            pod_id=pod.pk,
            number=number,
            winning_seats=[players.index(uid) + 1 for uid in game.winners],
            first_side_seat=players.index(game.first_side) + 1 if game.first_side else None,
            timed=game.timed,
            team_seat=game.team_seat,
            score=list(game.score),
            extra=game.extra,
            **number_columns(players, game),
        )
        for number, game in enumerate(games, 1)
    ]


def _store_pods(
    edit: Edit, round_: Round, pods: Sequence[snapshot.Pod], player_ids: Mapping[str, int]
) -> None:
    rows = [
        Pod(
            round_id=round_.pk,
            position=position,
            version=edit.fresh_version,
            source=Pod.Source.STAFF if pod.decided else "",
            points=list(pod.points),
            **_shared(pod, POD_FIELDS),
        )
        for position, pod in enumerate(pods)
    ]
    stored = list(zip(edit.add(rows), pods, strict=True))
    edit.add(
        [
            Seat(
                pod_id=row.pk,
                round_id=round_.pk,
                player_id=player_ids[uid],
                number=number,
                **seat_result(uid, pod.result, pod.games),
            )
            for row, pod in stored
            for number, uid in enumerate(pod.players, 1)
        ]
    )
    edit.add([game for row, pod in stored for game in game_rows(row, pod.players, pod.games)])
    edit.add([GameRecord(pod_id=row.pk, **asdict(record)) for row, pod in stored for record in pod.records])
