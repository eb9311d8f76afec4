"""Which compromises of a 1v1 round could have been avoided. Each proof is an optimum of fewer aims."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from random import Random

from pairing.duels.ladder import BYE, Ladder, Pair
from pairing.duels.matching import Cost, total
from pairing.duels.optimum import optimal_pairs
from pairing.field import Field
from pairing.sides import in_side_order


def score_groups(field: Field, players: Sequence[int]) -> list[list[int]]:
    by_score = sorted(players, key=field.scores.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(by_score, field.scores.__getitem__)]


class Duels:
    """A round's pairs, held up against `best`, which is optimal by all the aims of its pairing."""

    def __init__(self, field: Field, pairs: Sequence[Pair], best: Sequence[Pair], is_best: bool) -> None:
        self.field, self.entrants = field, field.entrants
        self.pairs, self.best, self.is_best = pairs, best, is_best
        self.players = sorted([*field.free, *field.anchored])
        self.groups = score_groups(field, self.players)
        self.ladder = Ladder(self.groups, self._breaches)
        self.fewest_byes = min((self.entrants[player].byes for player in field.free), default=0)
        self.measures: dict[str, tuple[Cost, Callable[[], bool]]] = {
            "repeat": (self._meetings, self._has_fewest_meetings),
            "bye": (self._repeat_byes, lambda: False),
            "max_byes": (self._repeat_byes, lambda: False),
            "tag": (self._tags, self._has_fewest_tags),
            "pair_down": (self._gap, self._has_least_gaps),
            "sides": (self._uneven_sides, self._has_fewest_uneven_sides),
        }

    def forced(self) -> dict[str, bool | None]:
        """As `Pairing.forced` gives it."""
        verdicts: dict[str, bool | None] = {}
        for kind, (measure, is_least) in self.measures.items():
            found = total(measure, self.pairs)
            if not found or is_least():
                verdicts[kind] = True
            elif self.is_best:
                verdicts[kind] = None
            elif total(measure, self.best) < found:
                verdicts[kind] = False
        return verdicts

    def given_up(self, rival: Sequence[Pair]) -> list[str]:
        """The kinds of which `rival` has less, and the bye if `rival` gives it to someone lower."""
        kinds = [
            kind for kind, (measure, _) in self.measures.items() if not self._is_no_worse(rival, measure)
        ]
        own, best, other = (
            [max(pair) for pair in pairs if BYE in pair] for pairs in (self.pairs, self.best, rival)
        )
        return kinds + ["bye"] * (own == best < other)

    def _has_fewest_meetings(self) -> bool:
        def clash(first: int, second: int) -> int:
            return self._breaches(first, second) + self._meetings(first, second)

        rival = optimal_pairs(Ladder([self.players], clash), Random(0))
        return total(clash, self.pairs) <= total(clash, rival)

    def _has_least_gaps(self) -> bool:
        """Among the rounds with no more rematches and repeat byes, or else among all."""
        return any(
            self._is_no_worse(optimal_pairs(Ladder(self.groups, clash), Random(0)), clash, self._gap)
            for clash in (self._history, self._breaches)
        )

    def _has_fewest_tags(self) -> bool:
        teams = Counter(tag for player in self.players for tag in self.entrants[player].tags)
        if total(self._tags, self.pairs) <= self._overflow(max(teams.values())):
            return True
        # With sides, more than history outranks a tag, so the optimum proves less.
        return not self.field.inputs.sides and self._is_no_worse(self.best, self._history, self._tags)

    def _has_fewest_uneven_sides(self) -> bool:
        biases = [self.entrants[player].bias for player in self.players]
        crowd = max(sum(bias > 0 for bias in biases), sum(bias < 0 for bias in biases))
        return total(self._uneven_sides, self.pairs) <= self._overflow(crowd)

    def _overflow(self, crowd: int) -> int:
        """How many of these players are left once each table, and the bye, has one of them."""
        return crowd - len(self.pairs)

    def _is_no_worse(self, rival: Sequence[Pair], *measures: Cost) -> bool:
        return all(total(measure, self.pairs) <= total(measure, rival) for measure in measures)

    def _breaches(self, first: int, second: int) -> int:
        """What no round may do while another exists. It outweighs any total of the other measures."""
        anchored, inputs = self.field.anchored, self.field.inputs
        if BYE in (first, second):
            player = max(first, second)
            limit = max(inputs.max_byes, self.fewest_byes + 1)
            breaches = 2 * (player in anchored) + (self.entrants[player].byes >= limit)
        else:
            breaches = 2 * (first in anchored and second in anchored)
        return breaches * len(self.players) * inputs.number

    def _history(self, first: int, second: int) -> int:
        return sum(part(first, second) for part in (self._breaches, self._meetings, self._repeat_byes))

    def _meetings(self, first: int, second: int) -> int:
        return 0 if BYE in (first, second) else self.entrants[first].met.count(second)

    def _repeat_byes(self, first: int, second: int) -> int:
        if BYE not in (first, second):
            return 0
        return max(0, self.entrants[max(first, second)].byes - self.fewest_byes)

    def _tags(self, first: int, second: int) -> int:
        return BYE not in (first, second) and self.field.share_tag(first, second)

    def _gap(self, first: int, second: int) -> int:
        return (self.ladder.level[first] - self.ladder.level[second]) ** 2

    def _uneven_sides(self, first: int, second: int) -> int:
        if BYE in (first, second) or not self.field.inputs.sides:
            return 0
        first, second = in_side_order(self.field.inputs, (first, second))
        return (self.entrants[first].bias > 0) + (self.entrants[second].bias < 0)
