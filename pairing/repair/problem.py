"""A repair as a search problem, and the price that says which answer is best."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from itertools import chain, combinations, islice
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5

from pairing.duels.sided import SIDE_BASE
from pairing.field import Field
from pairing.logics import LOGICS
from pairing.repair.situation import Situation
from pairing.reviewing.compromises import pairs_by_points
from pairing.sides import TOO_LOPSIDED, in_side_order, least_worsened
from pairing.tables import usable_tables
from rulebook.snapshot import Pod, Round

BENCH = 0  # Stands in for a table number: the place of those with a bye.
ANY_TABLE = -1
PRECISION = 1000  # Points are counted in thousandths, so that no choice hangs on float noise.
_PART_BITS = 128

Group = tuple[int, ...]  # Indexes into `Inputs.entrants`.
Layout = Mapping[int, Group]  # By table number. A place that it leaves out stays as it is.


class Price(NamedTuple):
    """Compared in order, and lower is better. What the published round already held costs nothing."""

    extra_byes: int = 0
    clashes: int = 0  # Earlier meetings and shared tags of new opponents, and earlier byes of a new holder.
    overreach: int = 0  # By how much each table's widest new gap exceeds one win, squared.
    moved: int = 0  # Players who had a table or a bye, and get another.
    told: int = 0  # Players who end with a new place or new opponents.
    spread: int = 0  # Each table's widest new gap, squared, uneven sides, and short pods had again.

    @property
    def unfairness(self) -> tuple[int, int, int]:
        return self.extra_byes, self.clashes, self.overreach

    @property
    def weight(self) -> int:
        """One number with the same order, which can be added up."""
        return reduce(lambda higher, part: (higher << _PART_BITS) + part, self)


class Strain(NamedTuple):
    """One table's part of the price."""

    clashes: int
    overreach: int
    spread: int


class Problem:
    def __init__(
        self,
        situation: Situation,
        arriving: Collection[str] = (),
        leaving: Collection[str] = (),
        misplaced: Collection[str] = (),
    ) -> None:
        """`misplaced` players were paired on wrong points, so their present opponents count as new."""
        self.situation = situation
        self.inputs = inputs = situation.inputs
        round_, index_of = situation.round, inputs.index_of
        self._field = Field(inputs, [], [], [], [])
        self._replaced = {*arriving, *leaving}
        self._misplaced = {index_of[uid] for uid in misplaced}
        self._strains: dict[tuple[bool, Group], Strain] = {}

        logic = LOGICS.get(inputs.logic)
        shares_short_pods = bool(logic and logic.plans_games)
        self.short_pods = [entrant.short_pods * shares_short_pods for entrant in inputs.entrants]
        scale = PRECISION * pairs_by_points(inputs)
        self.points = [round(entrant.points * scale) for entrant in inputs.entrants]
        self.fair_gap = 0 if misplaced else round(situation.fair_gap * PRECISION)
        self.arrivals = tuple(sorted(index_of[uid] for uid in arriving))
        # Whoever has a match loss has lost at that table, and takes it nowhere else.
        staying = round_.forfeits - self._replaced
        published = {
            pod.table: pod.players
            for pod in round_.pods
            if pod.table not in situation.locked and staying.isdisjoint(pod.players)
        }
        published[BENCH] = tuple(
            uid for uid in round_.byes if uid not in situation.fixed_byes and uid not in round_.pod_of
        )
        self.published = {place: tuple(map(index_of.__getitem__, uids)) for place, uids in published.items()}
        self.places = {
            place: tuple(index_of[uid] for uid in uids if uid not in self._replaced)
            for place, uids in published.items()
        }
        self.home = {player: place for place, group in self.places.items() for player in group}
        self.lowest = min((self.points[p] for p in (*self.home, *self.arrivals)), default=0)
        self.pinned = {player for player, place in self.home.items() if self.pin(player) == place}

    def pin(self, player: int) -> int | None:
        return self.inputs.entrants[player].pinned_table

    @cached_property
    def broken(self) -> list[int]:
        """Tables that cannot be played as they stand."""
        return [
            place
            for place, group in self.places.items()
            if place != BENCH
            and group
            and len(group) not in self.inputs.pod_sizes
            and (len(group) == 1 or group != self.published[place])
        ]

    @cached_property
    def most_byes(self) -> int:
        spare = min(self.inputs.pod_sizes) - 1 if self.inputs.allow_bye else 0
        return max(spare, len(self.published[BENCH]))

    @cached_property
    def free_tables(self) -> list[int]:
        """More than a repair needs, if the room has them. Those that arrivals are pinned to come first."""
        usable = usable_tables(self.inputs.options)
        taken = {pod.table for pod in self.situation.round.pods}
        pins = [pin for pin in map(self.pin, self.arrivals) if pin and pin in usable]
        free = (table for table in chain(pins, usable) if table not in taken)
        return list(dict.fromkeys(islice(free, 2 * len(self.arrivals) + len(self.published))))

    def strain(self, place: int, group: Group) -> Strain:
        key = place == BENCH, group
        if key not in self._strains:
            self._strains[key] = self._of_byes(group) if place == BENCH else self._of_table(group)
        return self._strains[key]

    def _of_table(self, group: Group) -> Strain:
        clashes = uneven = widest = widest_unusual = 0
        for first, second in combinations(group, 2):
            together = self.home.get(first, BENCH) == self.home.get(second) != BENCH
            if not together or first in self._misplaced or second in self._misplaced:
                clashes += self.inputs.entrants[first].met.count(second)
                clashes += self._field.share_tag(first, second)
                bias = least_worsened(self.inputs.entrants[first].bias, self.inputs.entrants[second].bias)
                clashes += bias >= TOO_LOPSIDED
                uneven += bias * SIDE_BASE * PRECISION**2
                gap = abs(self.points[first] - self.points[second])
                widest = max(widest, gap)
                if gap > self.fair_gap and not self._fits(first, second) and not self._fits(second, first):
                    widest_unusual = max(widest_unusual, gap)
        spread = widest**2 + uneven + self._short_again(group)
        return Strain(clashes, max(0, widest_unusual - self.fair_gap) ** 2, spread)

    def _short_again(self, group: Group) -> int:
        """The earlier short pods of those who get another by the repair, less those of any it spares."""
        full, change = self.inputs.pod_sizes[0], 0
        for player in group:
            if had := self.short_pods[player]:
                home = self.home.get(player, BENCH)
                change += had * ((len(group) < full) - (home != BENCH and len(self.published[home]) < full))
        return change

    def _fits(self, player: int, other: int) -> bool:
        """Whether the other's table already spanned this player's points: pairing accepted that gap."""
        place = self.home.get(other, BENCH)
        if place == BENCH or self._misplaced:
            return False
        points = [self.points[seated] for seated in self.published[place]]
        return min(points) <= self.points[player] <= max(points)

    def _of_byes(self, group: Group) -> Strain:
        """As in pairing, a bye is as far off as the lowest score."""
        new = [player for player in group if self.home.get(player) != BENCH or player in self._misplaced]
        gaps = [self.points[player] - self.lowest for player in new]
        return Strain(
            sum(self.inputs.entrants[player].byes for player in new),
            sum(max(0, gap - self.fair_gap) ** 2 for gap in gaps),
            sum(gap**2 for gap in gaps),
        )

    def extra_byes(self, layout: Layout) -> int:
        return max(0, len(layout.get(BENCH, ())) - len(self.published[BENCH]))

    def price(self, layout: Layout) -> Price:
        clashes = overreach = spread = moved = told = 0
        for place, group in {**self.places, **layout}.items():
            if place not in layout and group == self.published[place]:
                continue
            strain = self.strain(place, group)
            clashes += strain.clashes
            overreach += strain.overreach
            spread += strain.spread
            moved += sum(self.home.get(player, place) != place for player in group)
            if place == BENCH:
                told += sum(self.home.get(player) != BENCH for player in group)
            elif set(group) != set(self.published.get(place, ())):
                told += len(group)
        return Price(self.extra_byes(layout), clashes, overreach, moved, told, spread)

    def round_with(self, layout: Layout, *, fresh_seats: bool = False) -> Round:
        """Those who leave get no place. With `fresh_seats`, a changed table sits in the order given."""
        round_ = self.situation.round
        uids = [entrant.uid for entrant in self.inputs.entrants]
        groups = {**self.places, **layout}
        byes = tuple(uids[player] for player in groups.pop(BENCH))
        pods = {pod.table: pod for pod in round_.pods}
        for table, group in groups.items():
            pod = pods.get(table) or Pod(str(uuid5(NAMESPACE_OID, f"{round_.uid}/{table}")), table, 0, ())
            players = tuple(uids[player] for player in group)
            if not fresh_seats or set(players) == set(pod.players):
                players = _in_their_seats(pod.players, players)
            if self.inputs.sides and set(players) != set(pod.players):
                seated = [self.inputs.index_of[uid] for uid in players]
                players = tuple(uids[player] for player in in_side_order(self.inputs, seated))
            pods[table] = pod if players == pod.players else replace(pod, players=players, cap=len(players))
        released = self._replaced.union(uids[player] for player in self.published[BENCH])
        return replace(
            round_,
            pods=tuple(pod for pod in pods.values() if pod.players),
            byes=_without(round_.byes, released) + byes,
            game_losses=_without(round_.game_losses, self._replaced),
            sitting_out=_without(round_.sitting_out, self._replaced),
            edited=True,
        )


def _without(uids: Iterable[str], gone: Collection[str]) -> tuple[str, ...]:
    return tuple(uid for uid in uids if uid not in gone)


def _in_their_seats(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
    """Those who stay keep their order. Newcomers take the vacated seats, and then the last ones."""
    newcomers = iter(_without(after, before))
    seats = [uid if uid in after else next(newcomers, None) for uid in before]
    return (*filter(None, seats), *newcomers)
