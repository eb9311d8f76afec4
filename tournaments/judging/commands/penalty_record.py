"""Keeps the record of penalties in step with the losses that rounds hold, whichever command changes them."""

from collections.abc import Iterable, Sequence

from rulebook.messages import Message, gettext_noop
from tournaments.core.editing import Edit
from tournaments.core.text import listed
from tournaments.judging.queries.desk import staff_names
from tournaments.judging.queries.penalties import forfeits
from tournaments.models import Mark, Penalty, Player, Round, Seat

STATUS_AFTER: dict[str, str] = {
    Penalty.Kind.NO_SHOW: Player.Status.DROPPED,
    Penalty.Kind.DISQUALIFICATION: Player.Status.DISQUALIFIED,
}


def put_on_record(edit: Edit, penalties: Sequence[Penalty]) -> None:
    """Store penalties, with the actor as their judge and each player's table in that round."""
    if not penalties:
        return
    judge = staff_names(edit.tournament)[edit.actor.pk] if edit.actor else ""
    seats = Seat.objects.filter(player__in=[penalty.player for penalty in penalties], round__draft=False)
    tables = {seat[:2]: seat[2] for seat in seats.values_list("player", "round__number", "pod__table")}
    for penalty in penalties:
        penalty.judge = judge
        penalty.table = tables.get((penalty.player_id, penalty.round_number or 0))
    edit.add(penalties)


def record_match_losses(edit: Edit, number: int, players: Sequence[Player], reason: str = "") -> None:
    """Add a penalty for each of these players whose loss of this round has none yet."""
    explained = set(forfeits(players, number).values_list("player", flat=True))
    losses = [
        Penalty(player=player, kind=Penalty.Kind.LOSS, note=reason, round_number=number, forfeit=True)
        for player in players
        if player.pk not in explained
    ]
    put_on_record(edit, losses)


def record_places(edit: Edit, number: int, players: Sequence[Player], kind: str | None) -> list[Player]:
    """Update the penalties of players who get this kind of place instead of a seat.

    Return those who lose one.
    """
    if kind != Mark.Kind.GAME_LOSS:
        return strike_forfeits(edit, number, players)
    record_match_losses(edit, number, players)
    return []


def strike_forfeits(edit: Edit, number: int, players: Iterable[Player]) -> list[Player]:
    """Remove the penalties of players who no longer lose this round, and return those who had one.

    A disqualification stays.
    """
    penalties = list(forfeits(players, number))
    struck = [penalty for penalty in penalties if penalty.kind != Penalty.Kind.DISQUALIFICATION]
    for penalty in penalties:
        if penalty not in struck:
            edit.update(penalty, forfeit=False)
    strike(edit, struck[::-1])
    return list(dict.fromkeys(penalty.player for penalty in struck))


def strike(edit: Edit, penalties: Sequence[Penalty]) -> None:
    """Remove penalties, given newest first. Each player gets back the status that the penalty took."""
    edit.remove(penalties)
    for penalty in penalties:
        _restore_status(edit, penalty)


def supersede_penalties(edit: Edit, player: Player, status: str) -> None:
    """Detach earlier penalties from a status that the player gets anew.

    Taking one of them back must not end it.
    """
    for penalty in player.penalties.exclude(status_before=""):
        if STATUS_AFTER.get(penalty.kind) == status:
            edit.update(penalty, status_before="")


def release_earlier_no_shows(edit: Edit, round_: Round) -> None:
    """Stop a no-show in a withdrawn pairing from costing the new one. It stays on the record."""
    losers = round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values("player")
    given = forfeits(edit.tournament.players.exclude(pk__in=losers), round_.number)
    for penalty in given.filter(kind=Penalty.Kind.NO_SHOW):
        edit.update(penalty, forfeit=False)


def told_as_struck(players: Sequence[Player]) -> Message:
    template = gettext_noop("This took back the match loss or no-show of %(names)s.")
    return Message(template, {"names": listed(players)})


def with_struck(message: Message, players: Sequence[Player]) -> Message:
    """Add the penalties that were taken back to a history message, so that none goes unremarked."""
    if not players:
        return message
    return Message(
        gettext_noop("%(change)s %(effect)s"), {"change": message, "effect": told_as_struck(players)}
    )


def _restore_status(edit: Edit, penalty: Penalty) -> None:
    """Give back the status that a penalty took.

    If a later penalty has changed it again, that one now has to restore it.
    """
    status = STATUS_AFTER.get(penalty.kind)
    if not (status and penalty.status_before):
        return
    if penalty.player.status == status:
        edit.update(penalty.player, status=penalty.status_before)
    for later in penalty.player.penalties.filter(status_before=status):
        edit.update(later, status_before=penalty.status_before)
