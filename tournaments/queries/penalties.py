"""What the penalties on record mean for a round."""

from collections.abc import Iterable

from django.db.models import Count, Exists, Max, OuterRef, QuerySet, Subquery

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
    """The game losses that `game_losses_of_seat` counts."""
    earlier = Seat.objects.filter(player=seat.player_id, round__number__lt=seat.round.number)
    return Penalty.objects.filter(
        player=seat.player_id,
        kind=Penalty.Kind.GAME_LOSS,
        forfeit=False,
        round_number__gt=earlier.aggregate(last=Max("round__number", default=0))["last"],
        round_number__lte=seat.round.number,
    )


def game_losses_of_seat() -> Subquery:
    """To annotate seats. A game loss counts in its player's first match from its round on."""
    earlier_matches = Seat.objects.filter(
        player=OuterRef("player"),
        round__number__gte=OuterRef("round_number"),
        round__number__lt=OuterRef(OuterRef("round__number")),
    )
    due = Penalty.objects.filter(
        ~Exists(earlier_matches),
        player=OuterRef("player"),
        kind=Penalty.Kind.GAME_LOSS,
        forfeit=False,
        round_number__lte=OuterRef("round__number"),
    )
    return Subquery(due.values("player").annotate(count=Count("pk")).values("count"))
