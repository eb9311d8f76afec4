"""Who has a place in the event, who is waiting for one, and who has checked in."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet

from tournaments.models import Player, Tournament

Status = Player.Status

PLACE_HOLDERS = (Status.ACTIVE, Status.REGISTERED, Status.BENCHED)


@dataclass(frozen=True)
class Headcount:
    cap: int  # 0 for none.
    taken: int
    active: int
    registered: int
    waitlisted: int

    @property
    def free(self) -> int | None:
        """None where there is no cap."""
        return max(0, self.cap - self.taken) if self.cap else None

    @property
    def is_full(self) -> bool:
        """For a newcomer, who passes nobody on the waitlist."""
        return self.free is not None and (not self.free or self.waitlisted > 0)


def headcount(tournament: Tournament) -> Headcount:
    counts = Counter(dict(tournament.players.values_list("status").annotate(Count("pk"))))
    return Headcount(
        cap=tournament.config.option("player_cap"),
        taken=sum(counts[status] for status in PLACE_HOLDERS),
        active=counts[Status.ACTIVE],
        registered=counts[Status.REGISTERED],
        waitlisted=counts[Status.WAITLISTED],
    )


def entered(tournament: Tournament) -> QuerySet[Player]:
    """Everyone who is or was in the event, and nobody who waits for check-in or a place."""
    return tournament.players.exclude(status__in=Player.WAITING)


def in_order_of_entry(tournament: Tournament, status: Player.Status) -> QuerySet[Player]:
    return tournament.players.filter(status=status).order_by(F("requeued_at").asc(nulls_first=True), "pk")


def waitlist_positions(tournament: Tournament) -> dict[int, int]:
    """From 1, by the player's id."""
    waiting = in_order_of_entry(tournament, Status.WAITLISTED).values_list("pk", flat=True)
    return {pk: position for position, pk in enumerate(waiting, 1)}


def has_started(tournament: Tournament) -> bool:
    return tournament.rounds.published().exists()


def check_in_is_open(tournament: Tournament) -> bool:
    """Publishing round 1 closes it too. Staff can still check a latecomer in."""
    return (
        tournament.config.option("check_in")
        and tournament.check_in != Tournament.CheckIn.CLOSED
        and not has_started(tournament)
    )


def phones_check_in(tournament: Tournament) -> bool:
    return tournament.check_in == Tournament.CheckIn.PHONES and check_in_is_open(tournament)
