"""Whether it is too late to change between tables of two and pods."""

from rulebook.messages import gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.events.configuration.own_game import changes_tables
from tournaments.models import Reservation, Tournament


def refuse_other_tables(tournament: Tournament, ruleset: str) -> None:
    """Refuse a change to this ruleset, or an undo that leads to it, once anyone has a seat."""
    if not changes_tables(tournament.settings["ruleset"], ruleset):
        return
    by_hand = Reservation.objects.filter(player__tournament=tournament, kind=Reservation.Kind.SEAT)
    if tournament.rounds.exists() or by_hand.exists():
        raise ConflictError(
            "tables_settled",
            gettext_noop(
                "Players have been seated. To change between one against one and pods, first take back "
                "every round, published or not, and any seating by hand."
            ),
        )
