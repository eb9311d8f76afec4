import json
import math
from dataclasses import replace
from random import Random

import pytest

from rulebook.messages import RuleError
from rulebook.snapshot import Outcome, Player, Status
from scoring import Standings, compute_standings, explain, player_stats
from tests.events import event, play, uid, with_players
from tests.scoring.builders import PRESETS, order, random_event, row, with_params

each_preset = pytest.mark.parametrize("preset", PRESETS)


@each_preset
def test_shuffling_the_players_changes_nothing(preset):
    for seed in range(20):
        tournament = random_event(seed, preset)
        shuffled = replace(tournament, players=tuple(Random(seed).sample(tournament.players, 10)))
        assert compute_standings(shuffled).rows == compute_standings(tournament).rows, seed


@each_preset
def test_records_count_each_rounds_outcome(preset):
    for seed in range(20):
        tournament = random_event(seed, preset, mishaps=0.25, pending=0.3)
        for own in compute_standings(tournament).rows:
            outcomes = [round_.outcomes.get(own.uid) for round_ in tournament.rounds]
            counted = (Outcome.WIN, Outcome.LOSS, Outcome.DRAW, Outcome.BYE)
            assert [own.wins, own.losses, own.draws, own.byes] == list(map(outcomes.count, counted)), seed


@each_preset
def test_standings_as_of_a_round_ignore_later_rounds(preset):
    tournament = random_event(0, preset)
    for as_of in range(5):
        earlier = replace(tournament, rounds=tournament.rounds[:as_of])
        assert compute_standings(tournament, as_of) == compute_standings(earlier)


@each_preset
def test_json_loses_nothing_even_if_keys_are_reordered(preset):
    standings = compute_standings(with_players(random_event(0, preset), "A", status=Status.DISQUALIFIED))
    restored = Standings.from_json(json.loads(json.dumps(standings.to_json(), sort_keys=True)))
    assert restored == standings
    assert list(restored.rows[0].tiebreakers) == [column.key for column in standings.columns]


@each_preset
@pytest.mark.parametrize("names", ["", "A", "AB"])
@pytest.mark.parametrize("rounds", [0, 1])
def test_events_where_nothing_has_happened_have_standings(preset, names, rounds):
    tournament = play(event(preset, names)) if rounds else event(preset, names)
    standings = compute_standings(tournament)
    assert order(tournament) == names
    assert [stats.games for stats in player_stats(tournament, standings).values()] == [0] * len(names)
    assert all(explain(tournament, standings, uid(name)).sections for name in names)


def test_before_round_one_the_order_is_by_name():
    players = (Player(uid("A"), "Zoe"), Player(uid("B"), "émile"), Player(uid("C"), "Finn"))
    assert order(replace(event("mtg", ""), players=players)) == "BCA"


@pytest.mark.parametrize("as_of", [-1, 2])
def test_a_round_that_does_not_exist_is_refused(as_of):
    with pytest.raises(RuleError, match=f"no round {as_of}"):
        compute_standings(play(event("mtg", "AB"), "AB 2-0"), as_of)


def test_a_disqualified_player_leaves_the_rows_but_counts_for_opponents():
    tournament = with_players(play(event("mtg", "AB"), "AB 2-0"), "A", status=Status.DISQUALIFIED)
    assert order(tournament) == "B"
    assert (row(tournament, "B").rank, row(tournament, "B").tiebreakers["omw"]) == (1, 1)
    assert player_stats(tournament, compute_standings(tournament))[uid("B")].opponent_point_rate == 1


@each_preset
def test_an_unknown_game_is_scored_all_the_same(preset):
    tournament = random_event(0, preset)
    unknown = replace(tournament, config=replace(tournament.config, ruleset="CarcassonneRuleset"))
    assert compute_standings(unknown) == compute_standings(tournament)


def test_an_unknown_scoring_asks_for_a_choice():
    with pytest.raises(RuleError, match="Choose a scoring") as error:
        compute_standings(event("mtg", "AB", scoring_logic="ScoringCarcassonne"))
    assert error.value.code == "unknown_scoring"


@pytest.mark.parametrize(
    ("preset", "name"), [("mtg", "win_points"), ("hareruya", "wagering_starting_points")]
)
def test_values_that_could_overflow_are_refused(preset, name):
    with pytest.raises(RuleError, match=f"{name} must be at most"):
        compute_standings(with_params(event(preset, "AB"), **{name: 10**400}))


@pytest.mark.parametrize("preset", ["commander", "cedh", "mtg"])
def test_the_largest_points_over_the_most_rounds_stay_exact(preset):
    tournament = random_event(0, preset, rounds=50)
    small, large = (
        compute_standings(
            with_params(tournament, win_points=5 * n, bye_points=5 * n, draw_points=n, loss_points=0)
        )
        for n in (1, 200_000)
    )
    assert [row.tiebreakers for row in large.rows] == [row.tiebreakers for row in small.rows]


def test_the_largest_stacks_can_be_ranked():
    tournament = with_params(random_event(0, "hareruya"), wagering_starting_points=10**9)
    stacks = [row.points for row in compute_standings(tournament).rows]
    assert stacks == sorted(stacks, reverse=True)
    assert all(map(math.isfinite, stacks))
