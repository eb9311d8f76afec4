"""A round robin's schedule, and how it takes whatever happens in the room."""

from dataclasses import replace
from math import ceil
from random import Random
from string import ascii_uppercase

import pytest

from pairing import Inputs, add_round, begin_phase, course_of, gather_inputs, simulate_event
from rulebook.config import PhaseSettings
from rulebook.messages import RuleError
from rulebook.phases import with_phases
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from rulebook.timetable import Timetable
from scoring import compute_standings
from tests.events import letters, uid, uids, with_players
from tests.round_robins import (
    all_meet,
    dropping,
    joined_by,
    meetings,
    next_round,
    played,
    round_robin,
    tables,
)

PRESET = PRESETS["round-robin"].config


def test_in_an_odd_field_each_player_rests_once_and_gets_nothing_for_it():
    event = played(round_robin("ABCDE"))
    assert sorted(letters(round_.sitting_out) for round_ in event.rounds) == list("ABCDE")
    assert not any(round_.byes for round_ in event.rounds)
    assert [row.points for row in compute_standings(event).rows] == [12, 9, 6, 3, 0]


def test_a_smaller_group_rests_once_it_is_done():
    event = played(round_robin("ABCDE", "FGHI"))
    assert meetings(event) == all_meet("ABCDE") | all_meet("FGHI")
    assert set(uids("FGHI")) < set(event.rounds[4].sitting_out)


def test_a_double_round_robin_gives_each_pair_both_sides():
    event = simulate_event(round_robin("ABCD", preset="netrunner-single", double=True).config, 4, seed=1)
    assert len({pod.players for round_ in event.rounds for pod in round_.pods}) == 12


def test_a_drop_moves_no_match_and_gives_a_bye_to_each_opponent_left():
    whole = played(round_robin("ABCDEF"))
    event = played(dropping(played(round_robin("ABCDEF"), 2), "F"))
    for before, after in zip(whole.rounds[2:], event.rounds[2:], strict=True):
        assert sorted([*tables(after), letters(after.byes) + "F"]) == tables(before)


def test_someone_who_leaves_before_the_first_round_was_never_in_it():
    event = played(dropping(round_robin("ABCDE"), "B"))
    assert (len(event.rounds), meetings(event)) == (3, all_meet("ACDE"))
    assert not any(round_.byes for round_ in event.rounds)


def test_someone_who_comes_back_plays_the_matches_that_were_not_given_away():
    away = played(dropping(played(round_robin("ABCDEF"), 1), "F"), 1)
    event = played(with_players(away, "F", status=Status.ACTIVE))
    assert letters(event.rounds[1].byes) == "D"
    assert (len(event.rounds), meetings(event).keys()) == (5, all_meet("ABCDEF").keys() - {"DF"})


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize(("starters", "after"), [(4, 1), (4, 2), (5, 1), (5, 3), (6, 1), (6, 4), (9, 2)])
def test_a_late_arrival_meets_everyone_in_the_fewest_rounds(starters, after, double):
    names = ascii_uppercase[:starters]
    event = played(joined_by(played(round_robin(names, double=double), after), "Z"))
    assert meetings(event) == all_meet(names + "Z", 1 + double)
    matches_left = sum(len(round_.pods) for round_ in event.rounds[after:])
    fewest = max(starters * (1 + double), ceil(matches_left / ((starters + 1) // 2)))
    assert len(event.rounds) == after + fewest


def test_a_round_of_nothing_but_byes_is_not_one_to_fill_with_a_late_arrival():
    event = joined_by(played(dropping(played(round_robin("ABCD"), 2), "CD"), 1), "Z")
    assert not event.rounds[-1].pods
    assert {"AZ", "BZ"} <= meetings(played(begin_phase(event, seed=0))).keys()
    assert event.open_round is None


def test_a_match_that_is_sat_out_is_played_at_the_end():
    event = played(next_round(round_robin("ABCD"), sitting_out=uids("A")))
    assert [tables(round_) for round_ in event.rounds] == [["BC"], ["AB", "CD"], ["AC", "BD"], ["AD"]]
    assert not event.rounds[0].byes


def test_a_table_seated_by_hand_costs_no_match_and_no_round():
    event = played(next_round(round_robin("ABCD"), groups=(uids("AC"),)))
    assert tables(event.rounds[0]) == ["AC", "BD"]
    assert (len(event.rounds), meetings(event)) == (3, all_meet("ABCD"))


@pytest.mark.parametrize(
    ("by_hand", "byes", "resting"),
    [
        ({"game_losses": uids("D")}, "A", ""),
        ({"game_losses": uids("AD")}, "", ""),
        ({"byes": uids("A")}, "A", "D"),
    ],
)
def test_a_match_loss_or_a_bye_settles_the_match_that_was_due(by_hand, byes, resting):
    event = played(next_round(round_robin("ABCD"), **by_hand))
    assert (letters(event.rounds[0].byes), letters(event.rounds[0].sitting_out)) == (byes, resting)
    assert (len(event.rounds), meetings(event).keys()) == (3, all_meet("ABCD").keys() - {"AD"})


def test_a_match_loss_in_a_round_of_rest_costs_no_match():
    event = played(next_round(dropping(played(round_robin("ABCDE"), 1), "E"), game_losses=uids("D")))
    assert meetings(event).keys() == all_meet("ABCD").keys() | {"BE"}
    assert sorted(letters(each for round_ in event.rounds for each in round_.byes)) == list("ACD")


def test_awarded_byes_are_not_given():
    event = played(with_players(round_robin("ABCD"), "A", awarded_byes=2))
    assert (len(event.rounds), meetings(event)) == (3, all_meet("ABCD"))


@pytest.mark.parametrize("seed", range(25))
def test_whatever_happens_nobody_meets_twice_and_the_plan_holds_until_more_happens(seed):
    random = Random(seed)
    names = ascii_uppercase[: random.randint(4, 8)]
    event, late = round_robin(names), list("XYZ")
    for _ in range(random.randint(1, 2)):
        here = [player.uid for player in event.active_players]
        by_hand = random.choice([{}, {"sitting_out": (random.choice(here),)}, {"game_losses": (here[0],)}])
        event = next_round(event, **by_hand)
        event = random.choice([event, joined_by(event, late.pop()), dropping(event, random.choice(names))])
    event = begin_phase(event, seed=0)
    group, here = [player.uid for player in event.players], {player.uid for player in event.active_players}
    plan = [
        sorted("".join(sorted(letters(m[1:]))) for m in coming if here.issuperset(m[1:]))
        for coming in Timetable(group, 1, event.rounds, here).rounds_to_come()
    ]
    ended = played(event)
    assert [tables(round_) for round_ in ended.rounds[len(event.rounds) :]] == plan
    assert set(meetings(ended).values()) == {1}
    assert Timetable(group, 1, ended.rounds, here).owed() == []


@pytest.mark.parametrize(
    ("players", "params", "groups"), [(51, {}, 2), (27, {"double": True}, 2), (10_000, {}, 200)]
)
def test_a_field_too_large_for_the_rounds_is_told_how_many_groups_would_do(players, params, groups):
    config = with_phases(PRESET, [PhaseSettings("round-robin", 1, params)])
    with pytest.raises(RuleError, match=f"these {players} players .* at least {groups} groups"):
        simulate_event(config, players, seed=1)


def test_a_late_arrival_for_whom_there_is_no_room_is_refused_until_dropped():
    event = joined_by(played(round_robin("ABCD", then=[PhaseSettings(rounds=47)]), 1), "Z")
    with pytest.raises(RuleError, match="Drop those who have not played yet"):
        add_round(event, seed=1)
    assert tables(add_round(dropping(event, "Z"), seed=1).rounds[1]) == ["AB", "CD"]


def test_a_round_robin_with_nothing_left_to_play_hands_over_to_the_next_phase():
    event = played(round_robin("AB", "CDEF", then=[PhaseSettings(rounds=1)]), 1)
    event = add_round(dropping(event, "CDEF"), seed=1)
    assert (event.config.n_rounds, tables(event.rounds[1])) == (2, ["AB"])


def test_the_stored_inputs_keep_who_may_still_meet():
    inputs = gather_inputs(played(round_robin("ABCD"), 2))
    assert Inputs.from_json(inputs.to_json()) == inputs
    assert len(inputs.grouping.owed[0]) == 2


@pytest.mark.parametrize(("groups", "cut"), [(2, 4), (2, 8), (4, 8), (4, 6), (3, 6)])
@pytest.mark.parametrize("seed", range(4))
def test_a_cut_takes_the_same_places_from_each_group_and_opens_with_no_rematch(groups, cut, seed):
    config = with_phases(replace(PRESET, top_cut=cut), [PhaseSettings("round-robin", 3, {"groups": groups})])
    event = simulate_event(config, groups * 4, seed, rounds=3)
    row_of = compute_standings(event).row_of
    assert [row_of[each].group.rank for each in course_of(event).seeds] == [
        1 + place // groups for place in range(cut)
    ]
    opening = add_round(event, seed=1).rounds[-1].pods
    assert all(len({row_of[each].group.number for each in pod.players}) == 2 for pod in opening)


def test_a_place_that_its_holder_gave_up_stays_in_the_group():
    event = dropping(played(round_robin("ABCD", "EFG", top_cut=4)), "F")
    assert set(course_of(event).seeds) == {uid(name) for name in "ABEG"}
