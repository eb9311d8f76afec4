import json
import os
from dataclasses import replace
from random import Random

import pytest

from pairing import (
    Inputs,
    Verdict,
    add_round,
    bracket,
    course_of,
    gather_inputs,
    pair,
    review,
    upcoming_stage,
)
from pairing.advancing import split_field
from pairing.repair import pair_again, seat_arrivals, situation_of
from pairing.simulation import play_round
from rulebook.config import Advancement, RoundSettings
from rulebook.divisions import by_division, only, plan_of
from rulebook.messages import RuleError
from rulebook.schedule import round_title
from rulebook.snapshot import Player, Status
from scoring import advancing, compute_standings, explain, winners
from scoring.third_place import third_place_pods
from tests.divisions import divided, divisions_at, played, through_a_log
from tests.events import letters, play, uid, with_players
from tests.pairing.support import by_hand, everyone_in, paired, pods_of

KINDS_OF_EVENT = [
    ("pokemon", {}, (0, 2, 4, 6, 8)),
    ("mtg", {"third_place": True}, (0, 2, 4, 8)),
    ("mtg", {"cut_format": "double"}, (0, 3, 4, 8)),
    ("netrunner", {}, (0, 3, 4, 8)),
    ("cedh", {}, (0, 4, 10, 16)),
]


def checked_round(event, seed):
    """The event with one more round, which must keep the divisions apart wherever they play apart."""
    inputs, plan = gather_inputs(event), plan_of(event)
    after = add_round(event, seed)
    round_ = after.rounds[-1]
    assert pair(Inputs.from_json(json.loads(json.dumps(inputs.to_json()))), seed) == round_
    assert Verdict.AVOIDABLE not in {found.verdict for found in review(inputs, round_).compromises}
    for pod in round_.pods:
        divisions = divisions_at(event, pod.players)
        assert len({plan.field_of(name) if round_.is_swiss else name for name in divisions}) == 1
    if round_.is_swiss:
        assert everyone_in(round_) == sorted(player.uid for player in event.active_players)
        done = {p.uid for p in event.active_players if round_.number > plan.rounds_of(p.division)}
        assert set(round_.sitting_out) == done
    return after


@pytest.mark.parametrize("seed", range(15 * int(os.environ.get("RANDOM_EVENT_SEEDS", "1"))))
def test_whole_events_with_drops_and_unequal_cuts(seed):
    random, (preset, game_params, cuts) = Random(seed), KINDS_OF_EVENT[seed % 5]
    event = divided(
        *(random.randint(fewest, most) for fewest, most in ((1, 9), (0, 9), (5, 14))),
        ("together", "apart", "small_ones_join")[seed % 3],
        preset,
        cuts=[random.choice((None, *cuts)) for _ in range(3)],
        rounds=[random.choice((None, 1, 2)) for _ in range(3)],
        n_rounds=3,
        top_cut=random.choice(cuts),
        game_params=game_params,
    )
    while upcoming_stage(event) is not None:
        event = play_round(checked_round(event, seed), random)
        if random.random() < 0.5:
            event = with_players(event, random.choice(event.players).name, status=Status.DROPPED)
        assert through_a_log(event) == event

    standings = compute_standings(event)
    for name, view in by_division(event).items():
        own = standings.of_division(name)
        assert own == replace(compute_standings(view), workings=own.workings)
        assert [row.rank for row in own.rows] == list(range(1, len(view.own_players) + 1))
        assert winners(event)[name] == (own.rows[0].uid if own.has_winner else None)
        assert explain(event, standings, own.rows[0].uid).above is None
        if view.playoff_rounds:
            gone = view.playoff_rounds[0].dropped
            assert view.seeds == tuple(u for u in own.swiss_order if u not in gone)[: view.config.top_cut]
            assert set(advancing(view, len(view.rounds))) <= {own.rows[0].uid} or not own.has_winner
            drawn = {e.uid for stage in bracket(view) for slot in stage.slots for e in slot.entries}
            assert drawn - {None} == set(view.seeds)


def test_each_field_has_its_own_bye_and_its_own_run_of_tables():
    event = divided(7, 9, 11, "apart", options={"shuffle_tables": True})
    round_ = paired(event)
    by_table = [divisions_at(event, pod.players) for pod in sorted(round_.pods, key=lambda pod: pod.table)]
    assert by_table == [{"Junior"}] * 3 + [{"Senior"}] * 4 + [{"Masters"}] * 5
    assert len(round_.byes) == len(divisions_at(event, round_.byes)) == 3


def test_starting_seeds_count_within_each_field():
    event = divided("ABCD", "", "EFGH", "apart", options={"seeded_round": "together"})
    seeds = dict(zip("AECFBGDH", range(1, 9), strict=True))
    event = replace(event, players=tuple(replace(p, starting_seed=seeds[p.name]) for p in event.players))
    assert pods_of(paired(event)) == {"AC", "BD", "EF", "GH"}


def test_a_field_that_cannot_be_seated_is_named():
    with pytest.raises(RuleError, match=r"^Junior: 2 players cannot be seated"):
        paired(divided(2, 0, 8, "apart", "cedh", allow_bye=False))


def test_a_table_across_fields_is_pointed_out():
    event = divided("ABCD", "", "EFGH", "apart")
    inputs = gather_inputs(event, by_hand("AE"))
    gravest = review(inputs, pair(inputs, 1)).compromises[0]
    assert (str(gravest.message), gravest.verdict) == ("From divisions that play apart", Verdict.CHOSEN)


def with_late(event, division):
    return replace(event, players=(*event.players, Player(uid("Z"), "Z", division=division)))


def test_a_late_entry_meets_the_bye_of_their_own_field_and_regroups_nobody():
    event = add_round(divided(7, 5, 8, "small_ones_join"), 1)
    repair = seat_arrivals(situation_of(with_late(event, "Senior")), [uid("Z")])[0]
    assert [divisions_at(event, [bye]) for bye in repair.round.byes] == [{"Junior"}]
    again = pair_again(situation_of(event), None, 2).round
    assert all(
        len(found) == 1 for pod in again.pods if "Junior" in (found := divisions_at(event, pod.players))
    )


def test_a_late_entry_sits_out_with_a_field_that_has_played_its_rounds():
    event = add_round(played(divided(4, 0, 5, "apart", rounds=(1, None, None)), 1), 1)
    [repair] = seat_arrivals(situation_of(with_late(event, "Junior")), [uid("Z")])
    assert uid("Z") in repair.round.sitting_out
    assert (repair.round.pods, repair.round.byes) == (event.rounds[-1].pods, event.rounds[-1].byes)


def test_cuts_start_together_each_at_its_own_stage():
    one_game_finals = {2: RoundSettings(ruleset_params={"games_to_win": 1})}
    event = played(divided(2, 1, 12, n_rounds=2, top_cut=8, playoff_rounds=one_game_finals))
    titles = {
        name: [str(round_title(view.config, r.number, r.stage)) for r in view.playoff_rounds]
        for name, view in by_division(event).items()
    }
    assert titles == {"Junior": ["Final"], "Senior": [], "Masters": ["Top 8", "Top 4", "Final"]}
    assert [(r.stage, len(r.pods)) for r in event.playoff_rounds] == [(8, 5), (4, 2), (2, 1)]
    assert [len(pod.games) == 1 for pod in event.playoff_rounds[0].pods] == [True] + [False] * 4
    assert None not in winners(event).values()


def test_a_leaver_is_replaced_from_their_own_division():
    event = play(divided("ABCD", "", "EFGH", n_rounds=1, top_cut=2), "AB 20", "CD 20", "EF 20", "GH 20")
    assert letters(course_of(with_players(event, "A", status=Status.DROPPED)).seeds) == "CBEG"


def test_each_cut_has_its_own_match_for_third_place():
    event = played(divided(4, 0, 8, preset="mtg", n_rounds=1, top_cut=8, game_params={"third_place": True}))
    assert [divisions_at(event, pod.players) for pod in third_place_pods(event)] == [{"Junior"}, {"Masters"}]


def test_a_bracket_with_no_swiss_rounds_draws_lots_within_each_division():
    event = add_round(divided("AB", "", "CDEF", n_rounds=0, top_cut=4), 3)
    assert "AB" in pods_of(event.rounds[0])
    with pytest.raises(RuleError, match="no room"):
        paired(replace(event, rounds=(), seeds=()), arrangement=by_hand("AC"))


def test_a_playoff_match_across_divisions_counts_in_each():
    event = play(divided("AB", "", "CD", n_rounds=1, top_cut=2), "AB 20", "CD 20")
    event = play(event, "AD 02", "CB 02", stage=2)
    assert winners(event) == {"Junior": uid("B"), "Masters": uid("D")}
    assert bracket(only(event, "Junior"))


def test_day_two_counts_by_division_and_spares_a_field_that_is_done():
    event = played(divided(6, 6, 8, "apart", rounds=(2, None, None), n_rounds=4), 2)
    _, leaving = split_field(event, compute_standings(event), Advancement(top=4))
    assert [row.division for row in leaving] == ["Senior"] * 2 + ["Masters"] * 4
