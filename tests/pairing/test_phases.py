"""Events of several phases, and formats with groups."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from interchange.log.reader import read_log
from interchange.log.writer import write_log
from pairing import Inputs, begin_phase, gather_inputs, simulate_event
from rulebook.config import Advancement, Config, PhaseSettings
from rulebook.formats.draft import pod_sizes
from rulebook.phases import groups_in, phases_of, with_phases
from rulebook.presets import PRESETS
from rulebook.timetable import berger_round
from scoring import compute_standings, explain

MTG = PRESETS["mtg"].config
GROUPS_THEN_SWISS = with_phases(
    replace(MTG, top_cut=4),
    [
        PhaseSettings("round-robin", 3, {"groups": 4}, Advancement(top=8)),
        PhaseSettings(rounds=3, carries_points=False),
    ],
)


def test_swiss_and_a_cut_are_two_phases_that_store_nothing_new():
    assert [(p.format.name, p.first_round, p.rounds) for p in phases_of(MTG)] == [
        ("swiss", 1, 5),
        ("playoff", 6, 3),
    ]
    assert with_phases(MTG, [PhaseSettings(rounds=5)]) == MTG
    assert "phase_settings" not in MTG.to_json()


def test_phases_survive_the_stored_settings():
    assert Config.from_json(GROUPS_THEN_SWISS.to_json()) == GROUPS_THEN_SWISS


@pytest.mark.parametrize(
    ("players", "sizes"), [(11, (11,)), (13, (7, 6)), (19, (10, 9)), (25, (8, 8, 9)), (38, (8, 8, 8, 8, 6))]
)
def test_draft_pods_have_the_usual_sizes(players, sizes):
    assert pod_sizes(players) == sizes


def test_a_draft_is_paired_across_the_table_and_then_within_each_pod():
    event = simulate_event(PRESETS["draft"].config, 19, seed=1)
    ten, nine = groups_in(event, 1)
    assert all(ten[seat + 5] in event.rounds[0].pod_of[ten[seat]].players for seat in range(5))
    for round_ in event.rounds:
        assert all((pod.players[0] in ten) == (pod.players[1] in ten) for pod in round_.pods)
        assert [uid in nine for uid in round_.byes] == [True]


def test_six_players_follow_the_berger_table():
    rounds = [" ".join(f"{a + 1}-{b + 1}" for a, b in berger_round(6, played)) for played in range(5)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize(("players", "double", "rounds"), [(5, False, 5), (6, False, 5), (4, True, 6)])
def test_in_a_round_robin_everyone_meets_everyone(players, double, rounds):
    config = with_phases(replace(MTG, top_cut=0), [PhaseSettings("round-robin", 1, {"double": double})])
    event = simulate_event(config, players, seed=2)
    met = Counter(frozenset(pod.players) for round_ in event.rounds for pod in round_.pods)
    assert met == dict.fromkeys(map(frozenset, combinations(event.players_by_uid, 2)), 1 + double)
    assert len(event.rounds) == rounds


def test_a_fresh_phase_counts_its_own_rounds_and_ranks_those_left_behind_last():
    event = simulate_event(GROUPS_THEN_SWISS, 16, seed=3)
    standings = compute_standings(event)
    assert [row.out_after for row in standings.rows] == [None] * 8 + [3] * 8
    assert {row.wins + row.losses + row.draws for row in standings.rows} == {3}
    assert "went on after round 3" in str(explain(event, standings, standings.rows[8].uid).above.message)


def test_beginning_a_phase_twice_changes_nothing_more():
    begun = begin_phase(simulate_event(GROUPS_THEN_SWISS, 16, seed=3, rounds=3), seed=1)
    assert len(begun.active_players) == 8
    assert begin_phase(begun, seed=2) == begun


def test_phases_and_groups_survive_the_log_and_the_stored_inputs():
    event = simulate_event(GROUPS_THEN_SWISS, 16, seed=3, rounds=1)
    again = read_log(write_log(event)).tournament
    assert (again.config.phase_settings, again.players) == (event.config.phase_settings, event.players)
    inputs = gather_inputs(event)
    assert Inputs.from_json(inputs.to_json()) == inputs
