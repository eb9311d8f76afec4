from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import rustworkx

from pairing import gather_inputs, pair
from pairing.duels import matching, optimum
from pairing.duels.ladder import BYE, Ladder
from scoring import compute_standings
from tests.events import event, letters, play, with_players
from tests.pairing.support import (
    by_hand,
    compromises,
    eventful,
    everyone_in,
    made_up,
    paired,
    partitions,
    pods_of,
)


def cost_in(inputs):
    """The objective, written apart from the engine's. Player None is the bye."""
    entrants = inputs.entrants
    scores = sorted({entrant.points for entrant in entrants})

    def cost(player, other):
        level = scores.index(entrants[player].points)
        if other is None:
            byes = entrants[player].byes
            return (byes >= inputs.max_byes, byes, level**2, len(entrants) - player)
        return (0, entrants[player].met.count(other), (level - scores.index(entrants[other].points)) ** 2, 0)

    return lambda *pair: sum(part * 10 ** (5 * place) for place, part in enumerate(cost(*pair)[::-1]))


def round_cost(inputs, round_):
    cost, index = cost_in(inputs), inputs.index_of
    matches = sum(cost(*(index[uid] for uid in pod.players)) for pod in round_.pods)
    return matches + sum(cost(index[uid], None) for uid in round_.byes)


def full_graph_cost(nodes, cost):
    graph = rustworkx.PyGraph()
    costs = {(a, b): cost(nodes[a], nodes[b]) for a, b in combinations(range(len(nodes)), 2)}
    ceiling = max(costs.values()) + 1
    graph.extend_from_weighted_edge_list([(a, b, ceiling - price) for (a, b), price in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sum(costs[min(pair), max(pair)] for pair in found)


def with_no_rounds_to_come(tournament):
    """The inputs of a round that has no need to look ahead."""
    return replace(gather_inputs(tournament), rounds_left=0)


def nodes_of(inputs):
    return [*range(len(inputs.entrants)), *[None] * (len(inputs.entrants) % 2)]


@pytest.mark.parametrize("players", [7, 12, 15, 16, 19, 24, 33, 60])
def test_long_events_with_drops_byes_and_late_entries_cost_what_full_graph_matching_does(players):
    for seed in range(3):
        for state in eventful("mtg", players, 14, seed, max_byes=seed + 1):
            inputs = with_no_rounds_to_come(state)
            round_ = pair(inputs, seed)

            assert everyone_in(round_) == sorted(player.uid for player in state.active_players)
            if state.rounds:
                assert round_cost(inputs, round_) == full_graph_cost(nodes_of(inputs), cost_in(inputs))


@pytest.mark.parametrize("countable", [0, 14], ids=["blossom", "counting"])
def test_any_ladder_of_clashes_is_solved_exactly(countable, monkeypatch):
    monkeypatch.setattr(optimum, "COUNTABLE", 0)
    monkeypatch.setattr(matching, "COUNTABLE", countable)
    random = Random(countable)
    for _ in range(150):
        numbers = iter(range(100))
        groups = [
            [next(numbers) for _ in range(random.choice([1, 1, 2, 3, 6]))]
            for _ in range(random.randint(2, 7))
        ]
        players = [player for group in groups for player in group]
        density = random.choice([0.1, 0.3, 0.7])
        clashes = {frozenset(pair) for pair in combinations([BYE, *players], 2) if random.random() < density}
        ladder = Ladder(groups, lambda *pair, clashes=clashes: frozenset(pair) in clashes)
        nodes = players + [BYE] * ladder.has_bye

        pairs = optimum.optimal_pairs(ladder, random)

        assert sorted(node for pair in pairs for node in pair) == sorted(nodes)
        assert sum(ladder.cost(*pair) for pair in pairs) == full_graph_cost(nodes, ladder.cost)


def test_f11_the_only_round_without_a_rematch_is_found():
    played = play(play(event("mtg", "ABCD"), "AB 20", "CD 20"), "AC 20", "BD 20")

    assert all(pods_of(paired(played, seed)) == {"AD", "BC"} for seed in range(10))


@pytest.mark.parametrize("players", [6, 8, 9, 10])
def test_f11_no_seating_of_up_to_ten_players_costs_less(players):
    for state in list(eventful("mtg", players, 8, seed=players))[1:]:
        inputs = with_no_rounds_to_come(state)
        cost, nodes = cost_in(inputs), nodes_of(inputs)
        least = min(
            sum(cost(*pair) for pair in pairs) for pairs in partitions(nodes, [2] * (len(nodes) // 2))
        )

        assert round_cost(inputs, pair(inputs, 1)) == least


@pytest.mark.parametrize("seed", range(8))
def test_f12_the_bye_goes_to_the_lowest_player_who_has_had_none(seed):
    played = made_up("mtg", 17, 3, seed)
    eligible = [row for row in compute_standings(played).rows if not row.byes]

    (bye,) = paired(played, seed).byes

    assert compute_standings(played).row_of[bye].points == eligible[-1].points


@pytest.mark.parametrize("awarded", ["A", "ABCD"])
@pytest.mark.parametrize("preset", ["mtg", "commander"])
def test_f1_five_players_with_awarded_byes_each_appear_once(preset, awarded):
    round_ = paired(with_players(event(preset, "ABCDE"), awarded, awarded_byes=1))

    assert letters(everyone_in(round_)) == "ABCDE"
    assert letters(sorted(round_.byes)) == ("A" if awarded == "A" else "ABCDE")


def test_awarded_byes_last_as_many_rounds_as_were_awarded():
    start = with_players(event("mtg", "ABCDE"), "A", awarded_byes=2)
    second = play(start, "BC 20", "DE 20", byes="A")

    assert letters(paired(second).byes) == "A"
    assert letters(paired(play(second, "BD 20", "CE 20", byes="A")).byes) == "E"


def is_even(counts, outcomes):
    """Pearson's statistic stays within four standard deviations of what chance gives."""
    expected = sum(counts.values()) / outcomes
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == outcomes and statistic < outcomes - 1 + 4 * (2 * (outcomes - 1)) ** 0.5


def test_every_optimum_of_a_small_field_is_equally_likely():
    drawn = play(play(event("mtg", "ABCDEF"), "AB id", "CD id", "EF id"), "BC id", "DE id", "FA id")
    inputs = with_no_rounds_to_come(drawn)

    assert is_even(Counter(frozenset(pods_of(pair(inputs, seed))) for seed in range(1200)), 4)


def test_the_first_bye_and_first_opponents_ignore_the_order_of_entry():
    start = event("mtg", "ABCDEFGHIJKLMNOPQ")
    inputs = gather_inputs(start)
    rounds = [pair(inputs, seed) for seed in range(1500)]

    assert inputs == gather_inputs(replace(start, players=start.players[::-1]))
    assert is_even(Counter(round_.byes for round_ in rounds), 17)
    assert is_even(Counter(pod for round_ in rounds for pod in pods_of(round_)), 17 * 16 // 2)


def test_an_earlier_bye_does_not_sway_who_is_paired_down_or_whom_they_meet():
    tables = [f"{pair} 20" for pair in ("AK", "BL", "CM", "DN", "EO", "FP", "GQ", "HR")]
    played = with_players(play(event("mtg", "ABCDEFGHIKLMNOPQRS"), *tables, byes="I"), "S")
    inputs = gather_inputs(played)
    pods = [pod for seed in range(1500) for pod in pods_of(pair(inputs, seed))]

    assert is_even(Counter(pod for pod in pods if pod[1] <= "I"), 9 * 8 // 2)
    assert is_even(Counter(pod[0] for pod in pods if pod[0] <= "I" < pod[1]), 9)


def test_the_last_round_by_standing_pairs_neighbours_who_have_not_met():
    options = {"last_round_by_standing": True}
    inputs = gather_inputs(made_up("mtg", 40, 4, n_rounds=5, options=options))

    def cost(first, second):
        return 10**6 * inputs.entrants[first].met.count(second) + (first - second) ** 2

    places = [[inputs.index_of[uid] for uid in pod.players] for pod in pair(inputs, 1).pods]
    assert sum(cost(*place) for place in places) == full_graph_cost(range(40), cost)
    assert all(first < second for first, second in places)
    assert places[0][0] == 0


def test_players_seated_alone_get_an_opponent_and_never_the_bye_or_each_other():
    played = play(event("mtg", "ABCDE"), "AB 20", "CD 20", byes="E")

    for seed in range(10):
        round_ = paired(played, seed, by_hand("B", "D"))
        assert "BD" not in pods_of(round_)
        assert letters(round_.byes) in ("A", "C")


def test_a_rematch_is_worse_than_a_shared_tag():
    start = with_players(event("mtg", "ABCD", options={"keep_apart": "swiss"}), "AD", tags=("club",))
    second = play(start, "AB 20", "DC 20")

    assert pods_of(paired(second)) == {"AC", "BD"}
    assert pods_of(paired(play(second, "AC 20", "BD 20"))) == {"AD", "BC"}


@pytest.mark.parametrize(
    ("players", "team", "clashes"), [(9, 7, 2), (21, 11, 0), (400, 300, 100), (400, 400, 200)]
)
def test_a_team_larger_than_half_the_field_meets_itself_no_more_than_it_must(players, team, clashes):
    start = made_up("mtg", players, 0, options={"keep_apart": "swiss"})
    tagged = tuple(replace(player, tags=("club",)) for player in start.players[:team])
    start = replace(start, players=tagged + start.players[team:])

    assert [found.forced for found in compromises(start, paired(start), "tag")] == [True] * clashes
