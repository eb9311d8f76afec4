import os
import subprocess
import sys
from dataclasses import replace

import pytest

from pairing import add_round, config_warnings, differences, fairness, gather_inputs, preview_seating
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from tests.events import event, letters, play, uid, with_players
from tests.pairing.support import ALPHABET, always, by_hand, compromises, everyone_in, paired, reseated

PODS = PRESETS["commander"].config


@pytest.mark.parametrize(
    ("sizes", "byes_first", "players", "plan"),
    [
        ((4, 3), False, 10, ((4, 3, 3), 0)),
        ((4, 3), False, 5, ((4,), 1)),
        ((4, 3), True, 10, ((4, 4), 2)),
        ((4, 3), True, 11, ((4, 4, 3), 0)),
        ((3, 4), False, 10, ((4, 3, 3), 0)),
        ((5, 4, 3), False, 11, ((5, 3, 3), 0)),
        ((4,), False, 7, ((4,), 3)),
    ],
)
def test_the_plan_prefers_the_first_size_and_short_pods_to_byes(sizes, byes_first, players, plan):
    assert (
        preview_seating(replace(PODS, pod_sizes=sizes, options={"byes_first": byes_first}), players) == plan
    )


def test_byes_first_gives_way_to_short_pods_when_everyone_has_had_their_byes():
    start = event("commander", ALPHABET[:9], max_byes=1, options={"byes_first": True})

    assert len(paired(start).byes) == 1
    assert paired(play(start, byes=ALPHABET[:9])).byes == ()


@pytest.mark.parametrize(
    ("tournament", "code", "words"),
    [
        (play(event("mtg", "ABCDEF"), "AB 20", "CD", "EF"), "results_missing", "no result: 2, 3"),
        (play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 20"), "no_more_rounds", "Finish the event"),
        (event("commander", "AB"), "too_few_players", "at least 3"),
        (event("commander", "ABCDE", allow_bye=False), "cannot_seat", "Allow another pod size"),
        (event("mtg", "ABCDEF", options={"last_table": 2}), "too_few_tables", "needs 3 tables"),
    ],
    ids=["F10", "over", "few", "uneven", "tables"],
)
def test_a_round_that_cannot_be_paired_is_refused_with_the_way_out(tournament, code, words):
    with pytest.raises(RuleError, match=words) as refusal:
        paired(tournament)
    assert refusal.value.code == code


def test_only_active_players_are_paired_and_the_round_records_the_others():
    start = with_players(event("mtg", "ABCDE"), "A", status=Status.DROPPED)
    start = with_players(with_players(start, "B", status=Status.DISQUALIFIED), "C", status=Status.BENCHED)

    round_ = paired(start, 1, by_hand(byes="A"))

    assert (letters(everyone_in(round_)), letters(round_.dropped), letters(round_.disabled)) == (
        "DE",
        "AB",
        "C",
    )


def test_an_open_round_is_completed_and_keeps_what_it_had():
    begun = play(event("commander", ALPHABET[:13]), "CBA", "DE", byes="F", losses="G")
    (round_,) = begun.rounds
    pods = (round_.pods[0], replace(round_.pods[1], cap=4, extra={"stream": True}))

    (done,) = add_round(replace(begun, rounds=(replace(round_, pods=pods, extra={"x": 1}),)), 1).rounds

    assert (done.uid, done.extra, letters(done.byes), letters(done.game_losses)) == (
        round_.uid,
        {"x": 1},
        "F",
        "G",
    )
    assert letters(everyone_in(done)) == ALPHABET[:13]
    assert done.pod_of[uid("A")] == pods[0]
    assert replace(done.pod_of[uid("E")], players=pods[1].players) == pods[1]


def test_f8_two_pinned_players_meet_at_one_of_their_tables_and_nobody_changes_opponent():
    free = event("mtg", "ABCDEFGH")
    pinned = with_players(with_players(free, "A", pinned_table=3), "B", pinned_table=4)

    for seed in range(5):
        round_ = paired(pinned, seed, by_hand("AB"))
        assert [pod.players for pod in round_.pods] == [
            p.players for p in paired(free, seed, by_hand("AB")).pods
        ]
        assert sorted(pod.table for pod in round_.pods) == [1, 2, 3, 4]
        assert [(found.table, letters(found.players)) for found in compromises(pinned, round_, "pin")] == [
            (3, "B")
        ]


@pytest.mark.parametrize(("last", "tables"), [(0, [11, 12, 40]), (20, [11, 12, 13])])
def test_f17_a_pin_past_the_other_tables_never_breaks_pairing(last, tables):
    start = with_players(
        event("mtg", "ABCDEF", options={"first_table": 11, "last_table": last}), "A", pinned_table=40
    )

    assert sorted(pod.table for pod in paired(start).pods) == tables
    assert len(compromises(start, paired(start), "pin")) == bool(last)


@pytest.mark.parametrize(("shuffle", "tables"), [(False, {1}), (True, {1, 2})])
def test_the_leaders_sit_at_the_first_table_unless_tables_are_shuffled(shuffle, tables):
    played = play(event("mtg", "ABCD", options={"shuffle_tables": shuffle}), "AB 02", "CD 02")

    assert {paired(played, seed).pod_of[uid("D")].table for seed in range(12)} == tables


@pytest.mark.parametrize("logic", ["PairingCatanPrelim", "Pairing1v1"])
def test_an_unknown_or_unsuited_logic_falls_back_and_says_so(logic):
    start = event("commander", "ABCD", pairing_rounds=always(logic, 1))

    assert paired(start).logic == "PairingRandom"
    assert logic in str(compromises(start, paired(start), "logic")[0].message)
    assert logic in str(config_warnings(start.config)[0])


def test_an_option_that_the_game_has_no_use_for_is_ignored():
    assert not gather_inputs(event("mtg", "AB", options={"byes_first": True})).options["byes_first"]


def test_f16_settings_under_which_a_draw_pays_are_warned_of():
    (warning,) = config_warnings(replace(PODS, scoring_params={"win_points": 3, "bye_points": 3}))

    assert "draws earns 4 points, and a win only 3" in str(warning)
    assert not any(config_warnings(preset.config) for preset in PRESETS.values())


def test_fairness_lists_seats_short_pods_byes_and_repeats():
    played = play(play(event("commander", "ABCDE"), "ABCD 1", byes="E"), "EBA 1", byes="CD")

    assert (fairness(played)[uid("E")].seats, fairness(played)[uid("E")].byes) == ([None, (1, 3)], 1)
    first = fairness(played)[uid("A")]
    assert (first.mean_seat_value, first.short_pods, first.repeats) == (0.5, 1, 1)


def test_differences_name_those_who_moved():
    round_ = reseated(paired(event("mtg", "ABCD")), "AB", "CD")

    found = differences(round_, reseated(round_, "AD", "CB"))

    assert [(letters([one.uid]), str(one.expected), str(one.actual)) for one in found] == [
        ("B", "Table 1, seat 2", "Table 2, seat 2"),
        ("D", "Table 2, seat 2", "Table 1, seat 2"),
    ]


def test_a_seed_gives_the_same_event_in_another_process():
    script = (
        "from pairing import simulate_event as s; from rulebook.presets import PRESETS as P;"
        "print(s(P['commander'].config, 14, 1), s(P['mtg'].config, 21, 1))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }

    assert len(outputs) == 1
