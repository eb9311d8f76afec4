"""What the penalties on record mean for a round."""

from collections.abc import Iterable

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from tournaments.models import Penalty, Player, Seat


def forfeits(players: Iterable[Player], number: int) -> QuerySet[Penalty]:
    """The penalties that cost these players this round."""
    given = Penalty.objects.filter(player__in=players, round_number=number, forfeit=True)
    return given.select_related("player").order_by("pk")


def no_shows(players: Iterable[Player], number: int) -> set[str]:
    """The UIDs of those who lost this round by not showing up, and for no other reason."""
    given = list(forfeits(players, number).values_list("player__uid", "kind"))
    return {uid for uid, _ in given} - {uid for uid, kind in given if kind != Penalty.Kind.NO_SHOW}


def game_losses_at(seat: Seat) -> QuerySet[Penalty]:
    """The game losses that count in this seat's match."""
    return _game_losses_in(seat.player_id, seat.round.number)


def game_losses_of_seat() -> Subquery:
    """How many those are, to annotate seats."""
    due = _game_losses_in(OuterRef("player"), OuterRef("round__number"))
    return Subquery(due.values("player").annotate(count=Count("pk")).values("count"))


def _game_losses_in(player: int | OuterRef, number: int | OuterRef) -> QuerySet[Penalty]:
    """A game loss counts in its player's first match from its round on."""
    matches = Seat.objects.filter(player=OuterRef("player"), round__number__gte=OuterRef("round_number"))
    first = Subquery(matches.order_by("round__number").values("round__number")[:1])
    given = Penalty.objects.filter(Q(player=player), kind=Penalty.Kind.GAME_LOSS, forfeit=False)
    return given.alias(counts_in=first).filter(counts_in=number)
