"""Ticking prizes off as they are handed out."""

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_archived
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import find_player
from tournaments.models import Account, Handout, Player, Tournament
from tournaments.prizes.amounts import Prize
from tournaments.prizes.queries.handouts import exact_awards, winner_for


def hand_out(actor: Account, tournament: Tournament, uid: str, seen: str) -> bool:
    """Record that the entry now holds just what it is due, and return whether that is news.

    After a correction, that settles the difference. `seen` is the `Winner.seen` that the actor was shown.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        player = find_player(edit.tournament, uid)
        winner = winner_for(edit.tournament, player, exact_awards(edit.tournament))
        if winner.is_settled and seen.partition(".")[0] == winner.seen.partition(".")[0]:
            return False
        if seen != winner.seen:
            raise _changed(player)
        _store(edit, player, winner.due[0] if winner.due else Prize())
        template = gettext_noop("Handed %(name)s their prize.")
        if winner.given:
            template = gettext_noop("Settled the difference in the prize of %(name)s.")
        edit.record(
            Action.HAND_OUT, Message(template, {"name": str(player)}), players=[player], affects_play=False
        )
        return True


def take_back_handout(actor: Account, tournament: Tournament, uid: str, seen: str | None = None) -> None:
    """Take the tick off, so that the entry counts as having been handed nothing."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        player = find_player(edit.tournament, uid)
        winner = winner_for(edit.tournament, player, {})
        if not winner.given:
            return
        if seen is not None and seen.partition(".")[2] != winner.seen.partition(".")[2]:
            raise _changed(player)
        _store(edit, player, Prize())
        message = Message(gettext_noop("Unticked the prize of %(name)s."), {"name": str(player)})
        edit.record(Action.HAND_OUT, message, players=[player], affects_play=False)


def _store(edit: Edit, player: Player, prize: Prize) -> None:
    """Keep to one row, even an empty one, so that undoing an older tick finds the later ones in its way."""
    values = {"amount": prize.amount, "unit": prize.unit.value, "item": prize.item, "note": prize.note}
    if rows := list(player.handouts.order_by("pk")):
        edit.update(rows[0], **values)
        edit.remove(rows[1:])
    else:
        edit.add([Handout(player=player, **values)])


def _changed(player: Player) -> ConflictError:
    template = gettext_noop("The prize of %(name)s has changed, so nothing was saved. Look at it again.")
    return ConflictError("stale_form", template, name=str(player))
