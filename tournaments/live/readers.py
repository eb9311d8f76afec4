"""Who has a page open, and how far it has followed the event."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from django.core import signing

from tournaments.models import Tournament

STREAM_PATH = "/stream"
_SALT = "live-ticket"
_MAX_DIGITS = 18  # What a database integer holds.


@dataclass(frozen=True, slots=True)
class Ticket:
    """Stands in for the cookies on a stream. It never expires, since what it names is checked throughout."""

    slug: str
    account: int | None = None
    credential: int | None = None
    player: int | None = None
    personal: bool = False  # The page is about this player alone.
    language: str = "en"  # Of the words in a pushed place.
    read_only: bool = False  # A page for staff, rendered while the event was frozen or archived.

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(astuple(self))


@dataclass(frozen=True, slots=True)
class Position:
    revision: int
    change: int  # The id of the latest entry in the history.

    def __str__(self) -> str:
        return f"{self.revision}.{self.change}"

    @classmethod
    def of(cls, tournament: Tournament) -> "Position":
        """As of when `tournament` was read, so that a page never claims what came while it was drawn."""
        earlier = tournament.changes.filter(at__lte=tournament.active_at)
        return cls(tournament.revision, earlier.values_list("pk", flat=True).last() or 0)


@dataclass(eq=False, slots=True)
class Reader:
    ticket: Ticket
    position: Position
    place: str  # The key of the place that a personal page shows.

    @classmethod
    def from_query(cls, query: Mapping[str, object]) -> "Reader | None":
        """None unless it is what a page of this server sends."""
        numbers = str(query.get("position")).split(".")
        if len(numbers) != 2 or not all(n.isdecimal() and len(n) <= _MAX_DIGITS for n in numbers):
            return None
        try:
            ticket = Ticket(*signing.Signer(salt=_SALT).unsign_object(str(query.get("ticket"))))
        except signing.BadSignature:
            return None
        return cls(ticket, Position(*map(int, numbers)), str(query.get("place", "")))
