"""From counts to the figures that pages and the API show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.metagame.counts import MOST_IN_MATCHUPS, UNKNOWN, Counts, DeckCounts, SeatCounts
from scoring.metagame.rates import Rate

MOST_LEADING = 12


@dataclass(frozen=True, slots=True)
class DeckLine:
    """One deck's figures, or those of several together, which have no name."""

    name: str
    entries: int
    share: float  # Of all entries, the unknown too.
    win_rate: Rate  # Of the results that had a winner.
    draws: int
    conversion: Rate  # Of the entries that had a cut to make.


@dataclass(frozen=True, slots=True)
class Matchup:
    deck: str
    opponent: str
    win_rate: Rate  # Of the games that one of the two won.
    draws: int


@dataclass(frozen=True)
class Field:
    """One side's decks, the most played first, or all of them in a game without sides."""

    side: str  # Its marked name.
    entries: int
    leading: tuple[DeckLine, ...]
    tail: tuple[DeckLine, ...]
    other: DeckLine | None  # The tail together.
    unknown_entries: int
    conversion: Rate  # Of everyone.
    matchups: tuple[tuple[Matchup, ...], ...]  # A row for each of the most played decks.

    @property
    def decks(self) -> tuple[DeckLine, ...]:
        return self.leading + self.tail

    @property
    def unknown_share(self) -> float:
        return self.unknown_entries / self.entries

    @property
    def has_games(self) -> bool:
        return any(deck.win_rate.trials or deck.draws for deck in self.decks)


@dataclass(frozen=True, slots=True)
class PodSeats:
    size: int
    seats: tuple[Rate, ...]  # Each one's share of the games that somebody won.
    draws: int


@dataclass(frozen=True)
class Metagame:
    fields: tuple[Field, ...]  # Empty while no deck has a name.
    pods: tuple[PodSeats, ...]


def metagame_of(counts: Counts) -> Metagame:
    fields = (_field(side, own, counts.opponents_of(side)) for side, own in counts.sides.items())
    return Metagame(tuple(fields) if counts.names_a_deck else (), _pod_seats(counts.seats))


def _field(side: str, counts: DeckCounts, opponents: DeckCounts) -> Field:
    keys, names, entries = counts.most_played(), counts.names(), counts.entries.total()
    conversion = Rate(counts.made_cut.total(), counts.could_make_cut.total())
    decided: defaultdict[str, int] = defaultdict(int)
    expected: defaultdict[str, float] = defaultdict(float)
    for (key, size), games in counts.decided.items():
        decided[key] += games
        expected[key] += games / size

    def line(name: str, together: Sequence[str]) -> DeckLine:
        played, wins, draws, games, made, could = (
            sum(counter[key] for key in together)
            for counter in (
                counts.entries,
                counts.wins,
                counts.draws,
                decided,
                counts.made_cut,
                counts.could_make_cut,
            )
        )
        win_rate = Rate(wins, games, sum(expected[key] for key in together) / games if games else None)
        return DeckLine(name, played, played / entries, win_rate, draws, Rate(made, could, conversion.value))

    # Folding a single deck away would save no room.
    leading = len(keys) if len(keys) <= MOST_LEADING + 1 else MOST_LEADING
    lines = tuple(line(names[key], [key]) for key in keys)
    return Field(
        side,
        entries,
        lines[:leading],
        lines[leading:],
        line("", keys[leading:]) if keys[leading:] else None,
        counts.entries[UNKNOWN],
        conversion,
        _matchups(counts, opponents),
    )


def _matchups(counts: DeckCounts, opponents: DeckCounts) -> tuple[tuple[Matchup, ...], ...]:
    """The matrix, or nothing if none of its decks have met."""
    names, their_names = counts.names(), opponents.names()

    def matchup(key: str, other: str) -> Matchup:
        wins, losses = counts.wins_against[key, other], counts.losses_against[key, other]
        rate = Rate(wins, wins + losses, 0.5)
        return Matchup(names[key], their_names[other], rate, counts.draws_against[key, other])

    own, theirs = (each.most_played()[:MOST_IN_MATCHUPS] for each in (counts, opponents))
    rows = tuple(tuple(matchup(key, other) for other in theirs) for key in own)
    return rows if any(each.win_rate.trials or each.draws for row in rows for each in row) else ()


def _pod_seats(counts: SeatCounts) -> tuple[PodSeats, ...]:
    """Each pod size that has had a winner, the most played first."""
    pods = []
    for size in sorted({size for size, seat in counts.wins if seat}):
        wins = [counts.wins[size, seat] for seat in range(1, size + 1)]
        pods.append(
            PodSeats(size, tuple(Rate(won, sum(wins), 1 / size) for won in wins), counts.wins[size, 0])
        )
    return tuple(sorted(pods, key=lambda each: -each.seats[0].trials))
