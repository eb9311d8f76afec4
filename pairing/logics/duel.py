from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from random import Random

from pairing.duels.ladder import BYE, Ladder, Pair
from pairing.duels.optimum import optimal_pairs
from pairing.duels.sided import SidedRound
from pairing.field import Field
from pairing.logics.base import Pairing, Seating
from rulebook.messages import gettext_noop


class Pairing1v1(Pairing):
    """A true optimum: fewest rematches plus repeat byes; least squared gaps; bye to the lowest standing.

    Where seats are sides, it is the optimum of `SidedRound` instead.
    """

    name = "Pairing1v1"
    label = gettext_noop("Swiss")
    pod_sizes = (2,)
    by_points = True

    def seat(self, field: Field, random: Random) -> Seating:
        if field.inputs.sides:
            pairs = SidedRound(field).optimal_pairs(random)
        else:
            pairs = optimal_pairs(ladder_of(field), random)
        return Seating(
            [list(pair) for pair in pairs if BYE not in pair], [max(pair) for pair in pairs if BYE in pair]
        )

    def forced(self, field: Field, seating: Seating) -> Mapping[str, bool]:
        pairs = [(table[0], table[-1]) for table in seating.tables] + [(BYE, bye) for bye in seating.byes]
        if field.inputs.sides:
            return _forced_with_sides(SidedRound(field), pairs)
        ladder = ladder_of(field)
        cost = sum(ladder.cost(*pair) for pair in pairs)
        least = sum(ladder.cost(*pair) for pair in optimal_pairs(ladder, Random(0)))
        fewest_clashes = cost // ladder.clash_unit <= least // ladder.clash_unit
        least_gaps = cost // ladder.gap_unit <= least // ladder.gap_unit
        return {"repeat": fewest_clashes, "tag": fewest_clashes, "pair_down": least_gaps}


def _forced_with_sides(sided: SidedRound, pairs: list[Pair]) -> Mapping[str, bool]:
    """Rematches, gaps and sides are weighed against each other, so they share one verdict."""
    cost = sum(sided.cost(*pair) for pair in pairs)
    least = sum(sided.cost(*pair) for pair in sided.optimal_pairs(Random(0), start=pairs))
    is_best = cost // sided.blend_unit <= least // sided.blend_unit
    fewest_tags = cost // sided.tag_unit <= least // sided.tag_unit
    return {"tag": fewest_tags} | dict.fromkeys(("repeat", "sides", "pair_down"), is_best)


def ladder_of(field: Field) -> Ladder:
    inputs, entrants, anchored = field.inputs, field.entrants, field.anchored
    players = [*field.free, *anchored]
    if inputs.number > 1:
        players.sort()
    if inputs.options["last_round_by_standing"] and inputs.number > 1 and not inputs.rounds_left:
        groups = [[player] for player in players]
    else:
        by_score = sorted(players, key=field.scores.__getitem__, reverse=True)
        groups = [list(group) for _, group in groupby(by_score, field.scores.__getitem__)]

    # Each of these outweighs any total of those before it. A shared tag counts 1.
    rematch = len(players) + 1
    over_limit = rematch * (len(players) + 1) * inputs.number
    impossible = over_limit * 3
    fewest_byes = min((entrants[player].byes for player in field.free), default=0)
    limit = max(inputs.max_byes, fewest_byes + 1)

    def clash(first: int, second: int) -> int:
        if first == BYE or second == BYE:
            player = max(first, second)
            byes = entrants[player].byes
            return (
                (byes - fewest_byes) * rematch
                + (byes >= limit) * over_limit
                + (player in anchored) * impossible
            )
        if first in anchored and second in anchored:
            return impossible
        entrant = entrants[first]
        meetings = entrant.met.count(second) * rematch
        return meetings + field.share_tag(first, second) if entrant.tags else meetings

    team = _majority_team(field, players)
    if not team:
        return Ladder(groups, clash)
    # Such a team must meet itself, once more for each pair of outsiders. Charging the outsiders instead
    # ranks rounds the same way, and lets the best cost nothing, which is what makes it quick to find.
    return Ladder(groups, lambda a, b: clash(a, b) + 1 - (a in team) - (b in team))


def _majority_team(field: Field, players: list[int]) -> set[int]:
    """Those who share a tag with more than half of the field, if any do."""
    for tag, count in Counter(tag for player in players for tag in field.entrants[player].tags).most_common(
        1
    ):
        if 2 * count > len(players):
            return {player for player in players if tag in field.entrants[player].tags}
    return set()
