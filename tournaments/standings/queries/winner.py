"""Who wins the event if it ends as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

import scoring
from tournaments.core.loading import load_snapshot
from tournaments.models import Mark, Player, Seat, Tournament
from tournaments.standings.queries.computed import Computed, exact_standings, snapshot_at

NOBODY = "nobody"  # In place of a winner's UID, in forms and requests.

Winners = Mapping[str, Player | None]  # By division. A plain event's is under "".


def winner_key(winner: Player | None) -> str:
    return winner.uid if winner else NOBODY


def winners_key(winners: Winners) -> str:
    """Return one key for the winners of all divisions. In a plain event it is the `winner_key`."""
    return ",".join(sorted(map(winner_key, winners.values())))


def _with_players(tournament: Tournament, uids: Mapping[str, str | None]) -> Winners:
    found = {player.uid: player for player in tournament.players.filter(uid__in=filter(None, uids.values()))}
    return {division: found.get(uid or "") for division, uid in uids.items()}


def current_winners(tournament: Tournament) -> Winners:
    """Return the winners by the rows as they are, even inside a transaction. It may compute standings."""
    loaded = load_snapshot(tournament.pk)
    if loaded.event.config.scoring_logic not in scoring.SCORINGS:
        return {"": None}
    standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
    return _with_players(tournament, scoring.winners(loaded.event, standings))


def current_winner(tournament: Tournament) -> Player | None:
    """Return the winner, who with divisions is that of the last."""
    return list(current_winners(tournament).values())[-1]


def nameable_winners(tournament: Tournament) -> QuerySet[Player]:
    """Return whom staff may name where nobody won the playoff: anyone in it who is not disqualified."""
    playoff = tournament.rounds.published().playoff()
    seated = Seat.objects.filter(round__in=playoff).values("player")
    marked = Mark.objects.filter(round__in=playoff, kind__in=Mark.PLACES).values("player")
    in_it = tournament.players.filter(Q(pk__in=seated) | Q(pk__in=marked))
    return in_it.exclude(status=Player.Status.DISQUALIFIED).order_by("seed", "search_name")


@dataclass(frozen=True)
class Outlook:
    winner: Player | None  # With divisions, that of the last.
    nameable: Mapping[str, list[Player]]  # By division, where it is for staff to name a winner.
    by_division: Winners = field(default_factory=dict)  # Empty for a plain event.

    @property
    def key(self) -> str:
        return winners_key(self.by_division or {"": self.winner})


def outlook(
    tournament: Tournament, stored: Computed[scoring.Standings], *, in_playoff: bool
) -> Outlook | None:
    """Return who would win, from the stored standings. None while they are stale, as they may be wrong."""
    standings = stored.value
    if standings is None or stored.stale:
        return None
    parts = standings.by_division()
    uids = {name: own.rows[0].uid if own.has_winner and own.rows else None for name, own in parts.items()}
    unwon = [name for name, uid in uids.items() if uid is None]
    if in_playoff and not tournament.finished and any(uids.values()):
        # Ending a bracket early can change its leader.
        if (event := snapshot_at(tournament, stored.revision)) is None:
            return None
        uids = scoring.winners(event, standings)
    candidates = nameable_winners(tournament) if unwon else ()
    nameable = {
        name: own
        for name in unwon
        if (own := [p for p in candidates if name in ("", tournament.config.division_of(p.division))])
    }
    winners = _with_players(tournament, uids)
    return Outlook(list(winners.values())[-1], nameable, winners if standings.divisions else {})
