"""What speaks against a pod before points are looked at: shared tags, repeats and another short pod."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy
from numpy.typing import NDArray

from pairing.field import Field
from pairing.pods.seats import SeatBalance

Numbers = NDArray[numpy.int64]


class Costs:
    def __init__(
        self, field: Field, repeat_exponent: int | None, short_pod_penalty: int = 0, repeat_cost: int = 2
    ) -> None:
        """With no `repeat_exponent`, history is ignored and only tags count."""
        self.field = field
        self.entrants = field.entrants
        self.heeds_history = repeat_exponent is not None
        self.full_size = field.inputs.pod_sizes[0]
        self.short_pod_penalty = short_pod_penalty
        self.seats = SeatBalance(field.inputs)
        # By how often two have met already. Both players count a meeting, hence the usual cost of 2.
        self.meetings = [
            0 if repeat_exponent is None else repeat_cost * times**repeat_exponent
            for times in range(field.inputs.number + field.inputs.games_ahead + 1)
        ]
        # Dearer than all that the repeats and short pods of a few tables can cost.
        self.tag = 64 * (self.meetings[-1] + short_pod_penalty + 1)

    def of_pair(self, first: int, second: int) -> int:
        entrant = self.entrants[first]
        cost = self.meetings[entrant.met.count(second)]
        return cost + self.tag if entrant.tags and self.field.share_tag(first, second) else cost

    def of_short_pod(self, player: int) -> int:
        return self.short_pod_penalty if self.entrants[player].short_pods else 0

    def of_seat(self, player: int, table: Sequence[int], seat: int) -> int:
        """What `player` would add to `table` in place of whoever has `seat`."""
        cost = self.of_short_pod(player) if len(table) < self.full_size else 0
        for other in table:
            if other != table[seat]:
                cost += self.of_pair(player, other)
        return cost

    def of_table(self, table: Sequence[int]) -> int:
        cost = sum(self.of_pair(first, second) for first, second in combinations(table, 2))
        return cost + sum(map(self.of_short_pod, table)) if len(table) < self.full_size else cost

    def has_flaw(self, table: Sequence[int], excused: Collection[str] = ()) -> bool:
        """Whether the table costs anything, apart from pairs who share one of the `excused` tags."""
        if not excused:
            return self.of_table(table) > 0
        entrants, seated = [self.entrants[player] for player in table], set(table)
        if len(table) < self.full_size and any(map(self.of_short_pod, table)):
            return True
        if self.heeds_history and not seated.isdisjoint([other for e in entrants for other in e.met]):
            return True
        others = [tag for entrant in entrants for tag in entrant.tags if tag not in excused]
        if len(set(others)) == len(others):
            return False
        # A pair counts once however many tags it shares, so a second one beside an excused tag is free.
        shared = (set(first.tags).intersection(second.tags) for first, second in combinations(entrants, 2))
        return any(tags and tags.isdisjoint(excused) for tags in shared)

    def of_swap(self, table: Sequence[int], seat: int, other: Sequence[int], other_seat: int) -> int:
        """The change in cost if two players at different tables trade places."""
        mine, theirs = table[seat], other[other_seat]
        after = self.of_seat(theirs, table, seat) + self.of_seat(mine, other, other_seat)
        return after - self.of_seat(mine, table, seat) - self.of_seat(theirs, other, other_seat)

    def earlier_short_pods(self, player: int) -> int:
        return self.entrants[player].short_pods if self.heeds_history else 0

    def times_met(self, players: Sequence[int]) -> Numbers:
        place = {player: index for index, player in enumerate(players)}
        times = numpy.zeros((len(players), len(players)), dtype=numpy.int64)
        for index, player in enumerate(players):
            for other in self.entrants[player].met:
                if other in place:
                    times[index, place[other]] += 1
        return times

    def of_pairs(self, players: Sequence[int]) -> Numbers:
        costs: Numbers = numpy.array(self.meetings, dtype=numpy.int64)[self.times_met(players)]
        tagged = [index for index, player in enumerate(players) if self.entrants[player].tags]
        for first, second in combinations(tagged, 2):
            costs[first, second] = costs[second, first] = self.of_pair(players[first], players[second])
        return costs
