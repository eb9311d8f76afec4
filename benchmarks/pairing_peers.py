"""What other programs do with the same round, written here from descriptions of their methods."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from random import Random
from statistics import fmean

import networkx
import rustworkx

from pairing import Inputs
from pairing.field import Field, Table, field_of
from pairing.logics.base import Seating
from rulebook.snapshot import Pod, Round

Pairs = Iterable[tuple[int, int]]


def duel_cost(inputs: Inputs) -> Callable[[int, int], int]:
    """Rematches plus repeat byes, then squared gaps, then the bye's standing. The bye is the last node."""
    entrants, bye = inputs.entrants, len(inputs.entrants)
    scores = sorted({entrant.points for entrant in entrants}, reverse=True)
    level = [scores.index(entrant.points) for entrant in entrants] + [len(scores) - 1]

    def cost(first: int, second: int) -> int:
        first, second = min(first, second), max(first, second)
        repeats = entrants[first].byes if second == bye else entrants[first].met.count(second)
        gaps = repeats * bye * len(scores) ** 2 + (level[first] - level[second]) ** 2
        return gaps * bye + (bye - 1 - first) * (second == bye)

    return cost


def _full_graph(inputs: Inputs) -> Iterator[tuple[int, int, int]]:
    cost, nodes = duel_cost(inputs), len(inputs.entrants) + len(inputs.entrants) % 2
    ceiling = inputs.number * nodes**2 * len({entrant.points for entrant in inputs.entrants}) ** 2
    return ((first, second, ceiling - cost(first, second)) for first, second in combinations(range(nodes), 2))


def networkx_matching(inputs: Inputs) -> Callable[[], Pairs]:
    """The graph is built beforehand, so that only the matching is timed."""
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(_full_graph(inputs))
    return lambda: networkx.max_weight_matching(graph, maxcardinality=True)


def rustworkx_matching(inputs: Inputs) -> Callable[[], Pairs]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(list(_full_graph(inputs)))
    return lambda: rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def greedy_round(inputs: Inputs, seed: int) -> Round:
    random = Random(f"{seed}/{inputs.number}")
    tables, byes = _greedy_fill(field_of(inputs, random), random)
    pods = []
    for number, table in enumerate(tables, 1):
        seated = sorted((inputs.entrants[player] for player in table), key=lambda e: e.mean_seat_value)
        pods.append(Pod(f"{inputs.number}/{number}", number, len(table), tuple(e.uid for e in seated)))
    resting = tuple(inputs.entrants[player].uid for player in byes)
    return Round(str(inputs.number), inputs.number, pods=tuple(pods), byes=resting)


def _greedy_fill(field: Field, random: Random) -> Seating:
    """EDH_matchmaker's pods: dealt out in round 2, and later each player to the cheapest pod with room."""
    byes, players = field.take_byes()
    random.shuffle(players)
    entrants = field.entrants
    tables: list[Table] = [[] for _ in field.sizes]

    def with_room(start: int = 0) -> list[int]:
        turn = [*range(start, len(tables)), *range(start)]
        return [index for index in turn if len(tables[index]) < field.sizes[index]]

    def met(player: int, index: int) -> int:
        return sum(other in entrants[player].met for other in tables[index])

    if field.inputs.number == 2:
        index = -1
        for player in sorted(players, key=lambda p: (-entrants[p].points, len(set(entrants[p].met)))):
            choices = with_room((index + 1) % len(tables))
            index = next((choice for choice in choices if not met(player, choice)), choices[0])
            tables[index].append(player)
        return Seating(tables, byes)

    def turn(player: int) -> tuple[float, ...]:
        entrant = entrants[player]
        opponents = set(entrant.met)
        strength = fmean(entrants[other].points for other in opponents) if opponents else 0
        return entrant.games, len(opponents), -entrant.points, -strength

    full, penalty = field.inputs.pod_sizes[0], field.inputs.params.get("small_pod_penalty", 0)
    for player in sorted(players, key=turn):
        short = penalty * entrants[player].short_pods * (full - 1)
        index = min(with_room(), key=lambda i: met(player, i) + short * (field.sizes[i] < full))
        tables[index].append(player)
    return Seating(tables, byes)
