from dataclasses import replace
from random import Random

import pytest

from benchmarks.replay import replay
from pairing import simulate_event
from rulebook.presets import PRESETS
from scoring import compute_standings
from scoring.wagers import modified, orders
from scoring.wagers.ledger import STACK
from tests.events import event, play
from tests.scoring.builders import (
    DISCARD,
    DIVIDEND,
    NON_LINEAR,
    RECLAIM,
    order,
    points,
    random_event,
    with_params,
)

SEEDS = range(40)


def small(names="ABCD", preset="hareruya", **params):
    return with_params(event(preset, names), wagering_starting_points=100, wager_percent=0.1, **params)


@pytest.mark.parametrize(
    ("tables", "params", "stacks"),
    [
        (["ABCD 1"], {}, [130, 90, 90, 90]),
        (["ABC 1"], {}, [120, 90, 90]),
        (["ABCD d"], {"draw_distribution_shape": 0}, [100] * 4),
        (["ABCD d"], DISCARD, [90] * 4),
        (["ABCD 12"], {}, [110, 110, 90, 90]),
        (["ABCD d"], RECLAIM, [100] * 4),
        (["ABCD d"], DIVIDEND, [98] * 4 + [108]),
        (["ABCD d"], {**RECLAIM, "draw_discard_pod_fraction": 0.5}, [99] * 4 + [104]),
        (["ABCD d", "EFGH 1"], DIVIDEND, [95] * 4 + [136.5] + [94.5] * 3),
        (["EFGH 1", "ABCD d"], DIVIDEND, [95] * 4 + [135] + [95] * 3),
        (["ABCD"], {}, [100] * 4),
    ],
)
def test_one_round_pays_as_in_the_reference(tables, params, stacks):
    assert points(play(small("ABCDEFGH"[: len(stacks)], **params), *tables)) == stacks


def test_the_defaults_wager_seven_percent_of_a_thousand():
    assert points(play(event("hareruya", "ABCD"), "ABCD 1")) == [1210, 930, 930, 930]


def test_a_draw_evens_out_unequal_stacks():
    assert points(play(play(small("ABCDEFGH"), "ABEF 1", "CDGH 1"), "ABCD d"))[:4] == [128, 92, 128, 92]


@pytest.mark.parametrize(
    ("preset", "stacks"), [("hareruya", [117, 121, 81, 81]), ("modified-hareruya", [119, 119, 81, 81])]
)
def test_only_plain_wagers_favour_the_later_win(preset, stacks):
    assert points(play(play(small(preset=preset), "ABCD 1"), "ABCD 2")) == stacks


@pytest.mark.parametrize(
    ("table", "lists", "stacks"),
    [
        ("ABC 1", {"losses": "D"}, [120, 90, 90, 100]),
        ("ABCD 1", {"losses": "A"}, [90] * 4),
        ("ABCD 12", {"losses": "A"}, [90, 130, 90, 90]),
        ("ABCD", {"losses": "ABC"}, [100] * 4),
        ("ABCD", {"losses": "ABC", "byes": "D"}, [90] * 4),
    ],
)
def test_a_game_loss_costs_a_wager_only_at_a_settled_table(table, lists, stacks):
    assert points(play(small(), table, **lists)) == stacks


@pytest.mark.parametrize("preset", ["hareruya", "modified-hareruya"])
def test_equal_stacks_rank_by_uid(preset):
    assert order(play(event(preset, "DCBA"), "BDCA d")) == "ABCD"


def test_float_noise_does_not_split_a_tie():
    keys = STACK.sort_keys([1000.0000000004999, 1000.0000000005001, 1000.000000002])
    assert keys[0] == keys[1] > keys[2]


def stacks_of(tournament):
    return {row.uid: row.points for row in compute_standings(tournament).rows}


@pytest.mark.parametrize("preset", ["hareruya", "modified-hareruya"])
def test_stacks_equal_a_plain_replay_of_every_order_that_counts(preset):
    for seed in SEEDS:
        for tournament in (base := random_event(seed, preset), with_params(base, **NON_LINEAR)):
            expected = replay(tournament, every_order=preset != "hareruya")
            assert stacks_of(tournament) == pytest.approx(expected, abs=1e-9), seed


@pytest.mark.parametrize("preset", ["hareruya", "modified-hareruya"])
@pytest.mark.parametrize("reclaimed", [False, True])
def test_the_total_is_conserved_when_whole_pots_are_paid_or_reclaimed(preset, reclaimed):
    for seed in SEEDS:
        tournament = with_params(
            random_event(seed, preset, mishaps=0),
            redistribute_discarded_draw_points=reclaimed,
            draw_redistribution_fraction=0.4 if reclaimed else 1,
            draw_distribution_shape=1,
        )
        assert sum(points(tournament)) == pytest.approx(10_000, abs=1e-8), seed


@pytest.mark.parametrize("block", [1, 40])
@pytest.mark.parametrize("params", [{"draw_distribution_shape": 1}, NON_LINEAR])
def test_working_in_small_blocks_as_large_fields_do_changes_nothing(monkeypatch, block, params):
    tournament = with_params(random_event(1, "modified-hareruya", rounds=5), **params)
    monkeypatch.setattr(orders, "BLOCK", block)
    assert stacks_of(tournament) == pytest.approx(replay(tournament, every_order=True), abs=1e-9)


def test_modified_hareruya_ignores_the_order_of_rounds():
    for seed in SEEDS:
        tournament = random_event(seed, "modified-hareruya", rounds=5)
        shuffled = replace(tournament, rounds=tuple(Random(seed).sample(tournament.rounds, 5)))
        assert stacks_of(shuffled) == pytest.approx(stacks_of(tournament), abs=1e-10), seed
        assert order(shuffled) == order(tournament), seed


def long_event(rounds, **params):
    tournament = random_event(1, "modified-hareruya", rounds, pending=0, mishaps=0)
    return replace(tournament, config=replace(tournament.config, scoring_params=params))


@pytest.mark.parametrize(("limit", "params"), [(15, {}), (8, NON_LINEAR)])
def test_stacks_are_exact_up_to_a_limit_and_a_labelled_estimate_beyond(limit, params):
    tournament = long_event(limit + 1, **params)
    exact, estimate = compute_standings(tournament, limit), compute_standings(tournament)
    assert (exact.estimate, exact.notes) == (False, ())
    assert estimate.estimate
    assert "estimate" in str(estimate.notes[0])
    assert compute_standings(tournament) == estimate


@pytest.mark.parametrize(
    ("limit", "rounds", "params", "error"),
    [("MAX_EXACT_ROUNDS", 15, {}, 0.15), ("MAX_EXACT_NONLINEAR_ROUNDS", 7, NON_LINEAR, 0.05)],
)
def test_estimates_are_close(monkeypatch, limit, rounds, params, error):
    tournament = long_event(rounds, **params)
    exact = stacks_of(tournament)
    monkeypatch.setattr(modified, limit, rounds - 1)
    assert compute_standings(tournament).estimate
    assert stacks_of(tournament) == pytest.approx(exact, abs=error)


def test_a_round_without_results_does_not_count_towards_the_limit():
    assert not compute_standings(play(long_event(8, **NON_LINEAR), "ABCD")).estimate


@pytest.mark.parametrize("params", [{}, NON_LINEAR])
def test_progress_rises_to_the_end(params):
    reports = []
    compute_standings(long_event(7, **params), progress=reports.append)
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_hurried_stacks_are_exact_while_that_is_cheap_and_then_a_marked_estimate():
    long = simulate_event(replace(PRESETS["modified-hareruya"].config, n_rounds=14, top_cut=0), 80, seed=1)
    assert compute_standings(long, 6, hurried=True) == compute_standings(long, 6)
    exact, hurried = compute_standings(long), compute_standings(long, hurried=True)
    assert (exact.estimate, hurried.estimate) == (False, True)
    for row in exact.rows:
        assert hurried.row_of[row.uid].points == pytest.approx(row.points, rel=0.02)
