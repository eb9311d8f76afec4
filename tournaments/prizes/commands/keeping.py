"""Money that has changed hands stays on record, whatever else happens to an entry or its event."""

from collections.abc import Iterable

from rulebook.messages import gettext_noop
from tournaments.core.actions import Action
from tournaments.core.editing import Edit
from tournaments.core.errors import ConflictError
from tournaments.core.text import listed
from tournaments.models import Handout, Player, Tournament


def refuse_if_ticked(players: Iterable[Player]) -> None:
    """Refuse to remove entries that have paid or were handed a prize, which would drop out of the totals."""
    players = list(players)
    given = Handout.objects.given().filter(player__tournament__in={each.tournament_id for each in players})
    handed = set(given.values_list("player", flat=True))
    if names := [str(player) for player in players if player.paid or player.pk in handed]:
        raise ConflictError(
            "has_paid",
            gettext_noop(
                "This would remove %(names)s, marked as paid or as handed a prize. "
                "Staff must settle that and untick it first."
            ),
            names=listed(names),
        )


def ticked_since(tournament: Tournament, revision: int) -> bool:
    """Return whether a payment or a prize may have been ticked or unticked after that revision."""
    actions = (Action.SET_PAID, Action.HAND_OUT, Action.UNDO)
    return tournament.changes.filter(revision__gt=revision, action__in=actions).exists()


def move_payment(edit: Edit, source: Player, target: Player) -> None:
    """Add what one entry has paid to another, which takes its place."""
    for entry in (source, target):
        entry.refresh_from_db(fields=["paid"])
    if source.paid:
        edit.update(target, paid=(target.paid or 0) + source.paid)
        edit.update(source, paid=None)
