"""What is fixed for the round that is paired next."""

from collections import defaultdict

from django.db.models import QuerySet

from pairing import Arrangement
from tournaments.core.lookups import next_round_number
from tournaments.judging.queries.penalties import forfeits
from tournaments.models import Penalty, Player, Reservation, Tournament

Kind = Reservation.Kind


def reservations_in(tournament: Tournament) -> QuerySet[Reservation]:
    return Reservation.objects.filter(player__tournament=tournament)


def losing_next_round(tournament: Tournament) -> list[str]:
    """Return the UIDs of those with a match loss in the next round.

    It reads the penalties, which outlast a drop and a new pairing.
    """
    active = tournament.players.filter(status=Player.Status.ACTIVE)
    losses = forfeits(active, next_round_number(tournament)).exclude(kind=Penalty.Kind.NO_SHOW)
    return list(losses.values_list("player__uid", flat=True))


def arrangement_of(tournament: Tournament) -> Arrangement:
    groups: dict[tuple[str, int], tuple[str, ...]] = defaultdict(tuple)
    reserved = reservations_in(tournament).order_by("pk").values_list("player__uid", "kind", "group")
    places = {uid: (kind, group) for uid, kind, group in reserved}
    for uid, place in (places | dict.fromkeys(losing_next_round(tournament), (Kind.GAME_LOSS, 0))).items():
        groups[place] += (uid,)
    return Arrangement(
        groups=tuple(uids for (kind, _), uids in groups.items() if kind == Kind.SEAT),
        byes=groups[Kind.BYE, 0],
        game_losses=groups[Kind.GAME_LOSS, 0],
        sitting_out=groups[Kind.SITTING_OUT, 0],
    )
