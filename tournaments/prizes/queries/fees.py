"""Who owes the entry fee, who has paid, and what was taken."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, QuerySet

from scoring.prizes.table import ZERO
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.models import Mark, Player, Seat, Tournament


def entries(tournament: Tournament) -> QuerySet[Player]:
    """Return those who owe the fee and count towards a pool: all who are playing or have been paired.

    Until round 1, those who have yet to check in count too.
    """
    rounds = tournament.rounds.published()
    seated = Seat.objects.filter(round__in=rounds).values("player")
    with_bye = Mark.objects.filter(round__in=rounds, kind=Mark.Kind.BYE).values("player")
    statuses = [Player.Status.ACTIVE] if rounds.exists() else [Player.Status.ACTIVE, Player.Status.REGISTERED]
    return tournament.players.filter(Q(status__in=statuses) | Q(pk__in=seated) | Q(pk__in=with_bye))


def entry_count(tournament: Tournament) -> int:
    ignored = (Scope.CLOCK, Scope.CALLS, Scope.TABLE, Scope.RESULT)
    return cached(tournament, "entry count", lambda: entries(tournament).count(), ignores=ignored)


def balance(tournament: Tournament, player: Player) -> Decimal:
    """Return the fee less what the entry has paid, which is negative if that was too much."""
    return (tournament.fee or ZERO) - (player.paid or ZERO)


@dataclass(frozen=True)
class Takings:
    paid: list[Player]  # Everyone who has paid anything. All three lists are in order of name.
    unpaid: list[Player]  # The entries that owe all or part of the fee.
    refundable: list[Player]  # They paid more than the fee, or paid and have no part in the event.
    taken: Decimal
    outstanding: Decimal


def takings(tournament: Tournament) -> Takings:
    owing = set(entries(tournament).values_list("pk", flat=True))
    players = list(tournament.players.defer("decklist", "extra").order_by("search_name"))
    paid = [player for player in players if player.paid]
    unpaid = [player for player in players if player.pk in owing and balance(tournament, player) > 0]
    return Takings(
        paid,
        unpaid,
        refundable=[player for player in paid if player.pk not in owing or balance(tournament, player) < 0],
        taken=sum((player.paid or ZERO for player in paid), ZERO),
        outstanding=sum((balance(tournament, player) for player in unpaid), ZERO),
    )
