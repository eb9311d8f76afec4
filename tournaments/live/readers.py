"""Who has a page open, and how far it has followed its event or season."""

import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from django.core import signing

STREAM_PATH = "/stream"
SEASON_PREFIX = "seasons/"  # No event's slug has a slash.
_SALT = "live-ticket"
# As many digits as a database integer holds. A page from an earlier release adds a second number.
_POSITION = re.compile(r"([0-9]{1,18})(\.[0-9]{1,18})?")


def season_slug(slug: str) -> str:
    """Return what stands for a season's slug in a ticket, where events and seasons share one field."""
    return SEASON_PREFIX + slug


@dataclass(frozen=True, slots=True)
class Ticket:
    """Stands in for the cookies on a stream. It never expires, since what it names is checked throughout."""

    slug: str  # An event's, or a `season_slug`.
    account: int | None = None
    credential: int | None = None
    player: int | None = None
    personal: bool = False  # The page is about this player alone.
    language: str = "en"  # Of the words in a pushed place or announcement.
    read_only: bool = False  # A page for staff, rendered while the event was frozen or archived.

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(astuple(self))


@dataclass(eq=False, slots=True)
class Reader:
    ticket: Ticket
    position: int  # The revision as of which the page is current.
    place: str  # The key of the place that the player last saw. Their other pages send it only to ring.

    @property
    def follows_place(self) -> bool:
        return self.ticket.personal or bool(self.ticket.player and self.place)

    @classmethod
    def from_query(cls, query: Mapping[str, object]) -> "Reader | None":
        """Return the reader that a page of this server sent, or None for anything else."""
        if not (position := _POSITION.fullmatch(str(query.get("position")))):
            return None
        try:
            ticket = Ticket(*signing.Signer(salt=_SALT).unsign_object(str(query.get("ticket"))))
        except signing.BadSignature:
            return None
        return cls(ticket, int(position[1]), str(query.get("place", "")))
