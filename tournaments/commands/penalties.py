"""Penalties and no-shows. Each is one entry in the history, and so is taking it back."""

from collections.abc import Sequence

from rulebook.messages import Message, gettext_noop
from tournaments.access import Right, require
from tournaments.commands.editing import Edit, editing, refuse_if_waiting
from tournaments.commands.floor import round_in_play
from tournaments.commands.results import add_game_losses, record_for_players, remove_game_losses
from tournaments.commands.seating import vacate
from tournaments.errors import ConflictError, MissingError
from tournaments.models import Account, Mark, Penalty, Player, Pod, Reservation, Round, Tournament
from tournaments.queries.floor import staff_names
from tournaments.queries.lookups import current_round, draft_round, find_chosen, find_player
from tournaments.queries.progress import pods_seating
from tournaments.wording import listed

# The penalties that a judge chooses among. A no-show has a command of its own.
RULINGS: dict[str, str] = {
    Penalty.Kind.WARNING: gettext_noop("Warned %(name)s: %(infraction)s."),
    Penalty.Kind.LOSS: gettext_noop("Gave %(name)s a loss: %(infraction)s."),
    Penalty.Kind.DISQUALIFICATION: gettext_noop("Disqualified %(name)s: %(infraction)s."),
}
_STATUS_AFTER: dict[str, str] = {
    Penalty.Kind.NO_SHOW: Player.Status.DROPPED,
    Penalty.Kind.DISQUALIFICATION: Player.Status.DISQUALIFIED,
}


def give_penalty(
    actor: Account,
    tournament: Tournament,
    uid: str,
    kind: str,
    infraction: str,
    note: str = "",
    *,
    seen: int | None = None,
) -> Penalty:
    """A disqualification loses a match that is still being played. One that is over keeps its result.

    `seen` is how many penalties a form showed, so that nobody rules twice, or unaware of another ruling.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        if edit.tournament.finished:
            require(actor, edit.tournament, Right.RUN)
        player = find_player(edit.tournament, uid)
        refuse_if_waiting(player)
        _refuse_if_stale(player, seen)
        round_ = current_round(edit.tournament)
        if round_ is None and kind == Penalty.Kind.DISQUALIFICATION:
            raise ConflictError(
                "not_started", gettext_noop("No round has begun. Drop them instead, which frees their place.")
            )
        pod = pods_seating(round_, [player]).first() if round_ else None
        if kind == Penalty.Kind.LOSS:
            _refuse_unless_playing(player, pod)
        penalty = Penalty(player=player, kind=kind, infraction=infraction, note=note)
        if round_ and pod and not pod.is_played and kind != Penalty.Kind.WARNING:
            penalty.forfeit = True
            add_game_losses(edit, round_, [player])
        _impose(actor, edit, penalty, round_, pod)
        message = Message(RULINGS[kind], {"name": str(player), "infraction": infraction})
        affects_play = kind != Penalty.Kind.WARNING
        record_for_players(edit, round_, [player], "penalty", message, reason=note, affects_play=affects_play)
        return penalty


def record_no_show(actor: Account, tournament: Tournament, number: int, uids: Sequence[str]) -> list[Penalty]:
    """They lose the round and are dropped. The rest of the table plays on, and a player left alone wins."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        round_ = round_in_play(edit, number)
        penalties = note_no_shows(actor, edit, round_, find_chosen(edit.tournament, uids))
        if players := [penalty.player for penalty in penalties]:
            add_game_losses(edit, round_, players)
            message = Message(
                gettext_noop("No-show, with a loss and a drop: %(names)s."), {"names": listed(players)}
            )
            record_for_players(edit, round_, players, "no_show", message)
        return penalties


def note_no_shows(actor: Account, edit: Edit, round_: Round, players: Sequence[Player]) -> list[Penalty]:
    """The record and the drop, for those who have none yet. The loss is the caller's to give."""
    losers = round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values("player")
    noted = Penalty.objects.filter(kind=Penalty.Kind.NO_SHOW, round_number=round_.number, player__in=losers)
    players = [player for player in players if not noted.filter(player=player).exists()]
    penalties = [Penalty(player=player, kind=Penalty.Kind.NO_SHOW, forfeit=True) for player in players]
    for penalty in penalties:
        pod = pods_seating(round_, [penalty.player]).first()
        _refuse_unless_playing(penalty.player, pod)
        _impose(actor, edit, penalty, round_, pod)
    return penalties


def take_back(actor: Account, tournament: Tournament, penalty_ids: Sequence[int]) -> None:
    """Strike them from the record, bring their players back, and lift their losses in the round being played.

    A round that is over keeps its results, and its penalties are a scorekeeper's to take back.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        given = Penalty.objects.filter(player__tournament=edit.tournament)
        penalties = list(given.filter(pk__in=penalty_ids).order_by("-pk").prefetch_related("player"))
        if not penalties:
            raise MissingError("no_such_penalty", gettext_noop("That penalty has been taken back already."))
        round_ = current_round(edit.tournament)
        number = round_.number if round_ else None
        if edit.tournament.finished or any(penalty.round_number != number for penalty in penalties):
            require(actor, edit.tournament, Right.RUN)
        edit.remove(penalties)
        for penalty in penalties:
            _restore_status(edit, penalty)
        if round_:
            still_lost = set(given.filter(forfeit=True, round_number=number).values_list("player", flat=True))
            lost = [p.player for p in penalties if p.forfeit and p.round_number == number]
            remove_game_losses(edit, round_, [player for player in lost if player.pk not in still_lost])
        players = list(dict.fromkeys(penalty.player for penalty in reversed(penalties)))
        message = Message(gettext_noop("Took back the penalty of %(names)s."), {"names": listed(players)})
        affects_play = any(penalty.kind != Penalty.Kind.WARNING for penalty in penalties)
        record_for_players(edit, round_, players, "take_back_penalty", message, affects_play=affects_play)


def _impose(actor: Account, edit: Edit, penalty: Penalty, round_: Round | None, pod: Pod | None) -> None:
    player = penalty.player
    penalty.judge = staff_names(edit.tournament)[actor.pk]
    penalty.round_number = round_.number if round_ else None
    penalty.table = pod.table if pod else None
    status = _STATUS_AFTER.get(penalty.kind)
    if status and player.status not in (status, Player.Status.DISQUALIFIED):
        penalty.status_before = player.status
        edit.update(player, status=str(status))
        edit.remove(Reservation.objects.filter(player=player))
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, player)
    edit.add([penalty])


def _restore_status(edit: Edit, penalty: Penalty) -> None:
    """If a later penalty has changed the status again, that one now has to restore it."""
    status = _STATUS_AFTER.get(penalty.kind)
    if not (status and penalty.status_before):
        return
    if penalty.player.status == status:
        edit.update(penalty.player, status=penalty.status_before)
    for later in penalty.player.penalties.filter(status_before=status):
        edit.update(later, status_before=penalty.status_before)


def _refuse_if_stale(player: Player, seen: int | None) -> None:
    if seen not in (None, player.penalties.count()):
        raise ConflictError(
            "stale_form",
            gettext_noop("The penalties of %(name)s changed just now. Look at them before adding one."),
            name=str(player),
        )


def _refuse_unless_playing(player: Player, pod: Pod | None) -> None:
    if pod is None:
        raise ConflictError(
            "no_table",
            gettext_noop("%(name)s has no match to lose. A scorekeeper can set a loss for the next round."),
            name=str(player),
        )
    if pod.is_played:
        raise ConflictError(
            "table_finished",
            gettext_noop("Table %(table)s has a result. Clear it first if it should not stand."),
            table=pod.table,
        )
