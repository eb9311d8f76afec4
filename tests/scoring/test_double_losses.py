"""A double loss in the rules, the standings, the odds and seasons."""

from dataclasses import replace
from fractions import Fraction

import pytest

import pairing
from rulebook.messages import RuleError
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import DOUBLE_LOSS, Game, Outcome
from scoring import compute_standings, cut_odds
from scoring.seasons.ratings import rate
from scoring.seasons.reading import results_of
from scoring.seasons.records import HeadToHead, person_records
from tests.events import event, play, uid, uids
from tests.scoring.builders import points, with_params


def duels(no_winner, names="ABCD", **config):
    """Magic's scoring, in a game that has this setting."""
    return event("mtg", names, ruleset="AnyDuelRuleset", game_params={"no_winner": no_winner}, **config)


def reported(tournament, typed, stage=0):
    ruleset = ruleset_for(tournament.config)
    match = ruleset.match(tournament.config, 1, stage, uids("AB"))
    games = ruleset.parse_report(match, typed)
    ruleset.check_report(match, games)
    return games


@pytest.mark.parametrize(
    ("preset", "typed", "stage", "refusal"),
    [
        ("one-piece", "id", 0, "no draws"),
        ("one-piece", "d", 0, "no draws"),
        ("one-piece", "x", 0, "winner's seat, or dl"),
        ("one-piece", "dl", 2, "playoff match cannot end in a double loss"),
        ("yugioh", "1-1", 0, "no draws"),
        ("yugioh", "1", 0, "not a result"),
        ("swu", "dl", 0, "no double losses"),
        ("mtg", "dl", 0, "not a result"),
    ],
)
def test_a_result_that_the_event_lacks_is_refused(preset, typed, stage, refusal):
    with pytest.raises(RuleError, match=refusal):
        reported(event(preset, "AB"), typed, stage)


@pytest.mark.parametrize(
    ("preset", "games"),
    [("mtg", DOUBLE_LOSS), ("commander", DOUBLE_LOSS), ("yugioh", (Game(uids("A")), Game(())))],
)
def test_no_other_game_may_lack_a_winner(preset, games):
    config = event(preset, "AB").config
    ruleset = ruleset_for(config)
    with pytest.raises(RuleError, match="names its winner"):
        ruleset.check_report(ruleset.match(config, 1, 0, uids("AB")), games)


def test_one_game_is_typed_as_the_winners_seat():
    assert (
        reported(event("one-piece", "AB"), "2")
        == reported(event("one-piece", "AB"), "01")
        == (Game(uids("B")),)
    )
    assert reported(event("pokemon", "AB"), " DL ") == DOUBLE_LOSS


def test_both_played_the_round_lost_it_and_met():
    played = play(play(duels("double_loss"), "AB dl", "CD 2-0"), "AC 2-0", "BD 0-2")
    first = played.rounds[0]
    assert (first.pending_pods, first.forfeits) == ((), frozenset())
    assert [first.outcomes[each] for each in uids("AB")] == [Outcome.LOSS] * 2
    assert points(played) == [3, 0, 3, 3]
    assert points(with_params(played, loss_points=1)) == [4, 2, 4, 4]
    # A met B, who is at the floor, and C, who won one of two.
    assert compute_standings(played).row_of[uid("A")].tiebreakers["omw"] == Fraction(33 + 50, 200)


def test_they_are_not_paired_again():
    played = play(duels("double_loss"), "AB dl", "CD dl")
    for seed in range(10):
        tables = {frozenset(pod.players) for pod in pairing.add_round(played, seed).rounds[-1].pods}
        assert frozenset(uids("AB")) not in tables


def last_round(no_winner):
    """A and B have 6 points and play each other. C and D have 3 and do too. Two go on."""
    played = play(play(duels(no_winner, n_rounds=3, top_cut=2), "AC 2-0", "BD 2-0"), byes="ABCD")
    return play(played, "AB", "CD")


def test_the_odds_have_no_draw_where_there_is_none():
    with_draws, without = (
        cut_odds(last_round(kind), 500).players[uid("A")] for kind in ("draw", "double_loss")
    )
    assert with_draws.draw.proven == "locked"
    assert (without.draw, without.win.proven) == (None, "locked")


def test_nobody_is_out_whom_a_double_loss_can_let_in():
    def chance_of_a_winner_below(no_winner):
        played = play(duels(no_winner, n_rounds=2, top_cut=1), "AC 2-0", "BD 2-0")
        return cut_odds(play(played, "AB", "CD"), 2000).players[uid("C")].win

    assert chance_of_a_winner_below("draw").proven == "out"
    for kind in ("double_loss", "either"):
        assert chance_of_a_winner_below(kind).proven is None


def test_a_simulated_double_loss_is_a_loss_for_both():
    played = last_round("double_loss")
    always = replace(played.config, game_params={**played.config.game_params, "match_draw_rate": 1})
    odds = cut_odds(replace(played, config=always), 100).players
    assert [odds[each].lose.probability for each in uids("ABCD")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("no_winner", "expected"),
    [("draw", {1, 2}), ("double_loss", {0, 1}), ("either", {0, 1, 2})],
)
def test_the_simulator_gives_the_events_own_results(no_winner, expected):
    config = duels(no_winner, n_rounds=4, top_cut=8).config
    config = replace(config, game_params={**config.game_params, "match_draw_rate": 0.5})
    played = pairing.simulate_event(config, 16, 1)
    assert {len(pod.result) for round_ in played.swiss_rounds for pod in round_.pods} == expected
    assert {len(pod.result) for round_ in played.playoff_rounds for pod in round_.pods} == {1}


def test_a_season_counts_a_loss_for_each_and_rates_neither():
    played = play(duels("double_loss"), "AB dl", "CD 2-0")
    results = results_of(played, compute_standings(played))
    records = person_records([results])
    assert records[uid("A")].against == {uid("B"): HeadToHead(meetings=1, losses=1)}
    assert results.best_placements()[uid("B")].played == "L"
    assert set(rate([results])[results.game]) == set(uids("CD"))


@pytest.mark.parametrize("preset", ["pokemon", "one-piece", "yugioh", "flesh-and-blood", "custom"])
def test_every_game_ranks_it_as_two_match_losses_at_one_table(preset):
    def rows(*first_round, losses=""):
        played = play(event(preset, "ABCDEF"), *first_round, "CD 1-0", "EF 1-0", losses=losses)
        return compute_standings(play(played, "AC 1-0", "BE 0-1", "DF 1-0")).rows

    assert rows("AB dl") == rows("AB", losses="AB")
