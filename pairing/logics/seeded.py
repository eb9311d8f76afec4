"""Round 1 of an event whose players have starting seeds. These stand in for whatever the settings name."""

from abc import abstractmethod
from random import Random

from pairing.field import Field, Table
from pairing.logics.base import Pairing, Seating
from pairing.pods.costs import Costs
from pairing.pods.search import MOST_TAGGED_TABLES, improve
from pairing.pods.shapes import Crowding, Shape, Spread
from rulebook.messages import gettext_noop
from rulebook.options import SEEDED_LOGICS

REACH = 16  # How many seeds away a player's stand-in is sought, before the general search takes over.


class SeededPairing(Pairing):
    """Fewest shared tags; then the seeds' pattern. Byes and table numbers go by lot, as without seeds."""

    pod_sizes = (2, 3, 4, 5, 6)

    def seat(self, field: Field, random: Random) -> Seating:
        byes, free = field.take_byes()
        if not (free or field.open_tables):
            return Seating([], byes)
        players = [*free, *sorted(field.anchored)]
        random.shuffle(players)
        players.sort(key=field.inputs.seed_order)
        costs = self.costs(field)
        tables, shape = self.deal(costs, players, random)
        tables = improve(tables, costs, shape, random)
        _rest_a_teammate(tables, byes, costs)
        random.shuffle(tables)  # In order, the tables would tell everyone's seed, and so their rating.
        return Seating(tables, byes)

    @abstractmethod
    def deal(self, costs: Costs, players: list[int], random: Random) -> tuple[list[Table], Shape]:
        """Seat players who come best first. Return the tables, and the shape for the search to keep."""


class PairingSeedsApart(SeededPairing):
    """In 1v1 the top half meets the bottom half. Pods are dealt back and forth."""

    name = SEEDED_LOGICS["apart"]
    label = gettext_noop("Seeded, with the strong apart")

    def deal(self, costs: Costs, players: list[int], random: Random) -> tuple[list[Table], Shape]:
        field = costs.field
        seats: list[tuple[Table, int]] = [([], size) for size in sorted(field.sizes)]
        seats += [(list(group), size) for group, size in field.open_tables]
        deck = (player for player in players if player not in field.anchored)
        largest = max(size for _, size in seats)
        for hand in range(largest):
            for table, size in reversed(seats) if hand % 2 and largest > 2 else seats:
                if len(table) == hand < size:
                    table.append(next(deck))
        tables = [table for table, _ in seats]
        bands = [0] * len(field.entrants)  # Each has one player for every table, and the best is the highest.
        for place, player in enumerate(players):
            bands[player] = largest - place // len(tables)
        _trade_within_bands(tables, costs, players, bands)
        return tables, Crowding(bands)


class PairingSeedsTogether(SeededPairing):
    """Each table takes the next seeds in order."""

    name = SEEDED_LOGICS["together"]
    label = gettext_noop("Seeded, with the alike together")

    def deal(self, costs: Costs, players: list[int], random: Random) -> tuple[list[Table], Shape]:
        field = costs.field
        strengths = [0] * len(field.entrants)
        for strength, player in enumerate(reversed(players)):
            strengths[player] = strength
        shape = Spread(strengths, protect_top=False)
        free = [player for player in players if player not in field.anchored]
        return shape.first_seating(field, free, random), shape


def _trade_within_bands(tables: list[Table], costs: Costs, players: list[int], bands: list[int]) -> None:
    """Part those who share a tag by swapping the weaker with the nearest seed who is no worse off there."""
    flawed = list(filter(costs.has_flaw, tables))
    if len(flawed) > MOST_TAGGED_TABLES:
        return
    place_of = {player: place for place, player in enumerate(players)}
    table_of = {player: table for table in tables for player in table}
    steps = sorted(range(-REACH, REACH + 1), key=abs)
    for table in flawed:
        for seat in reversed(range(len(table))):
            player = table[seat]
            if player in costs.field.anchored or not costs.of_seat(player, table, seat):
                continue
            places = (place_of[player] + step for step in steps)
            for near in (players[place] for place in places if 0 <= place < len(players)):
                other = table_of[near]
                may_trade = bands[near] == bands[player] and near not in costs.field.anchored
                if (
                    may_trade
                    and other is not table
                    and costs.of_swap(table, seat, other, other.index(near)) < 0
                ):
                    table[seat], other[other.index(near)] = near, player
                    table_of[near], table_of[player] = table, other
                    break


def _rest_a_teammate(tables: list[Table], byes: list[int], costs: Costs) -> None:
    """Where tags are still shared, give the bye to one who shares, if its holder would share less."""
    for index, resting in enumerate(byes):
        for table, seat in ((t, seat) for t in filter(costs.has_flaw, tables) for seat in range(len(t))):
            player = table[seat]
            if player not in costs.field.anchored and (
                costs.of_seat(resting, table, seat) < costs.of_seat(player, table, seat)
            ):
                table[seat], byes[index] = resting, player
                break
