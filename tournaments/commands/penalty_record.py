"""Keeps the record of penalties in step with the losses that rounds hold, whichever command changes them."""

from collections.abc import Iterable, Sequence

from rulebook.messages import Message, gettext_noop
from tournaments.commands.editing import Edit
from tournaments.models import Mark, Penalty, Player, Round, Seat
from tournaments.queries.floor import staff_names
from tournaments.queries.penalties import forfeits
from tournaments.wording import listed

STATUS_AFTER: dict[str, str] = {
    Penalty.Kind.NO_SHOW: Player.Status.DROPPED,
    Penalty.Kind.DISQUALIFICATION: Player.Status.DISQUALIFIED,
}


def put_on_record(edit: Edit, penalties: Sequence[Penalty]) -> None:
    """In the name of whoever is acting, and with the table at which each player sits in that round."""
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
    """For those whose loss of this round no penalty explains yet."""
    explained = set(forfeits(players, number).values_list("player", flat=True))
    losses = [
        Penalty(player=player, kind=Penalty.Kind.LOSS, note=reason, round_number=number, forfeit=True)
        for player in players
        if player.pk not in explained
    ]
    put_on_record(edit, losses)


def record_places(edit: Edit, number: int, players: Sequence[Player], kind: str | None) -> list[Player]:
    """For players given this kind of place instead of a seat. Returns those who thereby lose a penalty."""
    if kind != Mark.Kind.GAME_LOSS:
        return strike_forfeits(edit, number, players)
    record_match_losses(edit, number, players)
    return []


def strike_forfeits(edit: Edit, number: int, players: Iterable[Player]) -> list[Player]:
    """For players who no longer lose this round. A disqualification stays. Returns whose records changed."""
    penalties = list(forfeits(players, number))
    struck = [penalty for penalty in penalties if penalty.kind != Penalty.Kind.DISQUALIFICATION]
    for penalty in penalties:
        if penalty not in struck:
            edit.update(penalty, forfeit=False)
    strike(edit, struck[::-1])
    return list(dict.fromkeys(penalty.player for penalty in struck))


def strike(edit: Edit, penalties: Sequence[Penalty]) -> None:
    """Newest first. Each player gets back the status that the penalty took."""
    edit.remove(penalties)
    for penalty in penalties:
        _restore_status(edit, penalty)


def supersede_penalties(edit: Edit, player: Player, status: str) -> None:
    """For a player who gets this status anew, which taking back an earlier penalty must not end."""
    for penalty in player.penalties.exclude(status_before=""):
        if STATUS_AFTER.get(penalty.kind) == status:
            edit.update(penalty, status_before="")


def release_earlier_no_shows(edit: Edit, round_: Round) -> None:
    """A no-show in a pairing that was withdrawn stays on the record, but does not cost the new one."""
    losers = round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values("player")
    given = forfeits(edit.tournament.players.exclude(pk__in=losers), round_.number)
    for penalty in given.filter(kind=Penalty.Kind.NO_SHOW):
        edit.update(penalty, forfeit=False)


def told_as_struck(players: Sequence[Player]) -> Message:
    template = gettext_noop("This took back the match loss or no-show of %(names)s.")
    return Message(template, {"names": listed(players)})


def with_struck(message: Message, players: Sequence[Player]) -> Message:
    """For the history, so that no penalty goes unremarked."""
    if not players:
        return message
    return Message(
        gettext_noop("%(change)s %(effect)s"), {"change": message, "effect": told_as_struck(players)}
    )


def _restore_status(edit: Edit, penalty: Penalty) -> None:
    """If a later penalty has changed the status again, that one now has to restore it."""
    status = STATUS_AFTER.get(penalty.kind)
    if not (status and penalty.status_before):
        return
    if penalty.player.status == status:
        edit.update(penalty.player, status=penalty.status_before)
    for later in penalty.player.penalties.filter(status_before=status):
        edit.update(later, status_before=penalty.status_before)
