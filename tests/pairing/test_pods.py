from collections import Counter
from functools import cache
from itertools import combinations, permutations
from statistics import pstdev

import pytest

from pairing import fairness, gather_inputs, pair
from scoring import compute_standings
from tests.events import event, letters, play, uid, with_players
from tests.pairing.support import (
    ALPHABET,
    always,
    by_hand,
    compromises,
    eventful,
    everyone_in,
    made_up,
    paired,
    partitions,
    pods_of,
    seats_of,
)


def repeats_in(tournament):
    return sum(history.repeats for history in fairness(tournament).values()) // 2


def table_cost(inputs):
    """History cost and spread, written apart from the engine's."""
    entrants, params = inputs.entrants, inputs.params

    @cache
    def cost(table):
        times = (entrants[a].met.count(b) for a, b in permutations(table, 2))
        again = sum(entrants[player].short_pods > 0 for player in table) * (len(table) < inputs.pod_sizes[0])
        points = [entrants[player].points for player in table]
        history = sum(count ** params["rematch_penalty_exponent"] for count in times)
        return history + again * params["small_pod_penalty"], max(points) - min(points)

    return lambda tables: tuple(map(sum, zip(*map(cost, tables), strict=True)))


def tables_in(inputs, round_):
    return [tuple(inputs.index_of[uid] for uid in pod.players) for pod in round_.pods]


@pytest.mark.parametrize(
    ("preset", "players", "sizes", "penalty"),
    [
        ("commander", 8, (4, 3), 1),
        ("commander", 10, (4, 3), 1),
        ("commander", 11, (4, 3), 10),
        ("cedh", 12, (4, 3), 1),
        ("commander", 11, (5, 4, 3), 1),
        ("commander", 11, (6, 5, 4, 3), 3),
        ("hareruya", 11, (4, 3), 1),
    ],
)
def test_f11_no_seating_has_less_history_cost_or_then_less_spread(preset, players, sizes, penalty):
    settings = {
        "pairing_rounds": always("PairingDefault"),
        "pairing_defaults": {"small_pod_penalty": penalty},
    }
    for state in list(eventful(preset, players, 5, players, pod_sizes=sizes, **settings))[1:]:
        inputs = gather_inputs(state)
        tables, cost = tables_in(inputs, pair(inputs, 1)), table_cost(inputs)
        seated = sorted(player for table in tables for player in table)

        least = min(map(cost, partitions(seated, [len(table) for table in tables])))

        assert cost(tables) == pytest.approx(least, abs=0.05)


@pytest.mark.parametrize(("players", "fewest"), [(8, 4), (9, 0), (10, 1), (11, 2), (12, 3), (13, 0), (14, 0)])
def test_round_two_has_only_the_repeats_that_it_must_and_the_review_proves_it(players, fewest):
    played = made_up("commander", players, 1)

    repeats = compromises(played, paired(played), "repeat")

    assert [repeat.forced for repeat in repeats] == [True] * fewest


@pytest.mark.parametrize(("players", "rounds"), [(16, 5), (14, 3), (24, 5), (28, 5)])
@pytest.mark.parametrize("seed", range(2))
def test_looking_ahead_keeps_a_whole_evening_free_of_repeats(players, rounds, seed):
    assert repeats_in(made_up("commander", players, rounds, seed, n_rounds=rounds)) == 0


@pytest.mark.parametrize(("preset", "sizes"), [("hareruya", (4, 3)), ("commander", (5, 4)), ("cedh", (6, 5))])
def test_a_large_field_has_no_repeat_and_no_second_short_pod(preset, sizes):
    played = made_up(preset, 151, 4, n_rounds=4, pod_sizes=sizes)

    assert repeats_in(played) == 0
    assert max(history.short_pods for history in fairness(played).values()) == 1


def test_the_short_pod_penalty_trades_second_short_pods_for_repeats():
    def short_pod(penalty):
        settings = {
            "pairing_rounds": always("PairingDefault"),
            "pairing_defaults": {"small_pod_penalty": penalty},
        }
        played = play(event("commander", "ABCDEFG", **settings), "ABCD 1", "EFG 1")
        return set(min(pods_of(paired(played)), key=len))

    assert short_pod(100) < set("ABCD")
    assert short_pod(0) & set("EFG")


def test_a_higher_exponent_avoids_third_meetings_at_the_price_of_second_ones():
    def meetings(exponent):
        params = {"rematch_penalty_exponent": exponent, "small_pod_penalty": 1}
        played = event("commander", ALPHABET[:10], n_rounds=9, pairing_defaults=params)
        for tables in ("DEGJ ACF BHI", "CEGI ADJ BFH", "ABCD GIJ EFH", "ABFG HIJ CDE"):
            played = play(played, *(f"{table} d" for table in tables.split()))
        return Counter(
            found.message.params["times"] for found in compromises(played, paired(played), "repeat")
        )

    assert meetings(1)[2] > 0
    assert meetings(4) == {1: 7}


@pytest.mark.parametrize("seed", range(6))
def test_f16_the_last_round_keeps_the_spread_away_from_the_top_pod(seed):
    inputs = gather_inputs(made_up("commander", 11, 2, seed, n_rounds=3))
    cost = table_cost(inputs)

    def top_spread(tables):
        leading = (
            table for table in tables if inputs.entrants[min(table)].points == inputs.entrants[0].points
        )
        return cost(leading)[1]

    tables = tables_in(inputs, pair(inputs, seed))
    equals = [other for other in partitions(range(11), [4, 4, 3]) if cost(other) == cost(tables)]
    assert top_spread(tables) == min(map(top_spread, equals))


@pytest.mark.parametrize("players", [16, 18, 23, 64, 130])
def test_the_snake_spreads_the_winners_with_no_repeat(players):
    played = made_up("commander", players, 1, n_rounds=5)
    standings, round_ = compute_standings(played), paired(played)

    assert round_.logic == "PairingSnake"
    assert max(sum(standings.row_of[uid].wins for uid in pod.players) for pod in round_.pods) == 1
    assert compromises(played, round_, "repeat") == []


def test_random_pods_are_uniform_whatever_the_history():
    played = play(event("commander", "ABCDEF", pairing_rounds=always("PairingRandom")), "ABC 1", "DEF 1")
    inputs = gather_inputs(played)

    counts = Counter(frozenset(pods_of(pair(inputs, seed))) for seed in range(1000))

    assert len(counts) == 10
    assert all(70 < count < 130 for count in counts.values())


def test_meeting_new_people_ignores_points_from_round_two():
    tables = ("ABCD 1", "EFGH 1", "IJKL 1", "MNOP 1")
    played = play(event("commander", ALPHABET[:16], options={"meet_new_people": True}), *tables)
    rounds = [paired(played, seed) for seed in range(12)]

    winners_with_a = {len(set(min(pods_of(round_))) & set("AEIM")) for round_ in rounds}
    assert len(winners_with_a) > 1
    assert all(compromises(played, round_, "repeat") == [] for round_ in rounds)
    assert compromises(played, rounds[0], "pair_down") == []


def test_the_best_seat_goes_to_the_worst_history():
    assert seats_of(paired(play(event("commander", "ABCD"), "ABCD 1"))) == ["DCBA"]


def test_seats_even_out_over_an_event():
    histories = fairness(made_up("commander", 128, 5, n_rounds=5)).values()

    assert pstdev(history.mean_seat_value for history in histories) < 0.05


def test_byes_go_round_before_anyone_has_a_second():
    histories = fairness(made_up("commander", 5, 7, n_rounds=7, max_byes=1)).values()

    assert sorted(history.byes for history in histories) == [1, 1, 1, 2, 2]


def test_the_bye_goes_to_the_lowest_standing_among_those_with_fewest():
    played = play(event("commander", "ABCDE"), "ABCD 4", byes="E")

    assert paired(played).byes == (compute_standings(played).rows[-1].uid,)


@pytest.mark.parametrize("logic", ["PairingRandom", "PairingSnake", "PairingDefault"])
@pytest.mark.parametrize(("team", "clashes"), [("ABCD", 0), ("ABCDE", 1)])
def test_f13_a_team_is_kept_apart_as_far_as_the_tables_allow(logic, team, clashes):
    start = with_players(
        event("commander", ALPHABET[:16], pairing_rounds=always(logic)), team, tags=("Owls",)
    )

    for seed in range(3):
        round_ = paired(start, seed)
        together = sum(set(pair) <= set(team) for pod in pods_of(round_) for pair in combinations(pod, 2))
        assert together == clashes
        assert [found.forced for found in compromises(start, round_, "tag")] == [True] * clashes


@pytest.mark.parametrize(("when", "rounds"), [("first_round", [1]), ("swiss", [1, 2]), ("never", [])])
def test_tags_apply_in_the_rounds_that_the_settings_name_whatever_their_case(when, rounds):
    start = event("commander", "ABCDEF", options={"keep_apart": when})
    start = with_players(with_players(start, "A", tags=("Smith ",)), "B", tags=("smith",))
    states = [start, play(start, "ACD 2", "BEF 2")]

    def ever_meet(state):
        return any({"A", "B"} <= set(pod) for seed in range(15) for pod in pods_of(paired(state, seed)))

    assert [number for number, state in enumerate(states, 1) if not ever_meet(state)] == rounds


@pytest.mark.parametrize("logic", ["PairingRandom", "PairingSnake", "PairingDefault"])
def test_the_rest_are_paired_around_players_seated_by_hand(logic):
    start = event("commander", ALPHABET[:18], pairing_rounds=always(logic))
    played = play(start, "ABCD 1", "EFGH 1", "IJKL 1", "MNO 1", "PQR 1")

    round_ = paired(played, 1, by_hand("ABCD", "EF", "I", byes="M", losses="N", out="O"))

    assert letters(everyone_in(round_)) == ALPHABET[:18]
    assert "ABCD" in pods_of(round_)
    assert round_.pod_of[uid("E")] == round_.pod_of[uid("F")] != round_.pod_of[uid("I")]
    assert sorted(map(len, pods_of(round_))) == [3, 4, 4, 4]
    assert (letters(round_.byes), letters(round_.game_losses), letters(round_.sitting_out)) == ("M", "N", "O")
