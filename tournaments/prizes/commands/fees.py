"""The "paid" tick. It stores the amount, so that the total stays true when the fee changes."""

from decimal import Decimal

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_archived
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import find_player
from tournaments.models import Account, Player, Tournament


def mark_paid(actor: Account, tournament: Tournament, uid: str, *, fee: Decimal | None = None) -> bool:
    """Record that the entry has paid the fee, no more and no less, and return whether that is news.

    `fee` is the one that the actor was shown. If it has changed since, nothing is recorded.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        player, amount = find_player(edit.tournament, uid), edit.tournament.fee
        if not amount:
            raise RuleError("no_fee", gettext_noop("This event has no entry fee. Its owner can set one."))
        if fee not in (None, amount):
            template = gettext_noop("The entry fee has changed to %(amount)s, so nothing was saved.")
            raise ConflictError("stale_form", template, amount=str(amount))
        if is_news := edit.update(player, paid=amount):
            _record(edit, player, gettext_noop("Marked %(name)s as having paid %(amount)s."), amount)
        return is_news


def mark_unpaid(actor: Account, tournament: Tournament, uid: str) -> None:
    """Take the tick off, after a mistake or a refund."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_archived(edit.tournament)
        player = find_player(edit.tournament, uid)
        if amount := player.paid:
            edit.update(player, paid=None)
            _record(edit, player, gettext_noop("Took back the payment of %(amount)s by %(name)s."), amount)


def _record(edit: Edit, player: Player, template: str, amount: Decimal) -> None:
    message = Message(template, {"name": str(player), "amount": str(amount)})
    edit.record(Action.SET_PAID, message, players=[player], affects_play=False)
