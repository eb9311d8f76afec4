"""Moving players by hand, in a draft or in the round being played."""

from collections.abc import Collection, Sequence
from uuid import uuid4

from django.db.models import Max

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round, find_chosen, find_pod, find_round, find_tables
from tournaments.core.text import listed
from tournaments.divisions.queries.tables import refuse_if_apart
from tournaments.judging.commands.penalty_record import record_places, strike_forfeits, with_struck
from tournaments.judging.commands.tables import round_in_play
from tournaments.models import Account, Mark, Player, Pod, Reservation, Round, Seat, Tournament
from tournaments.rounds.commands.reservations import set_reservation
from tournaments.rounds.queries.locks import locked_pods
from tournaments.rounds.queries.progress import refuse_in_open_play

NEW_TABLE = "new_table"
SWAP = "swap"
MAX_DESTINATION_LENGTH = 20

_MOVE_MESSAGES: dict[str, str] = {
    Mark.Kind.BYE: gettext_noop("Gave %(names)s a bye."),
    Mark.Kind.GAME_LOSS: gettext_noop("Gave %(names)s a match loss and no seat."),
    Mark.Kind.SITTING_OUT: gettext_noop("Had %(names)s sit out."),
}


def move_players(
    actor: Account, tournament: Tournament, number: int, uids: Sequence[str], to: str
) -> list[Player]:
    """Move players by hand, and return those whose match loss or no-show this took back.

    `to` is a table's number, NEW_TABLE, one of `Mark.PLACES`, or SWAP for each other's place.
    """
    is_table = to.isdecimal() and len(to) <= MAX_DESTINATION_LENGTH
    if not is_table and to not in (NEW_TABLE, SWAP, *Mark.PLACES):
        raise RuleError("no_destination", gettext_noop("Choose where the players go."))
    with editing(actor, tournament, Right.RUN) as edit:
        round_, players = _find_movable(edit, number, uids)
        if to == SWAP:
            _swap(edit, round_, players)
            return []
        if to in Mark.PLACES:
            return _unseat(edit, round_, players, to)
        pod = _seat_together(edit, round_, players, to)
        losing = set(round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values_list("player", flat=True))
        struck = strike_forfeits(edit, number, [player for player in players if player.pk not in losing])
        _record(edit, round_, players, gettext_noop("Moved %(names)s to table %(table)s."), pod.table, struck)
        return struck


def mark_in_play(
    actor: Account, tournament: Tournament, number: int, tables: Collection[int] | None, in_play: bool = True
) -> None:
    """Mark tables as in play, so that repairs and moves leave them alone.

    None is every table with no result.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        round_ = round_in_play(edit, number)
        pods = round_.pods.filter(source="").order_by("table")
        if tables is not None:
            pods = pods.filter(table__in=find_tables(round_, tables))
        sighting = Pod.Sighting.PLAYING.value if in_play else ""
        changed = [
            pod.table for pod in pods if bool(pod.sighting) != in_play and edit.update(pod, sighting=sighting)
        ]
        if changed:
            template = gettext_noop("Marked as in play: table %(tables)s.")
            if not in_play:
                template = gettext_noop("Marked as not begun: table %(tables)s.")
            message = Message(template, {"tables": listed(changed)})
            table = changed[0] if len(changed) == 1 else None
            edit.record(Action.IN_PLAY, message, round_number=number, table=table, affects_play=False)


def _unseat(edit: Edit, round_: Round, players: Sequence[Player], kind: str) -> list[Player]:
    for player in players:
        vacate(edit, round_, player)
    edit.add([Mark(round=round_, player=player, kind=kind) for player in players])
    if round_.draft:  # So that it outlasts pairing the draft again.
        set_reservation(edit, players, Reservation.Kind(kind))
    struck = record_places(edit, round_.number, players, kind)
    _record(edit, round_, players, _MOVE_MESSAGES[kind], struck=struck)
    return struck


def _swap(edit: Edit, round_: Round, players: Sequence[Player]) -> None:
    """Give two players each other's place, be it a seat, a bye or none."""
    if len(players) != 2:
        raise RuleError("not_two", gettext_noop("Choose exactly two players to swap."))
    other = {players[0].pk: players[1].pk, players[1].pk: players[0].pk}
    seats = list(round_.seats.filter(player__in=players).select_related("pod"))
    if len(seats) < 2 and round_.marks.filter(player__in=players, kind=Mark.Kind.GAME_LOSS).exists():
        raise RuleError(
            "penalized", gettext_noop("A match loss cannot be swapped. Lift it, or move them one by one.")
        )
    marks = list(round_.marks.filter(player__in=players, kind__in=(Mark.Kind.BYE, Mark.Kind.SITTING_OUT)))
    new_seats = [Seat(pod=s.pod, round=round_, number=s.number, player_id=other[s.player_id]) for s in seats]
    new_marks = [Mark(round=round_, kind=mark.kind, player_id=other[mark.player_id]) for mark in marks]
    for pod in {seat.pod for seat in seats}:
        _prepare_reseating(edit, pod)
    edit.remove(seats)
    edit.remove(marks)
    edit.add(new_seats)
    edit.add(new_marks)
    if round_.format.knocks_out:  # Nor may a bye pass from one cut to another.
        refuse_if_apart(edit.tournament, players, in_playoff=True)
    for seat in seats:
        _refuse_if_mixed(edit, round_, seat.pod)
    if round_.draft:
        set_reservation(edit, players, None)
    _record(edit, round_, players, gettext_noop("Swapped %(names)s."))


def vacate(edit: Edit, round_: Round, player: Player) -> None:
    """Take away the player's place. Later seats move up, and a table left empty goes."""
    edit.remove(round_.marks.filter(player=player, kind__in=Mark.PLACES))
    seat = round_.seats.filter(player=player).select_related("pod").first()
    if seat is None:
        return
    pod = seat.pod
    _prepare_reseating(edit, pod)
    edit.remove([seat])
    remaining = list(pod.seats.order_by("number"))
    for number, later in enumerate(remaining, 1):
        edit.update(later, number=number)
    if remaining:
        edit.update(pod, cap=len(remaining))
    else:
        edit.remove([pod])


def _find_movable(edit: Edit, number: int, uids: Sequence[str]) -> tuple[Round, list[Player]]:
    refuse_if_shut(edit.tournament)
    round_ = find_round(edit.tournament, number, drafts=True)
    refuse_in_open_play(round_)
    if not round_.draft and round_ != current_round(edit.tournament):
        raise ConflictError("round_over", gettext_noop("A round that is over keeps its pairings."))
    players = find_chosen(edit.tournament, uids)
    placed = {*round_.seats.values_list("player", flat=True)}
    placed |= {*round_.marks.filter(kind__in=Mark.PLACES).values_list("player", flat=True)}
    if out := [
        p for p in players if p.pk not in placed and not (p.is_active and not round_.format.knocks_out)
    ]:
        raise RuleError("not_active", gettext_noop("Not being paired: %(names)s."), names=listed(out))
    return round_, players


def _seat_together(edit: Edit, round_: Round, players: Sequence[Player], to: str) -> Pod:
    pod = _open_table(edit, round_) if to == NEW_TABLE else find_pod(round_, int(to))
    arriving = [player for player in players if not pod.seats.filter(player=player).exists()]
    taken = pod.seats.count()
    largest = max(*ruleset_for(edit.tournament.config).pod_sizes, *edit.tournament.config.pod_sizes)
    if taken + len(arriving) > largest:
        raise RuleError(
            "table_full", gettext_noop("A table seats at most %(size)s. Swap instead."), size=largest
        )
    _prepare_reseating(edit, pod)
    # A loss at a table is a penalty, and follows its player. One in place of a seat ends with the seat.
    seated = round_.seats.filter(player__in=arriving).values("player")
    penalized = list(
        round_.marks.filter(player__in=seated, kind=Mark.Kind.GAME_LOSS).values_list("player", flat=True)
    )
    for player in arriving:
        vacate(edit, round_, player)
    edit.add([Mark(round=round_, player_id=player, kind=Mark.Kind.GAME_LOSS) for player in penalized])
    edit.add([Seat(pod=pod, round=round_, player=p, number=n) for n, p in enumerate(arriving, taken + 1)])
    edit.update(pod, cap=taken + len(arriving))
    _refuse_if_mixed(edit, round_, pod)
    if round_.draft:
        set_reservation(edit, players, None)
    return pod


def _refuse_if_mixed(edit: Edit, round_: Round, pod: Pod) -> None:
    seated = edit.tournament.players.filter(seats__pod=pod)
    refuse_if_apart(edit.tournament, seated, in_playoff=round_.format.knocks_out)


def _open_table(edit: Edit, round_: Round) -> Pod:
    config = edit.tournament.config
    used = set(round_.pods.values_list("table", flat=True))
    first = config.option("first_table")
    table = next(table for table in range(first, first + len(used) + 1) if table not in used)
    if 0 < config.option("last_table") < table:
        raise RuleError(
            "no_free_table", gettext_noop("Every usable table is taken. Widen the range in the settings.")
        )
    position = round_.pods.aggregate(last=Max("position", default=-1))["last"] + 1
    return edit.add(
        [
            Pod(
                round=round_,
                uid=str(uuid4()),
                position=position,
                table=table,
                cap=1,
                version=edit.fresh_version,
            )
        ]
    )[0]


def _prepare_reseating(edit: Edit, pod: Pod) -> None:
    """Refuse if the table has begun.

    Otherwise give it a new version, so that forms which show it become stale.
    """
    if pod.source:
        raise ConflictError(
            "table_finished",
            gettext_noop("Table %(table)s has a result. Clear it before moving anyone."),
            table=pod.table,
        )
    if locked_pods(pod.round).filter(pk=pod.pk).exists():
        raise ConflictError(
            "table_locked",
            gettext_noop("Table %(table)s is in play or has a report. Clear that before moving anyone."),
            table=pod.table,
        )
    edit.update(pod, version=edit.fresh_version)


def _record(
    edit: Edit,
    round_: Round,
    players: Sequence[Player],
    template: str,
    table: int | None = None,
    struck: Sequence[Player] = (),
) -> None:
    edit.update(round_, edited=True)
    if round_.draft:
        edit.prepare_snapshot()
    returned = [player for player in (*players, *struck) if player.is_active]
    edit.remove(round_.marks.filter(player__in=returned, kind__in=(Mark.Kind.DROPPED, Mark.Kind.DISABLED)))
    edit.record(
        Action.RESEAT,
        with_struck(Message(template, {"names": listed(players), "table": table}), struck),
        players=players,
        round_number=round_.number,
        table=table,
        affects_play=not round_.draft,
    )
