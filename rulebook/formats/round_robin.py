"""Round robin: everyone in a group meets everyone else, by the Berger tables."""

from collections.abc import Collection, Sequence
from random import Random

from rulebook.config import Config
from rulebook.formats.base import Fixtures, Format, Group
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values


def berger_round(seats: int, played: int) -> list[tuple[int, int]]:
    """Who meets whom among an even number of seats, counted from 0. Each further cycle swaps the sides."""
    last = seats - 1
    cycle, turn = divmod(played, last)
    pivot = turn * (seats // 2) % last
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, seats // 2)]
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs


def _made_even(group: Group) -> Group:
    return (*group, "") if len(group) % 2 else group


class RoundRobin(Format):
    name = "round-robin"
    label = gettext_noop("Round robin")
    summary = gettext_noop("Everyone plays everyone, on a schedule that is known in advance.")
    group_label = gettext_noop("Group %(number)s")
    keeps_schedule = True
    params = (
        Param("double", Kind.BOOLEAN, False, gettext_noop("Everyone meets twice")),
        Param("groups", Kind.INTEGER, 1, gettext_noop("Groups"), minimum=1, maximum=MAX_PLAYERS // 2),
    )

    def suits(self, config: Config) -> bool:
        return config.pod_sizes == (2,)

    def draw_groups(
        self, params: Values, players: Sequence[str], ranked: bool, random: Random
    ) -> tuple[Group, ...]:
        """Players are dealt there and back, so that ranked ones make groups of even strength."""
        count = max(1, min(params["groups"], len(players) // 2))
        groups: list[list[str]] = [[] for _ in range(count)]
        for place, uid in enumerate(players if ranked else random.sample(players, len(players))):
            lap, index = divmod(place, count)
            groups[-1 - index if lap % 2 else index].append(uid)
        return tuple(map(tuple, groups))

    def rounds_needed(self, params: Values, groups: Sequence[Group]) -> int:
        return (len(_made_even(max(groups, key=len))) - 1) * (2 if params["double"] else 1)

    def fixtures(self, params: Values, group: Group, played: int, present: Collection[str]) -> Fixtures:
        """Whoever faces an empty seat rests, and whoever faces someone who has left has a bye."""
        seats = _made_even(group)
        if played >= self.rounds_needed(params, [group]):
            return Fixtures(resting=tuple(uid for uid in group if uid in present))
        pairs = [(seats[first], seats[second]) for first, second in berger_round(len(seats), played)]
        alone = [
            (uid, other)
            for pair in pairs
            for uid, other in (pair, pair[::-1])
            if uid in present and other not in present
        ]
        return Fixtures(
            tables=tuple(pair for pair in pairs if all(uid in present for uid in pair)),
            byes=tuple(uid for uid, other in alone if other),
            resting=tuple(uid for uid, other in alone if not other),
        )
