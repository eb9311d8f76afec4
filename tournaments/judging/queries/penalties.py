"""What the penalties on record mean for a round."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from tournaments.models import Penalty, Player, Seat, TeamMember


class SeatPenalty(NamedTuple):
    """A game loss or match loss, as it counts in a team match that is played seat against seat."""

    team: str  # Its UID.
    seat: int  # 0 for every seat.
    loses_match: bool


def forfeits(players: Iterable[Player], number: int) -> QuerySet[Penalty]:
    """Return the penalties that cost these players this round."""
    given = Penalty.objects.filter(player__in=players, round_number=number, forfeit=True)
    return given.select_related("player").order_by("pk")


def no_shows(players: Iterable[Player], number: int) -> set[str]:
    """Return the UIDs of those who lost this round by not showing up, and for no other reason."""
    given = list(forfeits(players, number).values_list("player__uid", "kind"))
    return {uid for uid, _ in given} - {uid for uid, kind in given if kind != Penalty.Kind.NO_SHOW}


def game_losses_at(seat: Seat) -> QuerySet[Penalty]:
    """Return the game losses that count in this seat's match."""
    return _game_losses_in(seat.player_id, seat.round.number)


def game_losses_by_seat(seats: Collection[Seat]) -> dict[int, int]:
    """Return the number of game losses that count at each seat that has any, by the seat's id."""
    # Nearly always there are none, and the query that places them takes long to build.
    given = Penalty.objects.filter(player__in={seat.player_id for seat in seats}, kind=Penalty.Kind.GAME_LOSS)
    if not (players := set(given.values_list("player", flat=True))):
        return {}
    theirs = Seat.objects.filter(pk__in=[seat.pk for seat in seats if seat.player_id in players])
    return dict(theirs.annotate(count=game_losses_of_seat()).filter(count__gt=0).values_list("pk", "count"))


def seat_penalties_of(seats: Collection[Seat]) -> dict[int, list[SeatPenalty]]:
    """Return what counts against the members of the teams in these seats, by the id of the team's seat."""
    kinds = (Penalty.Kind.GAME_LOSS, Penalty.Kind.LOSS)
    given = Penalty.objects.filter(player__in={s.player_id for s in seats}, kind__in=kinds, forfeit=False)
    teams = set(given.values_list("player", flat=True))
    seat_of = dict(TeamMember.objects.filter(player__in=teams).values_list("uid", "seat")) | {"": 0}
    found = {}
    for seat in (seat for seat in seats if seat.player_id in teams):
        lost = given.filter(player=seat.player_id, kind=Penalty.Kind.LOSS, round_number=seat.round.number)
        found[seat.pk] = [
            SeatPenalty(seat.player.uid, seat_of[penalty.member_uid], penalty.kind == Penalty.Kind.LOSS)
            for penalty in (*game_losses_at(seat), *lost.exclude(member_uid=""))
            if penalty.member_uid in seat_of
        ]
    return found


def game_losses_of_seat() -> Subquery:
    """Return a subquery that counts each seat's game losses, for `annotate`."""
    due = _game_losses_in(OuterRef("player"), OuterRef("round__number"))
    return Subquery(due.values("player").annotate(count=Count("pk")).values("count"))


def _game_losses_in(player: int | OuterRef, number: int | OuterRef) -> QuerySet[Penalty]:
    """Return the game losses that count in this round.

    Each counts in its player's first match from its round on.
    """
    matches = Seat.objects.filter(player=OuterRef("player"), round__number__gte=OuterRef("round_number"))
    first = Subquery(matches.order_by("round__number").values("round__number")[:1])
    given = Penalty.objects.filter(Q(player=player), kind=Penalty.Kind.GAME_LOSS, forfeit=False)
    return given.alias(counts_in=first).filter(counts_in=number)
