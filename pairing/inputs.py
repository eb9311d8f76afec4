"""Everything that one round's pairing depends on. Stored with the round, so that it can be paired again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from rulebook.config import SWISS
from rulebook.params import Values
from rulebook.seats import NO_HISTORY
from rulebook.snapshot import seed_order

# Raise this whenever the same inputs and seed would give a different round, and keep the old way for
# inputs that name an earlier method, so that their rounds still verify.
METHOD = 4

Uids = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Arrangement:
    """What staff fixed by hand for the coming round."""

    byes: Uids = ()
    game_losses: Uids = ()
    sitting_out: Uids = ()
    groups: tuple[Uids, ...] = ()  # Each is seated together, and filled up if there is room.


class Entrant(NamedTuple):
    uid: str
    points: float = 0.0
    met: tuple[int, ...] = ()  # Indexes into `Inputs.entrants`, once for each meeting.
    byes: int = 0
    short_pods: int = 0
    games: int = 0
    seat_total: float = 0.0
    tags: tuple[str, ...] = ()  # Empty in a round where tags do not apply.
    pinned_table: int | None = None
    # Where seats are sides: games on the first less games on the second, and whom the first was against.
    bias: int = 0
    first_against: tuple[int, ...] = ()

    @property
    def mean_seat_value(self) -> float:
        return self.seat_total / self.games if self.games else NO_HISTORY


class OpenPod(NamedTuple):
    """A pod that another program began to fill."""

    uid: str
    table: int
    players: Uids
    full: bool
    extra: Values


class Grouping(NamedTuple):
    """What a phase with groups, or divisions that play apart, ask of a round."""

    groups: tuple[Uids, ...]  # Players meet only within one.
    tables: tuple[Uids, ...]  # These three are the format's fixtures.
    byes: Uids
    resting: Uids
    rounds_left: int  # In these groups, after this one.
    # If the format keeps a schedule: for each group, who may still meet, by their places in it.
    owed: tuple[tuple[tuple[int, int], ...], ...] = ()
    circles: tuple[Uids, ...] = ()  # In each, by seat, players meet whoever sits opposite.
    names: tuple[tuple[str, ...], ...] = ()  # If the groups are made of divisions: those of each.
    lengths: tuple[int, ...] = ()  # And then in Swiss, the last round of each.

    @property
    def keeps_schedule(self) -> bool:
        return bool(self.owed)

    @property
    def group_of(self) -> dict[str, int]:
        """Each player's index into `groups`."""
        return {uid: index for index, group in enumerate(self.groups) for uid in group}


@dataclass(frozen=True)
class Inputs:
    event: str
    number: int
    stage: int
    logic: str
    entrants: tuple[Entrant, ...]  # Those in the running, best first.
    pod_sizes: tuple[int, ...]
    allow_bye: bool
    max_byes: int
    options: Values  # Every pairing option, at its default where the game has no use for it.
    params: Values = field(default_factory=dict)
    refused_logic: str | None = None  # What the settings asked for, if `logic` stands in for it.
    seat_win_rates: tuple[float, ...] = ()  # Empty where the better-ranked player takes the first seat.
    sides: tuple[str, ...] = ()  # Their marked names, in a round whose seats are sides.
    rounds_left: int = 0  # Swiss rounds after this one.
    arrangement: Arrangement = Arrangement()
    dropped: Uids = ()
    disabled: Uids = ()
    seeds: Uids = ()  # Only for the first playoff round; `seeds_of` gives the ones to freeze.
    slots: tuple[tuple[int, ...], ...] = ()  # A playoff round, by place in the seeding. One alone is a bye.
    open_uid: str | None = None  # The round that this one completes.
    open_extra: Values = field(default_factory=dict)
    open_pods: tuple[OpenPod, ...] = ()
    method: int = METHOD
    starting_seeds: tuple[int, ...] = ()  # In a seeded round 1, each entrant's from 1, or 0 for none.
    grouping: Grouping | None = None
    # For a logic that plans its rounds together: the seats so far by UID, and the rounds after this one.
    seats_had: Mapping[str, list[int]] = field(default_factory=dict)
    games_ahead: int = 0

    @property
    def is_swiss(self) -> bool:
        return self.stage == SWISS

    @property
    def is_current(self) -> bool:
        """False if this version lacks the round's method, so that it need not come out the same."""
        return 1 <= self.method <= METHOD

    @cached_property
    def index_of(self) -> Mapping[str, int]:
        return {entrant.uid: index for index, entrant in enumerate(self.entrants)}

    @cached_property
    def division_index(self) -> Mapping[str, int]:
        """Each player's index into `grouping.names`. Empty unless divisions play apart."""
        return self.grouping.group_of if self.grouping and self.grouping.names else {}

    def seed_order(self, player: int) -> float:
        """A key that sorts indexes into `entrants` by starting seed."""
        return seed_order(self.starting_seeds[player] if self.starting_seeds else None)

    def to_json(self) -> dict[str, Any]:
        data = {entry.name: _as_lists(getattr(self, entry.name)) for entry in fields(self)}
        if self.grouping and not self.grouping.names:
            del data["grouping"][Grouping._fields.index("names") :]
        for name in ("starting_seeds", "grouping", "seats_had", "games_ahead"):
            if not data[name]:
                del data[name]  # So that a version without them can take the event over.
        by_hand = {
            entry.name: _as_lists(getattr(self.arrangement, entry.name)) for entry in fields(Arrangement)
        }
        return data | {"arrangement": by_hand}

    @classmethod
    def from_json(cls, data: Values) -> "Inputs":
        values = {name: _as_tuples(value) for name, value in data.items()}
        rebuilt: dict[str, Any] = {
            "entrants": tuple(Entrant(*row) for row in values["entrants"]),
            "grouping": Grouping(*values["grouping"]) if "grouping" in values else None,
            "open_pods": tuple(OpenPod(*row) for row in values["open_pods"]),
            "arrangement": Arrangement(**{name: _as_tuples(v) for name, v in data["arrangement"].items()}),
        }
        return cls(**values | rebuilt)


def closed_up(seeds: Sequence[int]) -> tuple[int, ...]:
    """Starting seeds counted from 1 with no gaps. 0, for none, stays."""
    places = {seed: place for place, seed in enumerate(sorted({0, *seeds}))}
    return tuple(places[seed] for seed in seeds)


def _as_lists(value: Any) -> Any:
    return [_as_lists(entry) for entry in value] if isinstance(value, tuple) else value


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
