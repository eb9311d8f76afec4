"""Tags that many players share. They can leave no score group roomy, so the field is matched by kinds."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from random import Random

from pairing.duels.kinds import cheapest_by_kind
from pairing.duels.ladder import BYE, Ladder, Pair
from pairing.inputs import Entrant

COMMON_TAG = 8  # A tag that more than one player in this many has is a kind of its own.
CROWD = 0.4  # The share of the field from which one tag cramps the score groups.
MOST_GROUPS = 12  # More score groups make too many kinds.

Teams = Mapping[int, frozenset[str]]


def common_tags(entrants: Sequence[Entrant], players: Sequence[int]) -> Teams:
    """For each player, those of their tags that are common."""
    tags = Counter(tag for player in players for tag in entrants[player].tags)
    common = {tag for tag, count in tags.items() if count * COMMON_TAG > len(players)}
    return {player: frozenset(common.intersection(entrants[player].tags)) for player in players}


def is_crowded(ladder: Ladder, teams: Teams) -> bool:
    """Whether matching by kinds is the quicker way."""
    largest = max(Counter(tag for tags in teams.values() for tag in tags).values(), default=0)
    return largest > CROWD * len(ladder.players) and len(ladder.groups) <= MOST_GROUPS


def optimal_pairs_of_teams(ladder: Ladder, teams: Teams, random: Random) -> list[Pair]:
    """The ladder must charge a clash of at least 1 for a shared tag."""

    def kind_of(node: int) -> Hashable:
        return BYE if node == BYE else (ladder.level[node], teams[node])

    @cache
    def cheapest_bye(kind: Hashable) -> int:
        return min(ladder.cost(BYE, player) for player in ladder.players if kind_of(player) == kind)

    def floor(first: int, second: int) -> int:
        if BYE in (first, second):
            return cheapest_bye(kind_of(max(first, second)))
        gap = ladder.gap_cost(ladder.level[first], ladder.level[second])
        return gap + bool(teams[first] & teams[second]) * ladder.clash_unit

    nodes = ladder.players + [BYE] * ladder.has_bye
    start = list(zip(nodes[::2], nodes[1::2], strict=True))
    return cheapest_by_kind(start, kind_of, floor, ladder.cost, random)
