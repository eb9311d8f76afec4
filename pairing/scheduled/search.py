"""A tabu search for the schedule with the fewest flaws. Its work is counted, never timed."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from pairing.field import Table
from pairing.scheduled.schedule import SHORT_AGAIN, Schedule, Spot

PARTNERS = 32  # How many swaps are priced for one player, in a field too large to price them all.
PATIENCE = 10_000  # Steps with nothing better, after which the best schedule stands.
MOST_STEPS = 30_000
STEPS_A_STINT = 100
TENURE = (2, 8)
UPHILL = 0.3  # How often a swap for the worse is made, where there is no other.
SHAKES = 12  # Swaps at random between two attempts.
STRICT = 10**6  # Outweighs any change of seats.

Amounts = tuple[int, int, int]  # One for each of the `Flaws`.


def best_tables(schedule: Schedule, random: Random) -> list[Table]:
    """The first game of the best schedule found. One that meets the lower bound ends the search."""
    return _Search(schedule, random).run()


class _Search:
    def __init__(self, schedule: Schedule, random: Random) -> None:
        self.schedule, self.random = schedule, random
        field = schedule.costs.field
        self.anchored = field.anchored.union(*field.closed_tables)
        self.spots = list(schedule.spots())
        self.by_game = defaultdict(list)
        for spot in self.spots:
            self.by_game[spot[0]].append(spot)
        self.shunned_until: dict[tuple[int, int], int] = {}
        self.step = self.improved_at = 0
        self.best, self.least = self._price(schedule.flaws), self._price(schedule.least)
        self.best_tables: list[Table] | None = None  # None while the schedule is as good as the best.

    def run(self) -> list[Table]:
        """Strict weights wall a search in. So looser ones find tables, and only then are seats mended."""
        costs = self.schedule.costs
        repeat, short = costs.meetings[1], costs.short_pod_penalty
        strict = (STRICT * SHORT_AGAIN, STRICT * short, 1)
        while not self._is_over():
            loose = self.random.choice((short, repeat // 2, repeat)) if short else 0
            self._stint((SHORT_AGAIN, loose, 0), until=self._has_best_tables)
            if self._has_best_tables():
                self._stint(strict, until=lambda: not self._has_best_tables())
            seat = SHORT_AGAIN * repeat // self.random.randint(1, 2)
            self._stint((SHORT_AGAIN, loose, seat), until=self._is_over)
            if not self._is_over():
                self._shake()
        return self.best_tables or self.schedule.games[0]

    def _price(self, flaws: Amounts) -> tuple[int, int]:
        meetings, short_pods, seats = flaws
        return meetings * SHORT_AGAIN + short_pods * self.schedule.costs.short_pod_penalty, seats

    def _has_best_tables(self) -> bool:
        return self._price(self.schedule.flaws)[0] == self.best[0]

    def _is_over(self) -> bool:
        return self.best <= self.least or self.step >= min(MOST_STEPS, self.improved_at + PATIENCE)

    def _stint(self, weights: Amounts, until: Callable[[], bool]) -> None:
        """Go round those who have a flaw that these weights count, and move each."""

        def is_flawed(spot: Spot) -> bool:
            meetings, short_pods, seats = self.schedule.flaws_at(spot)
            crowded = meetings and meetings > self.schedule.excused_at(spot)
            return bool(crowded or (short_pods and weights[1]) or (seats and weights[2]))

        end = self.step + STEPS_A_STINT
        while self.step < end:
            self.step += 1 + len(self.spots) // 10
            flawed = list(filter(is_flawed, self.spots))
            self.random.shuffle(flawed)
            for spot in filter(is_flawed, flawed):
                if until() or self._is_over():
                    return
                self._move(spot, weights)
            if not flawed:
                return

    def _shake(self) -> None:
        for spot in self.random.choices(self.spots, k=SHAKES):
            other = self.random.choice(self.by_game[spot[0]])
            if self._may_swap(spot, other):
                self._swap(spot, other)

    def _may_swap(self, spot: Spot, other: Spot) -> bool:
        """Those whom staff seated keep their table."""
        (game, table, seat), (_, other_table, other_seat) = spot, other
        if table is other_table:
            return seat != other_seat
        return game > 0 or not (table[seat] in self.anchored or other_table[other_seat] in self.anchored)

    def _move(self, spot: Spot, weights: Amounts) -> None:
        self.step += 1
        game, table, seat = spot
        player, others = table[seat], self.by_game[game]
        if len(others) > PARTNERS:
            others = [*((game, table, s) for s in range(len(table))), *self.random.sample(others, PARTNERS)]
        options = []
        for other in others:
            partner = other[1][other[2]]
            if not self._may_swap(spot, other) or (other[1] is table and not weights[2]):
                continue
            meetings, short_pods, seats = self.schedule.change(spot, other)
            guide = meetings * weights[0] + short_pods * weights[1] + seats * weights[2]
            if guide < 0 or self.shunned_until.get((game, partner), 0) <= self.step:
                options.append((guide, other))
        lowest = min((guide for guide, _ in options), default=STRICT)
        if lowest <= 0 or (lowest < STRICT and self.random.random() < UPHILL):
            self._swap(spot, self.random.choice([other for guide, other in options if guide == lowest]))
            self.shunned_until[game, player] = self.step + self.random.randint(*TENURE)

    def _swap(self, spot: Spot, other: Spot) -> None:
        schedule = self.schedule
        if self.best_tables is None and self._price(schedule.change(spot, other)) > (0, 0):
            self.best_tables = [list(table) for table in schedule.games[0]]
        schedule.swap(spot, other)
        if (price := self._price(schedule.flaws)) < self.best:
            self.best, self.best_tables, self.improved_at = price, None, self.step
