"""Who wins the event if it ends as it stands."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

import scoring
from tournaments.core.loading import load_snapshot
from tournaments.models import Mark, Player, Seat, Tournament
from tournaments.standings.queries.computed import Computed, exact_standings, snapshot_at

NOBODY = "nobody"  # In place of a winner's UID, in forms and requests.


def winner_key(winner: Player | None) -> str:
    return winner.uid if winner else NOBODY


def current_winner(tournament: Tournament) -> Player | None:
    """Return the winner by the rows as they are, even inside a transaction. It may compute standings."""
    loaded = load_snapshot(tournament.pk)
    if loaded.event.config.scoring_logic not in scoring.SCORINGS:
        return None
    standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
    return tournament.players.filter(uid=scoring.winner(loaded.event, standings) or "").first()


def nameable_winners(tournament: Tournament) -> QuerySet[Player]:
    """Return whom staff may name where nobody won the playoff: anyone in it who is not disqualified."""
    playoff = tournament.rounds.published().playoff()
    seated = Seat.objects.filter(round__in=playoff).values("player")
    marked = Mark.objects.filter(round__in=playoff, kind__in=Mark.PLACES).values("player")
    in_it = tournament.players.filter(Q(pk__in=seated) | Q(pk__in=marked))
    return in_it.exclude(status=Player.Status.DISQUALIFIED).order_by("seed", "search_name")


@dataclass(frozen=True)
class Outlook:
    winner: Player | None
    nameable: list[Player]  # Empty unless it is for staff to name the winner.

    @property
    def key(self) -> str:
        return winner_key(self.winner)


def outlook(
    tournament: Tournament, stored: Computed[scoring.Standings], *, in_playoff: bool
) -> Outlook | None:
    """Return who would win, from the stored standings. None while they are stale, as they may be wrong."""
    standings = stored.value
    if standings is None or stored.stale:
        return None
    if not (standings.has_winner and standings.rows):
        return Outlook(None, list(nameable_winners(tournament)))
    uid: str | None = standings.rows[0].uid
    if in_playoff and not tournament.finished:  # Ending a bracket early can change its leader.
        if (event := snapshot_at(tournament, stored.revision)) is None:
            return None
        uid = scoring.winner(event, standings)
    return Outlook(tournament.players.filter(uid=uid or "").first(), [])
