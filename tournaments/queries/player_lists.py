"""What adding a list of players would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from interchange.player_lists import Duplicate, Entry, PlayerList, find_duplicates
from tournaments.commands.places import statuses_for_newcomers
from tournaments.models import Player, Tournament


def duplicates_among(entries: Sequence[Entry], tournament: Tournament | None) -> dict[int, Duplicate]:
    return find_duplicates(entries, tournament.players.values_list("name", "label") if tournament else ())


@dataclass(frozen=True, slots=True)
class Line:
    position: int
    entry: Entry
    duplicate: Duplicate | None


@dataclass(frozen=True)
class Preview:
    found: PlayerList
    tournament: Tournament | None = None  # None for an event that the list is to start.

    @cached_property
    def lines(self) -> list[Line]:
        duplicates = duplicates_among(self.found.entries, self.tournament)
        return [Line(at, entry, duplicates.get(at)) for at, entry in enumerate(self.found.entries, 1)]

    @cached_property
    def duplicates(self) -> list[Line]:
        return [line for line in self.lines if line.duplicate]

    @cached_property
    def new(self) -> list[Line]:
        return [line for line in self.lines if not line.duplicate]

    @cached_property
    def waitlisted(self) -> int:
        """How many of the new players would wait."""
        if self.tournament is None:
            return 0
        statuses = statuses_for_newcomers(self.tournament, len(self.new), by_staff=True)
        return statuses.count(Player.Status.WAITLISTED)

    @cached_property
    def digest(self) -> str:
        """Changes with anything that the organizer should see before confirming."""
        return sha256(ascii(self.lines).encode()).hexdigest()
