"""Small 1v1 fields keep their later rounds playable. The brute force here shares no code with the engine."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from pairing import Arrangement, Verdict, fairness, gather_inputs, pair, repair, review
from pairing.duels import future, lookahead
from pairing.duels.graphs import Budget
from pairing.duels.planning import Planner
from pairing.duels.ranking import cheapest_first
from pairing.simulation import play_round
from rulebook.config import PhaseSettings
from rulebook.phases import with_phases
from tests.events import event, play, uids
from tests.pairing.support import by_hand, eventful, made_up, paired, partitions, pods_of, reseated
from tests.pairing.test_duels import cost_in, is_even, nodes_of


def matchings(nodes):
    return [frozenset(map(frozenset, pairs)) for pairs in partitions(list(nodes), [2] * (len(nodes) // 2))]


@cache
def hold(rounds, count):
    """Whether `count` of these rounds share no pair."""
    return not count or any(
        hold(tuple(other for other in rounds[place + 1 :] if first.isdisjoint(other)), count - 1)
        for place, first in enumerate(rounds)
    )


def pairs_in(inputs, round_):
    """Player None is the bye."""
    tables = [[inputs.index_of[uid] for uid in pod.players] for pod in round_.pods]
    return frozenset(map(frozenset, tables + [[inputs.index_of[uid], None] for uid in round_.byes]))


def playable_in(inputs):
    fewest = min(entrant.byes for entrant in inputs.entrants)
    used = {
        frozenset((player, other))
        for player, entrant in enumerate(inputs.entrants)
        for other in (*entrant.met, *[None] * (entrant.byes > fewest))
    }
    fresh = [pairs for pairs in matchings(nodes_of(inputs)) if used.isdisjoint(pairs)]
    return lambda now: hold(tuple(pairs for pairs in fresh if now.isdisjoint(pairs)), inputs.rounds_left)


def best_rounds(inputs):
    cost, is_playable = cost_in(inputs), playable_in(inputs)

    def aims(pairs):
        total = sum(cost(*sorted(pair_, key=lambda player: player is None)) for pair_ in pairs)
        return total // 10**10, not is_playable(pairs), total

    ranks = {pairs: aims(pairs) for pairs in matchings(nodes_of(inputs))}
    least = min(ranks.values())
    return {pairs for pairs, rank in ranks.items() if rank == least}


def as_before(inputs, seed):
    return pair(replace(inputs, method=3), seed)


def repeats_in(tournament):
    return sum(history.repeats + max(0, history.byes - 1) for history in fairness(tournament).values())


@pytest.fixture
def six():
    """The closest round is AE, BC and DF, after which the triangles ACF and BDE are all that is left."""
    start = event("mtg", "ABCDEF", n_rounds=5)
    return play(play(start, "AB 20", "CD 20", "EF 20"), "AD 20", "EC 20", "BF 20")


@pytest.mark.parametrize(
    ("players", "rounds"), [(5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (10, 9), (12, 11), (15, 15), (26, 25)]
)
def test_nobody_meets_twice_while_there_are_opponents_enough(players, rounds):
    for seed in range(72 // players):
        assert not repeats_in(made_up("mtg", players, rounds, seed, n_rounds=rounds))


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("mtg", {"keep_apart": "swiss"}),
        ("mtg", {"last_round_by_standing": True}),
        ("netrunner", {}),
        ("netrunner-single", {"meet_new_people": True}),
    ],
)
def test_six_players_meet_once_each_whatever_the_settings_and_with_a_table_seated_by_hand(preset, options):
    for seed in range(16):
        state, random = made_up(preset, 6, 0, seed, n_rounds=5, options=options), Random(seed)
        people = tuple(replace(player, tags=(random.choice("xy"),)) for player in state.players)
        state = replace(state, players=people)
        for _ in range(5):
            met = fairness(state)[people[0].uid].opponents
            wanted = (people[0].uid, random.choice([p.uid for p in people[1:] if p.uid not in met]))
            round_ = paired(state, seed, Arrangement(groups=(wanted[: seed % 3],) * bool(seed % 3)))
            state = play_round(replace(state, rounds=(*state.rounds, round_)), random)

        assert not repeats_in(state)


@pytest.mark.parametrize(
    ("players", "phases"),
    [(13, [PhaseSettings("draft", 5)]), (6, [PhaseSettings("draft", 3), PhaseSettings(rounds=2)])],
    ids=["two pods", "one pod and then Swiss"],
)
def test_draft_pods_look_ahead(players, phases):
    config = with_phases(event("draft", "").config, phases)
    for seed in range(16):
        settings = {"n_rounds": 5, "phase_settings": config.phase_settings}
        assert not repeats_in(made_up("draft", players, 5, seed, **settings))


@pytest.mark.parametrize(("players", "rounds"), [(6, 5), (7, 5), (7, 7), (8, 6), (8, 7)])
def test_with_drops_and_late_entries_the_round_is_a_best_one_and_changes_only_if_it_must(players, rounds):
    changed = 0
    for seed in range(12):
        for state in list(eventful("mtg", players, rounds, seed))[1:]:
            inputs = gather_inputs(state)
            best, round_, old = best_rounds(inputs), pair(inputs, seed), as_before(inputs, seed)

            assert pairs_in(inputs, round_) in best
            assert (round_ == old) == (pairs_in(inputs, old) in best)
            assert Verdict.AVOIDABLE not in {found.verdict for found in review(inputs, round_).compromises}
            changed += round_ != old
    assert changed


def test_every_best_round_that_keeps_the_later_ones_playable_is_equally_likely():
    drawn = play(event("mtg", "ABCDEF", n_rounds=5), "AB id", "CD id", "EF id")
    inputs = gather_inputs(play(drawn, "BC id", "DE id", "FA id"))
    counts = Counter(pairs_in(inputs, pair(inputs, seed)) for seed in range(600))

    assert counts.keys() == best_rounds(inputs)
    assert is_even(counts, 3)


def test_equally_cheap_rounds_are_tried_in_a_uniform_order():
    costs = {pair_: int(pair_ in ((0, 1), (2, 4))) for pair_ in combinations(range(6), 2)}
    orders = [list(cheapest_first(range(6), costs, Random(seed), Budget(10**4))) for seed in range(500)]

    for order in orders[:20]:
        assert {frozenset(map(frozenset, pairs)) for pairs in order} == set(matchings(range(6)))
        assert [sum(map(costs.get, pairs)) for pairs in order] == [0] * 10 + [1] * 4 + [2]
    for place, equals in ((0, 10), (6, 10), (11, 4)):
        assert is_even(Counter(frozenset(order[place]) for order in orders), equals)


def test_the_planner_finds_rounds_in_any_graph_that_holds_them():
    random, everything, answers = Random(1), matchings(range(8)), set()
    for _ in range(300):
        edges = {frozenset(pair_) for pair_ in combinations(range(8), 2) if random.random() < 0.6}
        graph = tuple(sum(1 << other for other in range(8) if {node, other} in edges) for node in range(8))
        rounds = min(neighbours.bit_count() for neighbours in graph)

        plan = Planner(Budget(10**6)).plan(graph, rounds)

        answers.add(plan is not None)
        assert (plan is not None) == hold(tuple(pairs for pairs in everything if pairs <= edges), rounds)
        if plan is not None:
            assert len({frozenset(pair_) for pairs in plan for pair_ in pairs} & edges) == 4 * rounds
    assert answers == {True, False}


def test_an_earlier_method_and_a_plan_that_no_round_can_save_give_the_closest_round(six):
    inputs = gather_inputs(six)

    assert pods_of(as_before(inputs, 1)) == {"AE", "BC", "DF"} != pods_of(pair(inputs, 1))
    assert pair(replace(inputs, rounds_left=3), 1) == as_before(inputs, 1)


@pytest.mark.parametrize(("players", "reached"), [(11, True), (12, False)])
def test_the_rule_reaches_fields_whose_rounds_use_half_of_the_opponents(players, reached):
    assert future.looks_ahead(gather_inputs(made_up("mtg", players, 1, n_rounds=5))) is reached


def test_a_gap_taken_for_the_later_rounds_is_explained_as_that(six):
    found = review(gather_inputs(six), paired(six)).compromises

    assert {(c.kind, c.verdict, c.forced) for c in found} == {("pair_down", Verdict.LOOK_AHEAD, None)}


def test_staff_who_close_the_gap_by_hand_are_told_what_it_will_cost(six):
    draft = paired(six)

    found = review(gather_inputs(six), reseated(draft, "AE", "BC", "DF"), draft).compromises

    assert [(c.kind, c.verdict) for c in found] == [("dead_end", Verdict.AVOIDABLE)]


def test_a_round_that_gives_up_more_than_the_later_ones_need_is_avoidable(six):
    inputs, draft = gather_inputs(six), paired(six)
    widest = reseated(draft, "AF", "BC", "DE")

    assert playable_in(inputs)(pairs_in(inputs, widest))
    assert pairs_in(inputs, widest) not in best_rounds(inputs)
    assert {c.verdict for c in review(inputs, widest).compromises} == {Verdict.AVOIDABLE}


def test_a_search_that_runs_out_of_steps_still_saves_the_later_rounds_and_claims_no_proof(six, monkeypatch):
    monkeypatch.setattr(lookahead, "RANKING_STEPS", 0)
    inputs = gather_inputs(six)
    round_ = pair(inputs, 1)

    assert playable_in(inputs)(pairs_in(inputs, round_))
    assert {c.verdict for c in review(inputs, round_).compromises} == {Verdict.UNPROVEN}


def test_a_bye_given_by_hand_counts_as_taken():
    start = play(event("mtg", "ABCDE", n_rounds=5), "AB 20", "CD 20", byes="E")
    second = play(start, "AC 20", "BE 20", byes="D")
    for name in "ABC":
        inputs = gather_inputs(second, by_hand(byes=name))

        assert playable_in(inputs)(pairs_in(inputs, pair(inputs, 1)))


def test_pairing_some_tables_again_counts_the_others_as_played():
    for seed in range(12):
        before = made_up("mtg", 8, 4, seed, n_rounds=7)
        situation = repair.situation_of(replace(before, rounds=(*before.rounds, paired(before))))

        again = repair.pair_again(situation, [1, 2, 3], seed).round

        assert playable_in(situation.inputs)(pairs_in(situation.inputs, again))


def test_an_exchange_that_would_spoil_the_later_rounds_is_not_offered_and_a_repair_that_does_says_so(six):
    published = play(six, "AC", "BE", "DF")
    situation = repair.situation_of(published)
    closest = reseated(situation.round, "AE", "BC", "DF")

    assert repair.exchange(situation, uids("CE")) is None
    assert repair.exchange(replace(situation, inputs=replace(situation.inputs, rounds_left=0)), uids("CE"))
    assert [found.kind for found in repair.compromises_in(situation, closest)] == ["dead_end"]
