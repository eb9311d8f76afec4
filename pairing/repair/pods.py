"""A pod repair by branch and bound, allowing one more move at a time.

A table is *opened* once: that settles who stays at it, and sets the others loose. From then on it only gains
players, so the price of a partial layout never falls, and one that is already too dear can be abandoned.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from pairing.repair.problem import BENCH, Group, Layout, Price, Problem

STEPS_PER_LIMIT = 1500

Step = tuple[Layout, Group, int]  # The opened places, the players still loose, and the moves made.


class PodSearch:
    def __init__(self, problem: Problem, tables: Sequence[int]) -> None:
        self.problem = problem
        self.tables = tables
        self.sizes = problem.inputs.pod_sizes
        self.best: tuple[Price, Layout] | None = None
        self.was_cut_short = False
        self._limit = self._steps = 0
        self._limit_mattered = False

    def improvements(self, start: Layout, most_moves: int | None = None) -> Iterator[Layout]:
        """The best layout with no move, then each better one that more moves allow."""
        loose = tuple(p for p in self.problem.arrivals if all(p not in group for group in start.values()))
        for self._limit in count() if most_moves is None else range(most_moves + 1):
            self._steps, self._limit_mattered, before = 0, False, self.best
            self._extend(start, loose, 0)
            self.was_cut_short |= self._is_spent
            if self.best and self.best is not before:
                yield self.best[1]
            is_fair = self.best is not None and not any(self.best[0].unfairness)
            is_stuck = self._is_spent and self.best is before and self._limit >= min(self.sizes) - 1
            if is_fair or is_stuck or not (self._limit_mattered or self._is_spent):
                return

    @property
    def _is_spent(self) -> bool:
        return self._steps > STEPS_PER_LIMIT

    def _extend(self, opened: Layout, loose: Group, moved: int) -> None:
        self._steps += 1
        if self.best and self._floor(opened, moved) > self.best[0][:4]:
            return
        if broken := next((table for table in self.problem.broken if table not in opened), None):
            steps = self._mending(broken, opened, loose, moved)
        elif loose:
            steps = self._placing(opened, loose, moved)
        elif short := next((t for t, group in opened.items() if self._is_short(t, group)), None):
            steps = self._filling(short, opened, moved)
        else:
            price = self.problem.price(opened)
            if self.best is None or price < self.best[0]:
                self.best = price, opened
            return
        for step in steps:
            if self._is_spent:
                return
            self._extend(*step)

    def _floor(self, opened: Layout, moved: int) -> tuple[int, int, int, int]:
        clashes = overreach = 0
        for place, group in opened.items():
            strain = self.problem.strain(place, group)
            clashes += strain.clashes
            overreach += strain.overreach
        return self.problem.extra_byes(opened), clashes, overreach, moved

    def _is_short(self, place: int, group: Group) -> bool:
        return place != BENCH and len(group) not in (0, *self.sizes)

    def _mending(self, table: int, opened: Layout, loose: Group, moved: int) -> Iterator[Step]:
        for _, stay, go in self._splits([table], opened, moved):
            yield {**opened, table: stay}, loose + go, moved + len(go)

    def _placing(self, opened: Layout, loose: Group, moved: int) -> Iterator[Step]:
        """The first loose player joins an opened place, takes a new table, or opens another place."""
        player, rest = loose[0], loose[1:]
        for place, group in opened.items():
            if place != self.problem.home.get(player) and self._has_room(place, group):
                yield {**opened, place: (*group, player)}, rest, moved
        if new := next((table for table in self.problem.free_tables if table not in opened), None):
            yield {**opened, new: (player,)}, rest, moved
        for place, stay, go in self._splits([*self.tables, BENCH], opened, moved):
            if self._has_room(place, stay):
                yield {**opened, place: (*stay, player)}, rest + go, moved + len(go)

    def _filling(self, short: int, opened: Layout, moved: int) -> Iterator[Step]:
        """Someone from another place joins a table that is too small."""
        if self._has_room(short, opened[short]):
            for place, stay, go in self._splits([BENCH, *self.tables], opened, moved):
                for player in go:
                    rest = tuple(other for other in go if other != player)
                    yield {**opened, place: stay, short: (*opened[short], player)}, rest, moved + len(go)

    def _has_room(self, place: int, group: Group) -> bool:
        return len(group) < (self.problem.most_byes if place == BENCH else max(self.sizes))

    def _splits(
        self, places: Sequence[int], opened: Layout, moved: int
    ) -> Iterator[tuple[int, Group, Group]]:
        """Each way to open one of these places: who stays and who goes, the fewest going first."""
        groups = {place: self.problem.places[place] for place in places if place not in opened}
        for going in range(max(map(len, groups.values()), default=0) + 1):
            if moved + going > self._limit:
                self._limit_mattered = True
                return
            for place, group in groups.items():
                for go in combinations((p for p in group if p not in self.problem.pinned), going):
                    yield place, tuple(player for player in group if player not in go), go
