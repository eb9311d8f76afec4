"""Cuts for two-player games, as numbered games that name where their players come from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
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
    size: int  # Its games may name more seeds than this, and those who would meet them have byes.
    fixtures: tuple[Fixture, ...]  # The games that lead to the title.
    third_place: Fixture | None = None  # Beside the final, for two who are out of the running already.

    @cached_property
    def games(self) -> tuple[Fixture, ...]:
        return (*self.fixtures, self.third_place) if self.third_place else self.fixtures

    @cached_property
    def sources(self) -> frozenset[Source]:
        return frozenset(source for fixture in self.fixtures for source in fixture.sources)

    @cached_property
    def vacant(self) -> frozenset[Source]:
        """The places that nobody takes: seeds past the size, and the losers of byes."""
        vacant = {each for each in self.sources if each.origin is Origin.SEED and each.number > self.size}
        for fixture in self.fixtures:
            if not vacant.isdisjoint(fixture.sources):
                vacant.add(Source(Origin.LOSER, fixture.number))
            if vacant.issuperset(fixture.sources):
                vacant.add(Source(Origin.WINNER, fixture.number))
        return frozenset(vacant)

    def past_byes(self, source: Source) -> Source:
        """Where the player in this place really comes from, if the games on the way are byes."""
        if source.origin is not Origin.WINNER:
            return source
        game = next(fixture for fixture in self.fixtures if fixture.number == source.number)
        taken = [each for each in game.sources if each not in self.vacant]
        return self.past_byes(taken[0]) if len(taken) == 1 else source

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
        exits = [f.depth for f in self.fixtures if self.knocks_out(f) and self.vacant.isdisjoint(f.sources)]
        return tuple(
            self.size - sum(earlier < depth for earlier in exits)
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

# These have Cobra's game numbers, which Netrunner's files go by.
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


def full_size(players: int) -> int:
    """The smallest power of two that holds them."""
    return 1 << (players - 1).bit_length()


def top_seeds(games: int) -> list[int]:
    """The better seed of each opening game, from 0: four games give 0, 3, 1, 2."""
    if games <= 1:
        return [0]
    return [seed for top in top_seeds(games // 2) for seed in (top, games - 1 - top)]


@cache
def single_elimination(size: int, third_place: bool = False) -> Bracket:
    bracket = _listed(SINGLE_ELIMINATION, size) or _built(size, is_double=False)
    final = bracket.fixtures[-1]
    if not third_place or any(source.origin is Origin.SEED for source in final.sources):
        return bracket
    losers = tuple(Source(Origin.LOSER, source.number) for source in final.sources)
    return replace(bracket, third_place=Fixture(final.number + 1, final.depth, losers))


@cache
def double_elimination(size: int) -> Bracket:
    return _listed(DOUBLE_ELIMINATION, size) or _built(size, is_double=True)


def _listed(brackets: Iterable[Bracket], size: int) -> Bracket | None:
    return next((replace(each, size=size) for each in brackets if size <= each.size <= full_size(size)), None)


def _built(size: int, *, is_double: bool) -> Bracket:
    """A round at a time, so that the games are numbered in the order of play."""
    fixtures: list[Fixture] = []

    def play(depth: int, entrants: Sequence[Source]) -> tuple[list[Source], list[Source]]:
        """Add a game for each two neighbours, and return the winners and the losers."""
        pairs = dict(enumerate(zip(entrants[::2], entrants[1::2], strict=True), len(fixtures) + 1))
        fixtures.extend(Fixture(number, depth, pair) for number, pair in pairs.items())
        return [Source(Origin.WINNER, n) for n in pairs], [Source(Origin.LOSER, n) for n in pairs]

    seats = full_size(size)
    seeds = [Source(Origin.SEED, seed) for top in top_seeds(seats // 2) for seed in (top + 1, seats - top)]
    unbeaten, beaten = play(0, seeds)
    dropping: list[list[Source]] = []  # The losers of each later round on the winners' side.
    depth = 1
    while len(unbeaten) > 1 or (is_double and dropping):
        if len(unbeaten) > 1:
            unbeaten, losers = play(depth, unbeaten)
            dropping.append(_crossed(losers, depth))
        if is_double:
            # The losers' side halves itself in one round, and takes in those who drop in the next.
            if depth % 2 == 0:
                beaten = [source for pair in zip(dropping.pop(0), beaten, strict=True) for source in pair]
            beaten, _ = play(depth, beaten)
        depth += 1
    if is_double:
        winner, loser = play(depth, unbeaten + beaten)
        play(depth + 1, winner + loser)
    return Bracket(size, tuple(fixtures))


def _crossed(losers: list[Source], depth: int) -> list[Source]:
    """Each round's losers drop to another quarter of the losers' side, which puts off rematches."""
    half = len(losers) // 2
    order = losers if depth % 4 in (0, 1) else losers[half:] + losers[:half]
    return order[::-1] if depth % 4 in (1, 2) else order
