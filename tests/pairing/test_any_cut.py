"""Every size of cut, in both games for two and in both kinds, played by seeded chance."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pairing import add_round, bracket, simulate_event, upcoming_stage
from pairing.simulation import play_round
from rulebook.brackets import Origin, double_elimination, full_size, single_elimination
from rulebook.cuts import CUT_SIZES
from rulebook.presets import PRESETS
from rulebook.schedule import playoff_length, round_title
from rulebook.snapshot import Outcome, Status
from scoring import compute_standings, explain, winner

KINDS = {
    "single": ("mtg", {}),
    "third place": ("mtg", {"third_place": True}),
    "double": ("mtg", {"cut_format": "double"}),
    "netrunner single": ("netrunner", {"cut_format": "single"}),
    "netrunner double": ("netrunner", {"cut_format": "always_double"}),
}


def before_the_cut(kind, size, players=None):
    preset, game_params = KINDS[kind]
    config = replace(PRESETS[preset].config, n_rounds=1, top_cut=size, game_params=game_params)
    return simulate_event(config, players or size + 1, seed=size, rounds=1)


def played_out(tournament, random):
    while upcoming_stage(tournament):
        tournament = play_round(add_round(tournament, 1), random)
    return tournament


def check_cut(tournament, lives):
    seeds, rounds = tournament.seeds, tournament.playoff_rounds
    order = [row.uid for row in compute_standings(tournament).rows]
    (final,) = (stage for stage in bracket(tournament) if stage.is_decisive)
    assert [entry.uid for entry in final.slots[0].entries if entry.advanced] == [order[0]]
    assert set(order[: len(seeds)]) == set(seeds)

    resting = full_size(len(seeds)) - len(seeds)
    assert set(seeds) - set(rounds[0].pod_of) == set(seeds[:resting])

    losses, went_out = Counter(), {}
    for round_ in rounds:
        still_in = [uid for uid in seeds if losses[uid] < lives]
        assert round_ is rounds[0] or round_.stage >= len(still_in)
        assert round_.pods
        assert set(still_in) <= {*round_.outcomes, *round_.sitting_out}
        for uid in still_in:
            losses[uid] += round_.outcomes.get(uid) is Outcome.LOSS
            went_out[uid] = round_.number + (losses[uid] < lives)
    assert [uid for uid in seeds if losses[uid] < lives] == order[:1]
    assert order[: len(seeds)] == sorted(order[: len(seeds)], key=went_out.get, reverse=True)


@pytest.mark.parametrize("size", CUT_SIZES)
def test_a_cut_has_one_winner_and_everyone_else_uses_up_their_losses(size):
    # The games share their brackets, so past the small sizes they take turns.
    kinds = KINDS if size < 10 else [kind for kind in KINDS if kind.startswith("netrunner") == size % 2]
    for kind in kinds:
        tournament = played_out(before_the_cut(kind, size), Random(size))
        check_cut(tournament, lives=2 if "double" in kind else 1)
        config, rounds = tournament.config, tournament.playoff_rounds
        titles = [str(round_title(config, round_.number, round_.stage)) for round_ in rounds]
        assert len(set(titles)) == len(rounds) <= playoff_length(config)
        assert rounds[0].stage == size


@pytest.mark.parametrize("build", [single_elimination, double_elimination])
def test_if_the_better_seed_always_wins_the_first_two_meet_last_and_seeds_go_out_in_order(build):
    for size in CUT_SIZES:
        tree = build(size)
        places, met = {}, []
        for fixture in tree.fixtures[: -1 if tree.is_double else None]:
            pair = sorted(n if origin is Origin.SEED else places[origin, n] for origin, n in fixture.sources)
            places[Origin.WINNER, fixture.number], places[Origin.LOSER, fixture.number] = pair
            if pair[1] <= size and tree.knocks_out(fixture):
                assert pair[1] > (*tree.stages, 1)[fixture.depth + 1]
            met.append(pair)
        assert met[-1] == [1, 2]
        assert met.count([1, 2]) == 1 + tree.is_double


@pytest.mark.parametrize("size", [3, 6, 12, 23, 64])
def test_magic_s_tree_has_the_same_matches_with_and_without_third_place(size):
    def meetings(kind):
        tournament = before_the_cut(kind, size)
        while upcoming_stage(tournament):
            tournament = add_round(tournament, 1)
            *earlier, last = tournament.rounds
            pods = tuple(replace(pod, result=pod.players[:1]) for pod in last.pods)
            tournament = replace(tournament, rounds=(*earlier, replace(last, pods=pods)))
        rounds = tournament.playoff_rounds
        assert rounds[-1].pods[0].players == tournament.seeds[:2]
        return [(round_.stage, {pod.players for pod in round_.pods}) for round_ in rounds[:-1]]

    assert meetings("single") == meetings("third place")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("size", "players"), [(6, 3), (6, 5), (12, 7), (12, 9), (64, 17)])
def test_a_field_smaller_than_its_cut_plays_it_out(kind, size, players):
    tournament = played_out(before_the_cut(kind, size, players), Random(players))
    check_cut(tournament, lives=2 if "double" in kind else 1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_a_cut_ends_whoever_leaves_forfeits_or_changes_places(kind, seed):
    random = Random(seed)
    tournament = before_the_cut(kind, random.choice([4, 5, 6, 7, 11, 20]))
    while upcoming_stage(tournament):
        assert len(tournament.playoff_rounds) < playoff_length(tournament.config)
        *earlier, last = (tournament := add_round(tournament, seed)).rounds
        seated = [uid for pod in last.pods for uid in pod.players]
        forfeits = tuple(uid for uid in seated if random.random() < 0.05)
        if random.random() < 0.3:
            random.shuffle(seated)
        pods = tuple(replace(pod, players=(seated.pop(), seated.pop())) for pod in last.pods)
        last = replace(last, pods=pods, game_losses=forfeits)
        tournament = play_round(replace(tournament, rounds=(*earlier, last)), random)
        if upcoming_stage(tournament) and random.random() < 0.5:
            leaver = random.choice(tournament.seeds)
            players = (
                replace(p, status=Status.DROPPED) if p.uid == leaver else p for p in tournament.players
            )
            tournament = replace(tournament, players=tuple(players))
        assert bracket(tournament)
    standings = compute_standings(tournament)
    assert {row.uid for row in standings.rows[: len(tournament.seeds)]} == set(tournament.seeds)
    assert winner(tournament) in (None, standings.rows[0].uid)
    assert all(explain(tournament, standings, row.uid).below for row in standings.rows[:4])
