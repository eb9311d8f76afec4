"""The counts behind a metagame. Those of several events add up, and all of them can be stored as JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from rulebook.names import fold

UNKNOWN = ""
MOST_IN_MATCHUPS = 8


@dataclass(frozen=True)
class _Counters:
    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        total = cls()
        for part in parts:
            for name, counter in part._counters().items():
                getattr(total, name).update(counter)
        return total

    def to_json(self) -> dict[str, Any]:
        return {name: sorted(counter.items()) for name, counter in self._counters().items() if counter}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        counts = cls()
        for name, counter in counts._counters().items():
            counter.update({key if isinstance(key, str) else tuple(key): n for key, n in data.get(name, ())})
        return counts

    def _counters(self) -> dict[str, Counter[Any]]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(frozen=True)
class DeckCounts(_Counters):
    """One side's decks, or all of them in a game without sides. A deck's key is its name's `identity`."""

    entries: Counter[str] = field(default_factory=Counter)
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)  # By key and name.
    wins: Counter[str] = field(default_factory=Counter)
    draws: Counter[str] = field(default_factory=Counter)
    decided: Counter[tuple[str, int]] = field(default_factory=Counter)  # By key and the table's size.
    could_make_cut: Counter[str] = field(default_factory=Counter)
    made_cut: Counter[str] = field(default_factory=Counter)
    # By its own key and an opponent's, which is of the other side where there are sides.
    wins_against: Counter[tuple[str, str]] = field(default_factory=Counter)
    losses_against: Counter[tuple[str, str]] = field(default_factory=Counter)
    draws_against: Counter[tuple[str, str]] = field(default_factory=Counter)

    def most_played(self) -> list[str]:
        """The known decks' keys. Results play no part in the order, since they may be hidden."""
        return sorted(self.entries.keys() - {UNKNOWN}, key=lambda key: (-self.entries[key], fold(key), key))

    def names(self) -> dict[str, str]:
        """Each deck's commonest spelling, by key. Of equally common ones, mixed case wins."""

        def preference(spelling: tuple[str, str]) -> tuple[int, bool, str]:
            name = spelling[1]
            return -self.spellings[spelling], name.islower() or name.isupper(), name

        return dict(sorted(self.spellings, key=preference, reverse=True))

    def without_results(self) -> "DeckCounts":
        return DeckCounts(self.entries, self.spellings)

    def without_rare_matchups(self, opponents: "DeckCounts") -> "DeckCounts":
        """Only what a summary reads, which is far less to store. Add up first."""
        own, others = (set(each.most_played()[:MOST_IN_MATCHUPS]) for each in (self, opponents))

        def kept(pairs: Counter[tuple[str, str]]) -> Counter[tuple[str, str]]:
            return Counter({pair: n for pair, n in pairs.items() if pair[0] in own and pair[1] in others})

        return replace(
            self,
            wins_against=kept(self.wins_against),
            losses_against=kept(self.losses_against),
            draws_against=kept(self.draws_against),
        )


@dataclass(frozen=True)
class SeatCounts(_Counters):
    wins: Counter[tuple[int, int]] = field(default_factory=Counter)  # By pod size and seat. Seat 0 is nobody.


@dataclass(frozen=True)
class Counts:
    """All of an event's, or of several events of one game."""

    sides: Mapping[str, DeckCounts]  # By the side's marked name, which is blank in a game without sides.
    seats: SeatCounts = field(default_factory=SeatCounts)

    @property
    def names_a_deck(self) -> bool:
        return any(counts.entries.keys() - {UNKNOWN} for counts in self.sides.values())

    def opponents_of(self, side: str) -> DeckCounts:
        return next((counts for other, counts in self.sides.items() if other != side), self.sides[side])

    def only(self, *, decks: bool, results: bool) -> "Counts":
        """What is left for someone who may see only the decks, only the results, both or neither."""
        sides = {side: each if results else each.without_results() for side, each in self.sides.items()}
        return Counts(sides if decks else {}, self.seats if results else SeatCounts())

    def without_rare_matchups(self) -> "Counts":
        sides = {
            side: each.without_rare_matchups(self.opponents_of(side)) for side, each in self.sides.items()
        }
        return Counts(sides, self.seats)

    @classmethod
    def total(cls, parts: Sequence["Counts"]) -> "Counts":
        sides = dict.fromkeys(side for part in parts for side in part.sides)
        return cls(
            {
                side: DeckCounts.total(part.sides[side] for part in parts if side in part.sides)
                for side in sides
            },
            SeatCounts.total(part.seats for part in parts),
        )

    def to_json(self) -> dict[str, Any]:
        sides = [[side, counts.to_json()] for side, counts in self.sides.items()]
        return {"sides": sides, "seats": self.seats.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Counts":
        sides = {side: DeckCounts.from_json(counts) for side, counts in data.get("sides", ())}
        return cls(sides, SeatCounts.from_json(data.get("seats", {})))
