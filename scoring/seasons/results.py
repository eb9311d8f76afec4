"""What seasons and ratings know of a finished event."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

WIN, LOSS, DRAW, BYE = "WLDB"


@dataclass(frozen=True, slots=True)
class Placement:
    """How one person who attended did."""

    person: str
    place: int  # From 1 in the final standings; 0 if disqualified.
    points: Decimal  # The event's own.
    outcomes: str  # A letter for each of their rounds that has a result, in order, playoff included.
    achievements: Mapping[str, int] = field(default_factory=dict)  # Counted by key.
    forfeited: tuple[int, ...] = ()  # Which of `outcomes`, from 0, are match losses.
    level_places: tuple[int, ...] = ()  # The first and last place of a tie that no tiebreaker broke.
    division: str = ""  # That the place is in, if the event had several.

    @property
    def played(self) -> str:
        """The outcomes without match losses."""
        if not self.forfeited:
            return self.outcomes
        return "".join(letter for index, letter in enumerate(self.outcomes) if index not in self.forfeited)


@dataclass(frozen=True, slots=True)
class Match:
    """One table that was really played."""

    players: tuple[str, ...]
    winners: tuple[str, ...]  # One player won it, or these players drew it. Nobody in a double loss.
    teams: tuple[tuple[str, ...], ...] = ()  # If they played in teams, which won or drew as one.

    @property
    def sides(self) -> list[list[str]]:
        """Each team, or else each player alone. A merge can bring one person twice, and they count once."""
        teams = self.teams or [(person,) for person in dict.fromkeys(self.players)]
        return [list(dict.fromkeys(team)) for team in teams]


@dataclass(frozen=True, slots=True)
class EventResults:
    """An event's placements and matches. A person is in it twice if two of its entries were merged."""

    key: str
    date: str  # ISO 8601, or empty if unknown.
    game: str  # Its `game_key`.
    placements: tuple[Placement, ...]
    matches: tuple[Match, ...] = ()
    weight: Decimal = Decimal(1)
    has_winner: bool = True  # Whether first place is a win.
    teams: int = 0  # How many attended, if it was played in teams. Each member has their team's placement.
    unwon: tuple[str, ...] = ()  # If it had divisions: those whose first place is not a win.

    @property
    def field_size(self) -> int:
        """How many the places were among: teams, or else people."""
        return self.teams or len(self.best_placements())

    def field_size_of(self, placement: Placement) -> int:
        """How many this place was among, which with divisions is those in its own."""
        return self.field_sizes()[placement.division]

    def field_sizes(self) -> Counter[str]:
        """By division, or under "" for an event that had none."""
        if not any(placement.division for placement in self.placements):
            return Counter({"": self.field_size})
        if not self.teams:
            return Counter(placement.division for placement in self.best_placements().values())
        # Teammates share a place.
        return Counter(division for division, _ in {(each.division, each.place) for each in self.placements})

    def is_win(self, placement: Placement) -> bool:
        has_winner = placement.division not in self.unwon if placement.division else self.has_winner
        return placement.place == 1 and has_winner

    def renamed(self, people: Mapping[str, str]) -> "EventResults":
        """The same results with other names for people. Whoever `people` lacks keeps theirs."""

        def names(persons: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(people.get(person, person) for person in persons)

        return replace(
            self,
            placements=tuple(
                replace(each, person=people.get(each.person, each.person)) for each in self.placements
            ),
            matches=tuple(
                Match(names(match.players), names(match.winners), tuple(map(names, match.teams)))
                for match in self.matches
            ),
        )

    def best_placements(self) -> dict[str, Placement]:
        """One placement for each person: the better, if they have two."""
        best: dict[str, Placement] = {}
        for placement in self.placements:
            other = best.get(placement.person)
            if other is None or not other.place or 0 < placement.place < other.place:
                best[placement.person] = placement
        return best
