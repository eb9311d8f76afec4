"""Catan's scheduled games, its game by rank, and who plays that."""

import json
from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from pairing import Inputs, Verdict, add_round, fairness, gather_inputs, pair, repair, review, simulate_event
from pairing.simulation import play_round
from rulebook.config import RoundSettings
from rulebook.messages import RuleError
from rulebook.presets import PRESETS, with_suggested_length
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, play, uids, with_players
from tests.pairing.support import (
    ALPHABET,
    always,
    by_hand,
    compromises,
    eventful,
    everyone_in,
    made_up,
    paired,
    pods_of,
    reseated,
)

WON = "10 8 6 4"


def flaws(tournament):
    """Repeated pairs, short tables after a player's first, and seats taken again."""
    histories = fairness(tournament).values()
    return (
        sum(history.repeats for history in histories) // 2,
        sum(max(0, history.short_pods - 1) for history in histories),
        sum(history.repeated_seats for history in histories),
    )


def played_out(tournament, seed=1):
    while len(tournament.rounds) < 3:
        tournament = play_round(add_round(tournament, seed), Random(seed))
    return tournament


def ranks_at_tables(tournament, number):
    order = [row.uid for row in compute_standings(tournament, number - 1).rows]
    pods = sorted(tournament.rounds[number - 1].pods, key=lambda pod: pod.table)
    return [[order.index(uid) + 1 for uid in pod.players] for pod in pods]


@pytest.mark.parametrize("players", [9, 13, 14, 15, 16, 17, 18, 21, 26, 65, 301])
def test_three_games_have_only_the_flaws_that_counting_forces(players):
    short_seats = 3 * 3 * (-players % 4)

    assert flaws(made_up("catan", players, 3)) == (0, max(0, short_seats - players), 0)


def test_sixteen_players_never_meet_a_dead_end_after_a_first_game_made_elsewhere():
    start = play(
        event("catan", ALPHABET[:16]), *(f"{table} {WON}" for table in ("ABCD", "EFGH", "IJKL", "MNOP"))
    )

    assert {flaws(played_out(start, seed)) for seed in range(10)} == {(0, 0, 0)}


def test_results_play_no_part_in_a_scheduled_game():
    tables = ("ABCD", "EFGH", "IJKL", "MNOP", "QRST")
    first, second = (
        paired(play(event("catan", ALPHABET[:20]), *(f"{table} {scores}" for table in tables)))
        for scores in (WON, "4 6 8 10")
    )

    assert first == second


def test_stored_inputs_give_the_same_game_again_and_other_games_store_nothing_more():
    inputs = gather_inputs(made_up("catan", 18, 1))
    stored = Inputs.from_json(json.loads(json.dumps(inputs.to_json())))

    assert (stored, inputs.games_ahead) == (inputs, 1)
    assert pair(stored, 5) == pair(inputs, 5) != pair(inputs, 6)
    assert gather_inputs(made_up("commander", 8, 1)).to_json().keys().isdisjoint({"seats_had", "games_ahead"})


@pytest.mark.parametrize("seed", range(6))
def test_drops_and_late_entries_cause_no_repeat(seed):
    for before in eventful("catan", 22, 3, seed):
        round_ = paired(before, seed)
        assert everyone_in(round_) == sorted(player.uid for player in before.active_players)
        assert compromises(before, round_, "repeat") == []


def test_it_plans_around_what_staff_fix_by_hand_and_keeps_tags_apart():
    start = with_players(event("catan", ALPHABET[:21]), "EFGH", tags=("family",))
    round_ = paired(start, arrangement=by_hand("ABCD", "EI", out="U"))

    assert "ABCD" in pods_of(round_)
    assert round_.pod_of[uids("E")[0]] is round_.pod_of[uids("I")[0]]
    assert len({round_.pod_of[uid].table for uid in uids("EFGH")}) == 4
    assert flaws(played_out(play_round(replace(start, rounds=(round_,)), Random(1))))[0] == 0


def test_a_game_that_another_program_began_to_seat_is_completed():
    start = made_up("catan", 20, 1)
    begun = paired(start)
    begun = replace(begun, pods=(begun.pods[0], replace(begun.pods[1], players=begun.pods[1].players[:2])))

    completed = add_round(replace(start, rounds=(*start.rounds, begun)), 3)

    assert begun.pods[0] in completed.rounds[1].pods
    assert len(completed.rounds[1].outcomes) == 20
    assert flaws(completed)[0] == 0


def test_a_tag_that_is_too_common_to_keep_apart_is_spread_evenly():
    start = made_up("catan", 1010, 0)
    tagged = (replace(p, tags=("north" if n % 2 else "south",)) for n, p in enumerate(start.players))
    start = replace(start, players=tuple(tagged))
    north = {player.uid for player in start.players[1::2]}

    assert Counter(len(north.intersection(pod.players)) for pod in paired(start).pods) == {2: 252, 1: 1}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("players", [24, 48])
def test_a_latecomers_new_table_spares_those_who_have_had_a_table_of_three(players, seed):
    start = made_up("catan", players + 1, 0)
    late = start.players[-1]
    first = play_round(add_round(start, seed), Random(seed))
    had_one = {uid for pod in first.rounds[0].pods if len(pod.players) == 3 for uid in pod.players}
    away = replace(first, players=(*first.players[:-1], replace(late, status=Status.DROPPED)))
    second = replace(add_round(away, seed), players=first.players)

    best = repair.seat_arrivals(repair.situation_of(second), [late.uid])[0]

    def again(pods):
        return sum(uid in had_one - {late.uid} for pod in pods for uid in pod.players)

    fewest = sum(sorted(again([pod]) for pod in second.rounds[1].pods)[:2])
    assert again(pod for pod in best.round.pods if len(pod.players) == 3) <= fewest + 1


def test_five_players_are_refused_until_one_may_have_a_bye():
    with pytest.raises(RuleError, match="5 players cannot be seated"):
        paired(event("catan", "ABCDE"))

    with_byes = made_up("catan", 5, 3, allow_bye=True)

    assert len({round_.byes for round_ in with_byes.rounds}) == 3


def test_the_review_counts_seats_and_blames_only_an_edit_for_a_repeat():
    start = play(
        event("catan", ALPHABET[:16]), *(f"{table} {WON}" for table in ("ABCD", "EFGH", "IJKL", "MNOP"))
    )
    round_ = paired(start)
    edited = reseated(round_, "ABGL", "FEKP", "JIOD", "NMCH")

    def totals(round_):
        return {str(label): total for label, total in review(gather_inputs(start), round_).totals}

    assert totals(round_) == {"Repeats": 0, "Repeated seats": 0, "Short pods": 0, "Byes": 0}
    assert totals(edited)["Repeated seats"] == 10
    assert {each.verdict for each in compromises(start, edited, "repeat", baseline=round_)} == {
        Verdict.AVOIDABLE
    }


def test_game_four_snakes_by_rank_from_the_tables_of_three():
    played = made_up("catan", 18, 4, n_rounds=4)

    assert played.rounds[3].logic == "PairingCatanSerpentine"
    assert ranks_at_tables(played, 4) == [
        [1, 10, 11],
        [2, 9, 12],
        [3, 8, 13, 18],
        [4, 7, 14, 17],
        [5, 6, 15, 16],
    ]


def test_a_fourth_game_can_be_scheduled_with_the_others():
    played = made_up("catan", 20, 4, n_rounds=4, pairing_rounds=always("PairingCatanPrelim", 4))

    assert flaws(played)[0] == 0


@pytest.mark.parametrize(
    ("players", "rounds", "cut"), [(12, 3, 4), (28, 3, 4), (29, 3, 16), (79, 3, 16), (80, 4, 16)]
)
def test_the_suggested_length(players, rounds, cut):
    config = with_suggested_length(PRESETS["catan"].config, players)

    assert (config.n_rounds, config.top_cut) == (rounds, cut)


def test_in_a_large_event_the_winless_leave_and_the_semifinals_snake():
    played = simulate_event(with_suggested_length(PRESETS["catan"].config, 83), 83, 1)
    winners = set(chain.from_iterable(pod.result for round_ in played.rounds[:3] for pod in round_.pods))

    assert played.rounds[3].outcomes.keys() == winners
    assert Counter(player.status for player in played.players)[Status.BENCHED] == 83 - len(winners)
    assert ranks_at_tables(played, 5) == [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
    assert ranks_at_tables(played, 6) == [[1, 2, 3, 4]]
    assert played.rounds[5].outcomes.keys() == {pod.result[0] for pod in played.rounds[4].pods}


def test_the_wins_needed_are_wins_whatever_a_game_is_worth():
    needs_a_win = (RoundSettings(), RoundSettings(ruleset_params={"eliminate_below_wins": 1}))
    points = {"win_points": 5, "loss_points": 2}
    played = made_up("catan", 16, 2, pairing_rounds=needs_a_win, scoring_params=points)

    assert played.rounds[1].outcomes.keys() == {pod.result[0] for pod in played.rounds[0].pods}
