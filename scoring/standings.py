"""Standings as data: what every scoring produces, and what the database caches."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Tournament
from scoring.arithmetic import over_common_denominator

Value = Fraction | float | int

FLOAT_HALF = 0.501  # A little over, so that noise cannot round two equal values that end in 5 apart.


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    label: str  # A short header.
    title: str
    decimals: int = 0  # As shown.
    percent: bool = False
    lower_is_better: bool = False
    compared_at: int | None = None  # Decimals of the value itself; None compares exactly.
    exported: bool = False  # The log's standings exports append it to their own fields.
    within_group: bool = False  # It says nothing about two players from different groups.

    def format(self, value: Value, decimals: int | None = None) -> str:
        places = self.decimals if decimals is None else decimals
        if decimals is None and not (places or self.percent) and value != int(value):
            return self.format(value, 2).rstrip("0").rstrip(".")  # Whole as a rule, but points can be shared.
        scaled = _half_up(value * 100 if self.percent else value, places)
        whole, rest = divmod(abs(scaled), 10**places)
        digits = f"{whole}.{rest:0{places}}" if places else str(whole)
        return "-" * (scaled < 0) + digits + "%" * self.percent

    def sort_keys(self, values: Sequence[Value]) -> list[int]:
        """Integers that ascend from the best value to the worst, equal where the values tie."""
        if self.compared_at is None:
            keys, _ = over_common_denominator(values)
        else:
            keys = [_half_up(value, self.compared_at) for value in values]
        return keys if self.lower_is_better else [-key for key in keys]


def _half_up(value: Value, decimals: int) -> int:
    scale: int = 10**decimals
    if isinstance(value, float):
        return math.floor(value * scale + FLOAT_HALF)
    return (2 * value.numerator * scale + value.denominator) // (2 * value.denominator)


@lru_cache(maxsize=4096)
def _fraction(text: str) -> Fraction:
    """Many players share a value, and a web process reads the standings again after every result."""
    return Fraction(*map(int, text.split("/")))


PLACE_IN_GROUP = Column(
    "place_in_group",
    gettext_noop("Place"),
    gettext_noop("Place in the group, not counting anyone ahead who has left"),
    lower_is_better=True,
)
POINTS_PER_MATCH = Column("points_per_match", gettext_noop("Pts/match"), gettext_noop("Points per match"), 2)


class GroupPlace(NamedTuple):
    """Where a player stands in one of several groups."""

    number: int
    rank: int
    tier: int  # The rank without those ahead who have left. The overall order goes by it.
    matches: int  # The most that anyone in the group has had.


@dataclass(frozen=True, slots=True)
class Row:
    """One player. Everything but `rank` is as of the last Swiss round."""

    uid: str
    rank: int
    swiss_rank: int
    points: int | float
    tiebreakers: Mapping[str, Value]
    wins: int  # Byes are not among them.
    losses: int
    draws: int
    byes: int
    out_after: int | None = None  # If a later phase started afresh without them: the round of these figures.
    group: GroupPlace | None = None
    # If several divisions have players: the one that both ranks count in, and the Swiss rank among everyone.
    division: str | None = None
    overall: int | None = None

    def value(self, column: Column) -> Value:
        """The tiebreaker in this column, or else the points."""
        if self.group and column is PLACE_IN_GROUP:
            return self.group.tier
        if self.group and column is POINTS_PER_MATCH:
            return Fraction(self.points) / max(1, self.group.matches)
        return self.tiebreakers.get(column.key, self.points)

    def to_json(self) -> dict[str, Any]:
        data = {entry.name: getattr(self, entry.name) for entry in fields(self)}
        exact = {key: str(v) if isinstance(v, Fraction) else v for key, v in self.tiebreakers.items()}
        for rare in ("out_after", "group", "division", "overall"):
            if data[rare] is None:
                del data[rare]
        return data | {"tiebreakers": exact}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], columns: Sequence[Column]) -> "Row":
        stored = ((column.key, data["tiebreakers"][column.key]) for column in columns)
        tiebreakers = {key: _fraction(value) if isinstance(value, str) else value for key, value in stored}
        group = GroupPlace(*data["group"]) if "group" in data else None
        return cls(**{**data, "tiebreakers": tiebreakers, "group": group})


def columns_across_groups(columns: Sequence[Column]) -> tuple[Column, ...]:
    """What orders players from different groups, given the tiebreakers within one."""
    return PLACE_IN_GROUP, POINTS_PER_MATCH, *(column for column in columns if not column.within_group)


class DivisionResult(NamedTuple):
    """What one division's standings have in place of the event's."""

    as_of: int
    has_winner: bool
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class Standings:
    as_of: int  # Rounds counted, playoffs included.
    rows: tuple[Row, ...]  # In rank order, division by division.
    points_column: Column
    columns: tuple[Column, ...] = ()  # The tiebreakers, in the order they apply.
    notes: tuple[Message, ...] = ()
    estimate: bool = False
    disqualified: tuple[Row, ...] = ()  # With rank 0. Their opponents' figures rest on them.
    # By UID, what the scoring kept so that an explanation need not repeat the maths.
    workings: Mapping[str, list[float]] = field(default_factory=dict)
    has_winner: bool = True  # False once the playoff has ended with nobody winning it, and nobody named.
    # By `Row.out_after`, the tiebreakers of those rows. Their phase may have had others than the last.
    earlier_columns: Mapping[int, tuple[Column, ...]] = field(default_factory=dict)
    by_group: bool = False  # The last round counted was played in several groups, each ranked on its own.
    divisions: Mapping[str, DivisionResult] = field(default_factory=dict)  # Empty for a plain event.

    @cached_property
    def row_of(self) -> Mapping[str, Row]:
        return {row.uid: row for row in self.rows}

    @property
    def swiss_order(self) -> list[str]:
        """Across divisions, as pairing needs it."""
        return [row.uid for row in sorted(self.rows, key=lambda row: row.overall or row.swiss_rank)]

    def of_division(self, name: str | None) -> "Standings":
        """One division's, which read as a plain event's. Those of a plain event stay as they are."""
        if not name or name not in self.divisions:
            return self
        return replace(
            self,
            rows=tuple(row for row in self.rows if row.division == name),
            disqualified=tuple(row for row in self.disqualified if row.division == name),
            divisions={},
            **self.divisions[name]._asdict(),
        )

    def by_division(self) -> dict[str, "Standings"]:
        """Each division's, youngest first. A plain event's are under ""."""
        return {name: self.of_division(name) for name in self.divisions or [""]}

    def place_of(self, row: Row) -> GroupPlace | None:
        """The row's place in a group, while the standings go by group."""
        return row.group if self.by_group and not row.out_after else None

    @cached_property
    def rows_as_shown(self) -> Sequence[Row]:
        """Group by group where there are groups, and otherwise in rank order."""
        if not self.by_group:
            return self.rows
        return sorted(self.rows, key=lambda row: place.number if (place := self.place_of(row)) else math.inf)

    def separating(self, first: Row, second: Row) -> Column | None:
        """The first column in which two players differ."""
        columns = self.earlier_columns.get(first.out_after or 0, self.columns)
        are_apart = first.group and second.group and first.group.number != second.group.number
        for column in columns_across_groups(columns) if are_apart else (self.points_column, *columns):
            if len(set(column.sort_keys([first.value(column), second.value(column)]))) > 1:
                return column
        return None

    def to_json(self) -> dict[str, Any]:
        divisions = [
            [name, own.as_of, own.has_winner, [note.to_json() for note in own.notes]]
            for name, own in self.divisions.items()
        ]
        return {
            "as_of": self.as_of,
            "rows": [row.to_json() for row in self.rows],
            "points_column": asdict(self.points_column),
            "columns": [asdict(column) for column in self.columns],
            "notes": [note.to_json() for note in self.notes],
            "estimate": self.estimate,
            "disqualified": [row.to_json() for row in self.disqualified],
            "workings": dict(self.workings),
            "has_winner": self.has_winner,
            "earlier_columns": {str(k): list(map(asdict, v)) for k, v in self.earlier_columns.items()},
            "by_group": self.by_group,
            **({"divisions": divisions} if divisions else {}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Standings":
        columns = tuple(Column(**column) for column in data["columns"])
        earlier = {
            int(number): tuple(Column(**column) for column in listed)
            for number, listed in data.get("earlier_columns", {}).items()
        }

        def read(row: Mapping[str, Any]) -> Row:
            return Row.from_json(row, earlier.get(row.get("out_after", 0), columns))

        return cls(
            as_of=data["as_of"],
            rows=tuple(map(read, data["rows"])),
            points_column=Column(**data["points_column"]),
            columns=columns,
            notes=tuple(map(Message.from_json, data["notes"])),
            estimate=data["estimate"],
            disqualified=tuple(map(read, data["disqualified"])),
            workings=data["workings"],
            has_winner=data.get("has_winner", True),
            earlier_columns=earlier,
            by_group=data.get("by_group", False),
            divisions={
                name: DivisionResult(as_of, has_winner, tuple(map(Message.from_json, notes)))
                for name, as_of, has_winner, notes in data.get("divisions", ())
            },
        )


def flat_rows(tournament: Tournament, standings: Standings) -> list[dict[str, Any]]:
    """The rows for programs: plain JSON values at full precision.

    A row from an earlier phase has that phase's tiebreakers, and None for those that it lacked.
    """
    return [
        {
            "rank": row.rank,
            "uid": row.uid,
            "name": tournament.players_by_uid[row.uid].name,
            **({"division": row.division} if row.division else {}),
            "points": row.points,
            **dict.fromkeys(column.key for column in standings.columns),
            **{key: float(v) if isinstance(v, Fraction) else v for key, v in row.tiebreakers.items()},
            "wins": row.wins,
            "losses": row.losses,
            "draws": row.draws,
            "byes": row.byes,
            **({"out_after": row.out_after} if row.out_after else {}),
            **({"group": row.group.number, "group_rank": row.group.rank} if row.group else {}),
        }
        for row in standings.rows
    ]
