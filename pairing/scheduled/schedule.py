"""The tables of the next few games, with a running count of what speaks against them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from pairing.field import Table
from pairing.pods.costs import Costs

Spot = tuple[int, Table, int]  # The game and the seat, both from 0, and the table.


SHORT_AGAIN = 10  # What a second short pod adds to the `Flaws`.
LARGE_GAME = 250  # Tables. Past this it takes too long to try moving everyone who shares a tag.


def _short_cost(had: int) -> int:
    """Each further one costs a little more, so that those which cannot be avoided are shared out."""
    return had and SHORT_AGAIN + had - 1


class Flaws(NamedTuple):
    meetings: int  # What repeats and shared tags cost.
    short_pods: int
    seats: int  # Taking a seat for the second time counts 1, and for the third time 2 more.


class Schedule:
    """The first of `games` is the round to pair. The counts take in the earlier rounds and all of these."""

    def __init__(self, costs: Costs, games: list[list[Table]]) -> None:
        inputs, entrants = costs.field.inputs, costs.entrants
        self.costs, self.games = costs, games
        self._met = [defaultdict(int, Counter(entrant.met)) for entrant in entrants]
        self._short_pods = [entrant.short_pods for entrant in entrants]
        seats = range(1, max(len(table) for tables in games for table in tables) + 1)
        self._seats = [list(map(inputs.seats_had[entrant.uid].count, seats)) for entrant in entrants]
        self._tags = [frozenset(entrant.tags) for entrant in entrants]
        self._games_with_tags = 0
        if any(self._tags):
            self._games_with_tags = len(games) if inputs.options["keep_apart"] == "swiss" else 1
        self._tag_sizes = [self._count_tags(tables) for tables in games[: self._games_with_tags]]
        self.least = self._lower_bound()
        self.flaws = Flaws(0, 0, 0)
        for game, tables in enumerate(games):
            for table in tables:
                self._add(game, table)

    def spots(self) -> Iterator[Spot]:
        for game, tables in enumerate(self.games):
            for table in tables:
                for seat in range(len(table)):
                    yield game, table, seat

    def flaws_at(self, spot: Spot) -> tuple[int, int, int]:
        """What one player's being there adds to the `Flaws`."""
        game, table, seat = spot
        player = table[seat]
        short = _short_cost(self._short_pods[player] - 1) if len(table) < self.costs.full_size else 0
        return self._meeting_cost(game, player, table, player, 1), short, self._seats[player][seat] - 1

    def excused_at(self, spot: Spot) -> int:
        """In a large game: what it costs a player that their tag is too common for one at each table."""
        game, table, seat = spot
        tags, tables = self._tags[table[seat]], len(self.games[game])
        if tables <= LARGE_GAME or game >= self._games_with_tags or not tags:
            return 0
        return self.costs.tag * max(0, round(self._tag_sizes[game][min(tags)] / tables) - 1)

    def change(self, spot: Spot, other: Spot) -> tuple[int, int, int]:
        """What it would add to the `Flaws` if two players in one game traded places."""
        (game, table, seat), (_, other_table, other_seat) = spot, other
        mine, theirs = table[seat], other_table[other_seat]
        seats = 0
        if seat != other_seat:
            own, others = self._seats[mine], self._seats[theirs]
            seats = own[other_seat] - own[seat] + others[seat] - others[other_seat] + 2
        if table is other_table:
            return 0, 0, seats
        cost = self._meeting_cost
        meetings = cost(game, theirs, table, mine, 0) - cost(game, mine, table, mine, 1)
        meetings += cost(game, mine, other_table, theirs, 0) - cost(game, theirs, other_table, theirs, 1)
        is_short = len(table) < self.costs.full_size
        if is_short == (len(other_table) < self.costs.full_size):
            return meetings, 0, seats
        leaving, entering = (mine, theirs) if is_short else (theirs, mine)
        short = _short_cost(self._short_pods[entering]) - _short_cost(self._short_pods[leaving] - 1)
        return meetings, short, seats

    def swap(self, spot: Spot, other: Spot) -> None:
        self.flaws = Flaws(*map(sum, zip(self.flaws, self.change(spot, other), strict=True)))
        (_, table, seat), (_, other_table, other_seat) = spot, other
        touched = [table] if table is other_table else [table, other_table]
        for each in touched:
            self._count(each, -1)
        table[seat], other_table[other_seat] = other_table[other_seat], table[seat]
        for each in touched:
            self._count(each, 1)

    def _meeting_cost(self, game: int, player: int, table: Table, without: int, counted: int) -> int:
        """Of `player` meeting all at the table but one. `counted` is 1 if the counts hold that already."""
        met, prices, cost = self._met[player], self.costs.meetings, 0
        for other in table:
            if other != without:
                cost += prices[met[other] - counted]
        if game < self._games_with_tags and (tags := self._tags[player]):
            sharing = (other != without and not tags.isdisjoint(self._tags[other]) for other in table)
            cost += self.costs.tag * sum(sharing)
        return cost

    def _add(self, game: int, table: Table) -> None:
        self._count(table, 1)
        meetings, short, seats = map(
            sum, zip(*(self.flaws_at((game, table, seat)) for seat in range(len(table))), strict=True)
        )
        before = self.flaws
        self.flaws = Flaws(before.meetings + meetings // 2, before.short_pods + short, before.seats + seats)

    def _count(self, table: Table, step: int) -> None:
        for first, second in permutations(table, 2):
            self._met[first][second] += step
        for seat, player in enumerate(table):
            self._seats[player][seat] += step
            self._short_pods[player] += step * (len(table) < self.costs.full_size)

    def _count_tags(self, tables: list[Table]) -> Counter[str]:
        """Each player counts under one tag, as a pair costs the same however many it shares."""
        return Counter(min(self._tags[player]) for table in tables for player in table if self._tags[player])

    def _lower_bound(self) -> Flaws:
        """What counting alone shows that no schedule can avoid."""
        tables = [table for tables in self.games for table in tables]
        players = {player for table in tables for player in table}
        short_seats = sum(len(table) for table in tables if len(table) < self.costs.full_size)
        seats = sum(
            _least_again([self._seats[p][seat] for p in players], sum(len(t) > seat for t in tables))
            for seat in range(max(map(len, tables)))
        )
        sharing = sum(
            _least_again([0] * len(game), size)
            for game, sizes in zip(self.games, self._tag_sizes, strict=False)
            for size in sizes.values()
            if size > len(game)
        )
        short_pods = _least_again([self._short_pods[p] for p in players], short_seats, _short_cost)
        return Flaws(sharing * self.costs.tag, short_pods, seats)


def _least_again(had: Sequence[int], turns: int, cost_of: Callable[[int], int] = int) -> int:
    """The least cost of sharing out these turns, where each costs by how many its player has had."""
    cost = times = 0
    while turns:
        taken = min(turns, sum(count <= times for count in had))
        cost, turns, times = cost + taken * cost_of(times), turns - taken, times + 1
    return cost
