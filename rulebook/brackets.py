"""Cuts for two-player games, as numbered games that name where their players come from."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class Origin(StrEnum):
    SEED = ""
    WINNER = "W"
    LOSER = "L"


class Source(NamedTuple):
    origin: Origin
    number: int  # Of the seed, or of the game.


class Fixture(NamedTuple):
    number: int
    depth: int  # Its round of the cut, from 0.
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class Bracket:
    size: int
    fixtures: tuple[Fixture, ...]

    @cached_property
    def sources(self) -> frozenset[Source]:
        return frozenset(source for fixture in self.fixtures for source in fixture.sources)

    @cached_property
    def is_double(self) -> bool:
        return any(source.origin is Origin.LOSER for source in self.sources)

    @property
    def second_final(self) -> Fixture | None:
        """Played only if the unbeaten finalist, who is the first final's first source, loses that."""
        return self.fixtures[-1] if self.is_double else None

    def knocks_out(self, fixture: Fixture) -> bool:
        return Source(Origin.LOSER, fixture.number) not in self.sources

    @cached_property
    def stages(self) -> tuple[int, ...]:
        """How many players are still in when each round begins."""
        return tuple(
            self.size - sum(self.knocks_out(fixture) for fixture in self.fixtures if fixture.depth < depth)
            for depth in range(self.fixtures[-1].depth + 1)
        )

    @cached_property
    def losers_side(self) -> frozenset[int]:
        """The numbers of the games in which both players have already lost once."""
        numbers: set[int] = set()
        for fixture in self.fixtures:
            if all(
                origin is Origin.LOSER or (origin is Origin.WINNER and number in numbers)
                for origin, number in fixture.sources
            ):
                numbers.add(fixture.number)
        return frozenset(numbers)


def _bracket(size: int, *rounds: str) -> Bracket:
    """A game is written `5:L3-W4`: game 5, the loser of 3 against the winner of 4. Bare numbers are seeds."""
    fixtures = []
    for depth, games in enumerate(rounds):
        for game in games.split():
            number, players = game.split(":")
            sources = (
                Source(Origin(text.rstrip("0123456789")), int(text.lstrip("WL")))
                for text in players.split("-")
            )
            fixtures.append(Fixture(int(number), depth, tuple(sources)))
    return Bracket(size, tuple(fixtures))


_OPENING_4 = "1:1-4 2:2-3"
_OPENING_8 = "1:1-8 2:4-5 3:2-7 4:3-6"
_OPENING_16 = "1:1-16 2:8-9 3:5-12 4:4-13 5:3-14 6:6-11 7:7-10 8:2-15"

SINGLE_ELIMINATION = (
    _bracket(2, "1:1-2"),
    _bracket(3, "1:2-3", "2:1-W1"),
    _bracket(4, _OPENING_4, "3:W1-W2"),
    _bracket(8, _OPENING_8, "5:W1-W2 6:W3-W4", "7:W5-W6"),
    _bracket(16, _OPENING_16, "9:W1-W2 10:W3-W4 11:W5-W6 12:W7-W8", "13:W9-W10 14:W11-W12", "15:W13-W14"),
)

DOUBLE_ELIMINATION = (
    _bracket(4, _OPENING_4, "3:W1-W2 4:L1-L2", "5:L3-W4", "6:W3-W5", "7:W6-L6"),
    _bracket(
        8,
        _OPENING_8,
        "5:W1-W2 6:W3-W4 7:L1-L2 8:L3-L4",
        "9:W5-W6 10:L6-W7 11:W8-L5",
        "12:W10-W11",
        "13:L9-W12",
        "14:W9-W13",
        "15:W14-L14",
    ),
    _bracket(
        16,
        _OPENING_16,
        "9:L1-L2 10:L3-L4 11:L5-L6 12:L7-L8 13:W1-W2 14:W3-W4 15:W5-W6 16:W7-W8",
        "17:L16-W9 18:L15-W10 19:L14-W11 20:L13-W12 21:W13-W14 22:W15-W16",
        "23:W17-W18 24:W19-W20 27:W21-W22",
        "25:L21-W23 26:W24-L22",
        "28:W25-W26",
        "29:L27-W28",
        "30:W27-W29",
        "31:W30-L30",
    ),
)
