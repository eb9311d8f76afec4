from collections import Counter
from collections.abc import Mapping
from random import Random

from pairing.duels.future import looks_ahead
from pairing.duels.ladder import BYE, Ladder, Pair
from pairing.duels.lookahead import Aims, future_of, look_ahead
from pairing.duels.matching import total
from pairing.duels.optimum import optimal_pairs
from pairing.duels.proofs import Duels, score_groups
from pairing.duels.sided import SidedRound
from pairing.duels.teams import common_tags, is_crowded, optimal_pairs_of_teams
from pairing.field import Field
from pairing.logics.base import LOOK_AHEAD, Pairing, Proof, Seating
from rulebook.messages import gettext_noop


class Pairing1v1(Pairing):
    """A true optimum: fewest rematches plus repeat byes; fewest shared tags; least gaps; lowest bye.

    Where seats are sides, it is the optimum of `SidedRound` instead. In a small field, keeping the later
    rounds playable comes right after rematches and repeat byes.
    """

    name = "Pairing1v1"
    label = gettext_noop("Swiss")
    pod_sizes = (2,)
    by_points = True

    def seat(self, field: Field, random: Random) -> Seating:
        best = (
            SidedRound(field).optimal_pairs(random) if field.inputs.sides else _optimal_pairs(field, random)
        )
        pairs = look_ahead(field, best, _aims(field), random).pairs if looks_ahead(field.inputs) else best
        return Seating(
            [list(pair) for pair in pairs if BYE not in pair], [max(pair) for pair in pairs if BYE in pair]
        )

    def forced(self, field: Field, seating: Seating) -> Mapping[str, Proof]:
        pairs = [(table[0], table[-1]) for table in seating.tables] + [(BYE, bye) for bye in seating.byes]
        if field.inputs.sides:
            sided = SidedRound(field)
            best, cost, unit = sided.optimal_pairs(Random(0), start=pairs), sided.cost, sided.blend_unit
        else:
            ladder = ladder_of(field)
            best, cost, unit = _optimal_pairs(field, Random(0)), ladder.cost, ladder.gap_unit

        def matches(rival: list[Pair]) -> bool:
            # Below the unit is only the standing of the bye's holder.
            return total(cost, pairs) // unit <= total(cost, rival) // unit

        if not looks_ahead(field.inputs) or total(cost, pairs) <= total(cost, best):
            return Duels(field, pairs, best, matches(best)).forced()
        chosen, is_proven = look_ahead(field, best, _aims(field), Random(0))
        if not is_proven:
            # Nothing is avoidable on the word of a search that another seed would have led elsewhere.
            return {kind: True for kind, proof in Duels(field, pairs, best, False).forced().items() if proof}
        duels = Duels(field, pairs, chosen, matches(chosen))
        if chosen is best or not duels.is_best or not future_of(field).is_playable_after(pairs):
            return duels.forced()
        return duels.forced() | dict.fromkeys(duels.given_up(best), LOOK_AHEAD)


def _aims(field: Field) -> Aims:
    if field.inputs.sides:
        sided = SidedRound(field)
        return Aims(sided.cost, sided.graver, sided.is_rematch)
    plain = _plain_ladder(field)
    return Aims(ladder_of(field).cost, lambda a, b: plain.clash(a, b) // _rematch_weight(plain.players))


def _rematch_weight(players: list[int]) -> int:
    """More than all the shared tags of a round, which count 1 each."""
    return len(players) + 1


def _optimal_pairs(field: Field, random: Random) -> list[Pair]:
    ladder = _plain_ladder(field)
    teams = common_tags(field.entrants, ladder.players)
    if field.inputs.method > 1 and is_crowded(ladder, teams):
        return optimal_pairs_of_teams(ladder, teams, random)
    return optimal_pairs(ladder_of(field), random)


def _plain_ladder(field: Field) -> Ladder:
    inputs, entrants, anchored = field.inputs, field.entrants, field.anchored
    players = [*field.free, *anchored]
    if inputs.number > 1:
        players.sort()
    if inputs.options["last_round_by_standing"] and inputs.number > 1 and not inputs.rounds_left:
        groups = [[player] for player in players]
    else:
        groups = score_groups(field, players)

    # Each of these outweighs any total of those before it.
    rematch = _rematch_weight(players)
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

    return Ladder(groups, clash)


def ladder_of(field: Field) -> Ladder:
    plain = _plain_ladder(field)
    team = _majority_team(field, plain.players)
    if not team:
        return plain
    # Such a team must meet itself, once more for each pair of outsiders. Charging the outsiders instead
    # ranks rounds the same way, and lets the best cost nothing, which is what makes it quick to find.
    return Ladder(plain.groups, lambda a, b: plain.clash(a, b) + 1 - (a in team) - (b in team))


def _majority_team(field: Field, players: list[int]) -> set[int]:
    """Those who share a tag with more than half of the field, if any do."""
    for tag, count in Counter(tag for player in players for tag in field.entrants[player].tags).most_common(
        1
    ):
        if 2 * count > len(players):
            return {player for player in players if tag in field.entrants[player].tags}
    return set()
