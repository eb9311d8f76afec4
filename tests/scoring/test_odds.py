import json
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from rulebook.messages import RuleError
from rulebook.snapshot import Game, Outcome, Status
from scoring import Chance, Odds, PlayerOdds, compute_standings, cut_odds, odds_available, scoring_for
from scoring.odds import cut
from scoring.odds.future import Future
from tests.events import event, play, uid, with_players
from tests.scoring.builders import PRESETS, random_event, random_round, with_params

LOCKED, OUT = Chance(1, "locked"), Chance(0, "out")
CASES = {"win": Outcome.WIN, "draw": Outcome.DRAW, "lose": Outcome.LOSS}
each_preset = pytest.mark.parametrize("preset", PRESETS)


def in_cut(tournament):
    active = {player.uid for player in tournament.active_players}
    return set(
        [row.uid for row in compute_standings(tournament).rows if row.uid in active][
            : tournament.config.top_cut
        ]
    )


def with_rounds(tournament, n_rounds):
    return replace(tournament, config=replace(tournament.config, n_rounds=n_rounds))


@pytest.mark.parametrize(
    ("config", "played", "available"),
    [
        ({}, [0, 0], False),
        ({}, [0, 0, 0], True),
        ({}, [0] * 5, True),
        ({}, [0] * 5 + [8], False),
        ({"top_cut": 0}, [0] * 4, False),
        ({"n_rounds": 0}, [], False),
    ],
)
def test_there_are_odds_in_the_last_two_swiss_rounds_before_a_cut(config, played, available):
    assert odds_available(event("mtg", "", **config).config, played) is available


def test_odds_at_any_other_time_are_refused():
    with pytest.raises(RuleError, match="last two Swiss rounds"):
        cut_odds(event("mtg", "ABCD"))


def as_played(tournament, sheets, version):
    """One simulated version, written back as an ordinary snapshot."""
    names, rounds = [player.uid for player in tournament.players], []
    template = play(event("mtg", "AB"), "AB").rounds[0]
    for number, sheet in enumerate(sheets, 1):

        def pick(array):
            return array[..., min(version, array.shape[-1] - 1)]

        named, (won, drawn, _), pods = pick(sheet.named), pick(sheet.games()), []
        for table in pick(sheet.seating.seats).T[:-1]:
            seats = [seat for seat in table if seat < len(names)]
            players, result = tuple(names[s] for s in seats), tuple(names[s] for s in seats if named[s])
            games = [Game((names[s],)) for s in seats for _ in range(won[s])] + [Game(players)] * drawn[
                seats[0]
            ]
            pods.append(replace(template.pods[0], players=players, result=result, games=tuple(games)))
        byes, losses = (
            tuple(names[i] for i in np.flatnonzero(pick(m))) for m in (sheet.listed_byes, sheet.forfeits)
        )
        rounds.append(replace(template, number=number, pods=tuple(pods), byes=byes, game_losses=losses))
    return replace(tournament, rounds=tuple(rounds))


@each_preset
@pytest.mark.parametrize("unpaired", [0, 2])
def test_every_simulated_cut_is_the_one_that_the_standings_give(preset, unpaired):
    for seed in range(12):
        tournament = random_event(seed, preset, rounds=2, players=10 + seed % 3, pending=0.4)
        tournament = with_params(tournament, draw_distribution_shape=1) if seed % 2 else tournament
        scoring = scoring_for(tournament.config)
        swiss, active = scoring.swiss(tournament), [player.uid for player in tournament.active_players]
        if scoring.simulation_notes(swiss.params, 2 + unpaired):
            continue
        future = Future(scoring, swiss, active, unpaired, seed)
        sheets = future.play(6)
        for version, inside in enumerate(future.in_cut(sheets, 6, 4).T):
            played = as_played(tournament, sheets, version)
            assert not any(round_.pending_pods for round_ in played.rounds)
            assert all(set(round_.outcomes) == set(active) for round_ in played.rounds[2:])
            assert {swiss.uids[index] for index in np.flatnonzero(inside)} == in_cut(played), seed


def every_ending(tournament):
    """Of the last round, with each partial draw."""
    last = tournament.rounds[-1]
    options = [
        [replace(pod, result=result) for size in range(1, 5) for result in combinations(pod.players, size)]
        if pod in last.pending_pods
        else [pod]
        for pod in last.pods
    ]
    for pods in product(*options):
        yield replace(tournament, rounds=(*tournament.rounds[:-1], replace(last, pods=pods)))


def check_proofs(odds, endings):
    """Returns how many proofs were put to the test."""
    checked = set()
    for ended in endings:
        inside, outcomes = in_cut(ended), ended.rounds[odds.round - 1].outcomes
        for player, own in odds.players.items():
            for case in [
                "overall",
                *(case for case, outcome in CASES.items() if outcomes.get(player) is outcome),
            ]:
                if (chance := getattr(own, case)) and chance.proven:
                    assert (player in inside) == (chance.proven == "locked"), (player, case)
                    checked.add((player, case))
    return len(checked)


@each_preset
def test_proofs_hold_in_every_ending_of_the_last_round(preset):
    checked = 0
    for seed in range(10):
        tournament = random_round(
            Random(seed), random_event(seed, preset, 3, players=8, pending=0), pending=0.9
        )
        odds = cut_odds(tournament, simulations=2)
        checked += check_proofs(odds, every_ending(tournament))
    assert checked > 50


@pytest.mark.parametrize("preset", ["commander", "mtg"])
def test_proofs_hold_however_a_round_to_come_is_paired(preset):
    checked = 0
    for seed in range(8):
        tournament = with_rounds(random_event(seed, preset, 7, players=9, pending=0, mishaps=0), 8)
        endings = (random_round(Random(attempt), tournament, mishaps=0) for attempt in range(30))
        checked += check_proofs(cut_odds(tournament, simulations=2), endings)
    assert checked > 30


def last_round():
    """A and B are on 6 points, C to F on 3, G and H on none."""
    tournament = play(event("mtg", "ABCDEFGH", n_rounds=3, top_cut=4), "AC 20", "BD 20", "EG 20", "FH 20")
    return play(play(tournament, "AE 20", "BF 20", "CG 20", "DH 20"), "AB", "CD", "EF", "GH")


def test_proofs_know_that_a_table_has_one_winner():
    odds = cut_odds(last_round(), simulations=500).players
    assert odds[uid("A")] == PlayerOdds(LOCKED, LOCKED, LOCKED, LOCKED)
    assert (odds[uid("C")].win, odds[uid("C")].lose, odds[uid("G")].overall) == (LOCKED, OUT, OUT)
    assert odds[uid("C")].overall.proven is None


def test_chances_follow_the_rates_in_the_settings_and_fill_the_cut():
    tournament = last_round()
    rates = {"match_wr_seats": [3, 1], "match_draw_rate": 0}
    odds = cut_odds(replace(tournament, config=replace(tournament.config, game_params=rates)))
    assert (odds.simulations, odds.round) == (20_000, 3)
    assert odds.players[uid("C")].overall.probability == pytest.approx(0.75, abs=0.01)
    assert odds.players[uid("C")].draw is None
    assert sum(own.overall.probability for own in odds.players.values()) == pytest.approx(4)


def test_a_sample_without_exceptions_proves_nothing():
    tournament = last_round()
    rates = {"match_wr_seats": [1, 0], "match_draw_rate": 0}
    odds = cut_odds(replace(tournament, config=replace(tournament.config, game_params=rates)), 200).players
    assert (odds[uid("C")].overall, odds[uid("D")].overall) == (Chance(1, None), Chance(0, None))


def test_players_with_nothing_to_play_for_have_only_an_overall_chance():
    tournament = play(event("mtg", "ABCDEFG", n_rounds=1, top_cut=2), "AB 2-0", "CD", byes="E")
    tournament = with_players(
        with_players(tournament, "F", status=Status.DROPPED), "G", status=Status.DISQUALIFIED
    )
    odds = cut_odds(tournament, 200).players
    assert [odds[uid(name)].win is None for name in "ACE"] == [True, False, True]
    assert odds[uid("F")] == PlayerOdds(OUT)
    assert uid("G") not in odds


def test_once_the_swiss_rounds_are_over_the_standings_decide():
    tournament = play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1")
    odds = cut_odds(with_players(tournament, "A", status=Status.DROPPED))
    assert [odds.players[uid(name)].overall for name in "ABCD"] == [OUT, OUT, LOCKED, LOCKED]


@each_preset
@pytest.mark.parametrize("names", ["", "A", "ABCDE", "ABCDEFGHIJK"])
def test_odds_before_round_one_fill_the_cut(preset, names):
    odds = cut_odds(event(preset, names, n_rounds=2, top_cut=4), 100)
    assert odds.round == 1
    assert sum(own.overall.probability for own in odds.players.values()) == pytest.approx(min(4, len(names)))


def test_a_seed_repeats_and_json_loses_nothing():
    tournament = with_rounds(last_round(), 4)
    odds = cut_odds(tournament, 300, seed=1)
    assert cut_odds(tournament, 300, seed=1) == odds != cut_odds(tournament, 300, seed=2)
    assert Odds.from_json(json.loads(json.dumps(odds.to_json(), sort_keys=True))) == odds


def test_an_event_too_large_for_the_budget_gets_fewer_simulations(monkeypatch):
    monkeypatch.setattr(cut, "MAX_COST", 8 * 3 * 100)
    assert cut_odds(last_round()).simulations == 100


def test_long_modified_hareruya_events_say_that_their_simulation_is_close():
    odds = cut_odds(random_event(0, "modified-hareruya", rounds=8, pending=0.3), 50)
    assert "only approach" in str(odds.notes[-1])
    assert sum(own.overall.probability for own in odds.players.values()) == pytest.approx(4)
