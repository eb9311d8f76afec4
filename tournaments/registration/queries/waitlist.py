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
        """The number of free places, or None where there is no cap."""
        return max(0, self.cap - self.taken) if self.cap else None

    @property
    def is_full(self) -> bool:
        """Whether a newcomer has to wait. They pass nobody on the waitlist."""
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
    """Return everyone who is or was in the event, and nobody who waits for check-in or a place."""
    return tournament.players.exclude(status__in=Player.WAITING)


def in_order_of_entry(tournament: Tournament, status: Player.Status) -> QuerySet[Player]:
    return tournament.players.filter(status=status).order_by(F("requeued_at").asc(nulls_first=True), "pk")


def waitlist_positions(tournament: Tournament) -> dict[int, int]:
    """Return each waitlisted player's position, from 1, by their id."""
    waiting = in_order_of_entry(tournament, Status.WAITLISTED).values_list("pk", flat=True)
    return {pk: position for position, pk in enumerate(waiting, 1)}


def has_started(tournament: Tournament) -> bool:
    return tournament.rounds.published().exists()


def field_is_set(tournament: Tournament) -> bool:
    """Return whether round 1 is published or its groups are drawn. Whoever comes after that is late."""
    has_phases = "phase_settings" in tournament.settings
    return has_started(tournament) or (has_phases and tournament.players.exclude(group_seats=None).exists())


def check_in_is_open(tournament: Tournament) -> bool:
    """Return whether check-in is open.

    Publishing round 1 closes it, though staff can still check a latecomer in.
    """
    return (
        tournament.config.option("check_in")
        and tournament.check_in != Tournament.CheckIn.CLOSED
        and not has_started(tournament)
    )


def phones_check_in(tournament: Tournament) -> bool:
    return tournament.check_in == Tournament.CheckIn.PHONES and check_in_is_open(tournament)


def statuses_for_newcomers(tournament: Tournament, count: int, *, by_staff: bool) -> list[Player.Status]:
    if by_staff and field_is_set(tournament):
        return [Player.Status.ACTIVE] * count  # A late entry stands at the desk, and staff have said yes.
    places = headcount(tournament)
    placed = 0 if places.is_full else min(count, places.free or count)
    status = (
        Player.Status.ACTIVE if not by_staff and phones_check_in(tournament) else placed_status(tournament)
    )
    return [status] * placed + [Player.Status.WAITLISTED] * (count - placed)


def placed_status(tournament: Tournament) -> Player.Status:
    return Player.Status.REGISTERED if tournament.config.option("check_in") else Player.Status.ACTIVE
