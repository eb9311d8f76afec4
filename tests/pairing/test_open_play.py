from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import interchange
from benchmarks import open_play as benchmark
from pairing import add_round, simulate_event
from pairing.open_play import Floor, Offer, Queue, Seeker, plan_pods, suggested_pods
from rulebook.messages import RuleError
from rulebook.phases import phase_at
from rulebook.presets import PRESETS
from tests.events import event, play, uids, with_players

HOLD = 600
BOTH = frozenset(Offer)


def free(names, since=0, met="", **details):
    """Each has met the others among `met`."""
    return [Seeker(name, since, met=Counter(met.replace(name, "")), **details) for name in names]


def queue(*groups, tables=99):
    return Queue(tuple(seeker for group in groups for seeker in group), (4, 3), HOLD, tables)


def pods(plan):
    return ["".join(sorted(pod.players)) for pod in plan.pods]


def test_strangers_start_at_once_in_order_of_their_wait():
    plan = plan_pods(queue(*(free(name, since) for since, name in enumerate("EDCBA"))), 5, seed=1)
    assert (pods(plan), str(plan.waits["A"].reason)) == (["BCDE"], "More players needed for a pod: 3.")
    assert "none of these players had met" in str(plan.pods[0].reason)


def test_the_longest_wait_gets_new_opponents_ahead_of_those_it_has_met():
    assert pods(plan_pods(queue(free("A", 0, "AB"), free("B", 1, "AB"), free("CDE", 2)), 3, 1)) == ["ACDE"]


def test_a_pod_with_repeats_is_held_until_its_longest_wait_reaches_the_hold():
    room = queue(free("A", 0, "ABCD"), free("BCD", 200, "ABCD"), free("E", playing=True))
    held = plan_pods(room, HOLD - 1, 1)
    assert (pods(held), held.next_change, {wait.until for wait in held.waits.values()}) == ([], HOLD, {HOLD})
    assert pods(plan_pods(room, HOLD, 1)) == ["ABCD"]
    assert [sorted(pod.players) for pod in suggested_pods(room, 300, 1)] == [list("ABCD")]


@pytest.mark.parametrize("coming", [[], free("E", playing=True, bracket=4)])
def test_nobody_is_held_for_an_opponent_who_cannot_come(coming):
    assert pods(plan_pods(queue(free("ABCD", 0, "ABCD", bracket=2), coming), 0, 1)) == ["ABCD"]


def test_a_hold_in_one_bracket_does_not_stop_another():
    room = queue(free("ABCD", 0, "ABCD", bracket=2), free("E", playing=True), free("FGHI", 9, bracket=4))
    assert pods(plan_pods(room, 9, 1)) == ["FGHI"]


def test_any_bracket_fills_the_pod_that_needs_it():
    plan = plan_pods(queue(free("A"), free("B", 1, bracket=1), free("CDE", 2, bracket=4)), 2, 1)
    assert (pods(plan), plan.pods[0].bracket) == (["ACDE"], 4)


@pytest.mark.parametrize(
    ("bracket", "accepts", "now", "started", "offered"),
    [
        (2, frozenset(), HOLD - 1, False, False),
        (2, frozenset(), HOLD, False, True),
        (2, BOTH, HOLD - 1, False, False),
        (2, BOTH, HOLD, True, False),
        (1, BOTH, HOLD, False, False),
    ],
)
def test_a_neighbouring_bracket_needs_the_hold_and_a_yes(bracket, accepts, now, started, offered):
    plan = plan_pods(queue(free("A", bracket=bracket, accepts=accepts), free("BCD", 500, bracket=3)), now, 1)
    assert [pod.bracket for pod in plan.pods] == [3] * started
    assert ("A" in plan.waits and Offer.NEIGHBOUR in plan.waits["A"].offers) == offered


def test_a_full_pod_comes_before_a_short_one():
    room = queue(free("ABC", bracket=2, accepts=BOTH), free("D", 500, bracket=3))
    assert pods(plan_pods(room, HOLD, 1)) == ["ABCD"]


def test_friends_are_no_repeats_to_each_other():
    room = queue(free("AB", 0, "AB", party=7), free("CD", 1), free("E", playing=True))
    assert pods(plan_pods(room, 1, 1)) == ["ABCD"]


def test_a_party_that_fits_no_pod_holds_nobody_up():
    plan = plan_pods(queue(free("ABC", party=1), free("DE", 1, party=2), free("FG", 2, party=3)), 2, 1)
    assert pods(plan) == ["DEFG"]


def test_players_kept_apart_wait_without_being_told_why():
    plan = plan_pods(queue(free("AB", tags=frozenset({"family"}), party=1), free("CD")), 10 * HOLD, 1)
    assert (pods(plan), str(plan.waits["A"].reason)) == ([], "Those who are free do not fit into one pod.")


def test_the_best_seat_goes_to_the_worst_history():
    room = queue(
        *(
            free(name, seat_total=value, games=1)
            for name, value in zip("ABCD", (0.9, 0.1, 0.5, 0), strict=True)
        )
    )
    assert plan_pods(room, 0, 1).pods[0].players == tuple("DBCA")


def random_queue(random):
    names = "ABCDEFGHIJKLMN"[: random.randint(0, 14)]
    meetings = {pair: random.choice((0, 0, 1, 2)) for pair in combinations(names, 2)}
    seekers = [
        Seeker(
            name,
            since,
            random.randint(0, 3),
            random.choice((0, 0, 0, 0, 1, 2)),
            frozenset(random.sample(list(Offer), random.randint(0, 2))),
            playing=random.random() < 0.2,
            tags=frozenset(random.choice(("", "", "", "x", "y"))),
            met={other: meetings.get(tuple(sorted((name, other))), 0) for other in names},
        )
        for name, since in zip(names, random.sample(range(2 * HOLD), len(names)), strict=True)
    ]
    return queue(seekers, tables=random.randint(0, 4))


@pytest.mark.parametrize("seed", range(4))
def test_any_queue_is_planned_within_the_rules_and_the_same_each_time(seed):
    random = Random(seed)
    for room in (random_queue(random) for _ in range(100)):
        plan, by_uid = plan_pods(room, 2 * HOLD, seed), {seeker.uid: seeker for seeker in room.seekers}
        assert plan == plan_pods(replace(room, seekers=room.seekers[::-1]), 2 * HOLD, seed)
        seated = [uid for pod in plan.pods for uid in pod.players]
        assert sorted([*seated, *plan.waits]) == [s.uid for s in room.seekers if not s.playing]
        assert len(plan.pods) <= room.free_tables
        for pod in plan.pods:
            players = [by_uid[uid] for uid in pod.players]
            assert not any(one.tags & other.tags for one, other in combinations(players, 2))
            for player in (player for player in players if not player.party):
                assert len(players) == 4 or Offer.SHORT_POD in player.accepts
                is_visiting = abs(player.bracket - pod.bracket) == 1 and Offer.NEIGHBOUR in player.accepts
                assert player.bracket in (0, pod.bracket) or is_visiting


def test_whoever_has_waited_longest_is_in_the_next_full_pod_of_their_bracket():
    random = Random(1)
    for room in (random_queue(random) for _ in range(300)):
        seekers = [replace(s, party=0, tags=frozenset(), accepts=frozenset()) for s in room.seekers]
        waiting = sorted(
            (seeker for seeker in seekers if not seeker.playing), key=lambda seeker: seeker.since
        )
        for pod in plan_pods(replace(room, seekers=tuple(seekers)), 2 * HOLD, 1).pods:
            assert next(seeker for seeker in waiting if seeker.bracket == pod.bracket).uid in pod.players
            waiting = [seeker for seeker in waiting if seeker.uid not in pod.players]


def test_a_pod_joins_the_latest_round_unless_a_player_or_its_table_is_in_it():
    night = with_players(
        play(event("commander-open", "ABCDEFGHIJKLMN"), "ABCD", "EFGH 1"), "L", pinned_table=9
    )
    floor = Floor(night, phase_at(night.config, 1))
    assert [floor.start(uids(names)) for names in ("LMN", "IJK", "EFG")] == [(1, 9), (2, 2), (2, 3)]


def test_a_round_for_everyone_waits_for_a_pod_in_any_round():
    with pytest.raises(RuleError, match="no result: 1"):
        add_round(play(play(event("commander-open", "ABCDEFGH"), "ABCD", "EFGH 1"), "EFGH 1"), seed=1)


@pytest.mark.parametrize("players", [3, 5, 22])
def test_a_simulated_evening_is_swiss_to_other_programs_and_comes_back_from_its_log(players):
    evening = simulate_event(replace(PRESETS["commander-open"].config, top_cut=4), players, seed=1)
    assert (evening.finished, [round_.stage for round_ in evening.rounds]) == (True, [0] * 5 + [4])
    assert all(pod.result for round_ in evening.rounds for pod in round_.pods)
    log = interchange.write_log(evening)
    assert b"PairingOpenPlay" not in log.partition(b'"podium"')[0]
    assert interchange.read_log(log).tournament.rounds == evening.rounds


def test_open_play_has_fewer_repeats_than_a_plain_line_and_less_waiting_than_rounds():
    ours = benchmark.measure(benchmark.open_play, seeds=10)
    assert ours.repeats < benchmark.measure(benchmark.first_come_first_served, seeds=10).repeats
    assert ours.wait < benchmark.measure(benchmark.fixed_rounds, seeds=1).wait
