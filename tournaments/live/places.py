"""Where each player is in the latest published round: the part of their page that cannot wait."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from tournaments.core.credentials import digest
from tournaments.core.search import seats_on_floor
from tournaments.models import Mark, Round
from tournaments.results.queries.careers import Appearance

MANY_READERS = 200  # From here on, reading a whole event's rows is quicker than listing the ones wanted.


@dataclass(frozen=True)
class Place:
    round: str = ""  # Its title.
    table: int | None = None
    seat: int | None = None
    names: tuple[str, ...] = ()  # In seat order.
    bye: bool = False
    sides: tuple[str, ...] = ()  # In seat order, where seats are sides.

    @cached_property
    def key(self) -> str:
        return digest(repr((self.round, self.table, self.seat, self.names, self.bye, self.sides)))[:12]

    @classmethod
    def of(cls, now: Appearance | None) -> "Place":
        if now is None:
            return cls()
        if now.table and now.line and (now.round.format.has_rounds or not now.table.is_over):
            names = tuple(player.display_name for player in now.table.players.values())
            return cls(str(now.round), now.table.pod.table, now.line.number, names, sides=now.round.sides)
        return cls(str(now.round), bye=now.mark is not None and now.mark.kind == Mark.Kind.BYE)


def places_in(round_: Round | None, players: Collection[int]) -> dict[int, Place]:
    """Return each player's place by id, in two queries."""
    if round_ is None:
        return dict.fromkeys(players, Place())
    title, sides = str(round_), round_.sides
    byes = set(round_.marks.filter(kind=Mark.Kind.BYE).values_list("player", flat=True))
    unseated, with_bye = Place(title), Place(title, bye=True)
    places = {player: with_bye if player in byes else unseated for player in players}
    seats = seats_on_floor(round_)
    if len(players) < MANY_READERS:
        seats = seats.filter(pod__in=seats.filter(player__in=players).values("pod"))
    tables: dict[int, dict[int, str]] = defaultdict(dict)
    for table, player, name in seats.order_by("number").values_list(
        "pod__table", "player", "player__display_name"
    ):
        tables[table][player] = name
    for table, seated in tables.items():
        names = tuple(seated.values())
        places |= {
            player: Place(title, table, seat, names, sides=sides) for seat, player in enumerate(seated, 1)
        }
    return places
