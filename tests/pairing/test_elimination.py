"""Cuts on fixed brackets. The seeds are A, B, C and so on."""

import json
from collections import Counter
from dataclasses import replace
from operator import itemgetter
from random import Random

import pytest

import interchange
from pairing import add_round, bracket, gather_inputs, simulate_event, upcoming_stage
from pairing.simulation import play_round
from rulebook.brackets import DOUBLE_ELIMINATION
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.schedule import round_title
from rulebook.snapshot import Game, Outcome, Status
from scoring import compute_standings, explain
from tests.cases import CASES, needs_cases
from tests.events import event, letters, play, uid, uids, with_players
from tests.pairing.support import ALPHABET, paired, pods_of, seats_of


def cut(size, kind="double", players=None):
    """After one Swiss round of byes, which leaves everyone in the order of their UIDs."""
    names = ALPHABET[: players or size + 2]
    tournament = event("netrunner", names, n_rounds=1, top_cut=size, game_params={"cut_format": kind})
    return play(tournament, byes=names)


def won_by(tournament, *rounds):
    """Pair and play a round for each string. Those named in it win, and elsewhere the better seed."""
    for winners in rounds:
        tournament = add_round(tournament, 1)
        *earlier, last = tournament.rounds
        results = (tuple(set(pod.players) & set(uids(winners))) or (min(pod.players),) for pod in last.pods)
        pods = (replace(p, result=r, games=(Game(r),)) for p, r in zip(last.pods, results, strict=True))
        tournament = replace(tournament, rounds=(*earlier, replace(last, pods=tuple(pods))))
    return tournament


def to_the_end(tournament):
    while upcoming_stage(tournament):
        tournament = won_by(tournament, "")
    return tournament


def elsewhere(size, *rounds, kind="double"):
    """As another program's file has it: no seeds, no byes, and stages of its own."""
    tournament = cut(size, kind)
    for tables in rounds:
        tournament = play(tournament, *tables.split(", "), stage=size)
    return tournament


def games(tournament):
    return [" ".join(sorted(pods_of(round_))) for round_ in tournament.playoff_rounds]


def ranking(tournament, as_of=None):
    return letters(row.uid for row in compute_standings(tournament, as_of).rows)


def titles(tournament):
    return [str(round_title(tournament.config, r.number, r.stage)) for r in tournament.playoff_rounds]


def test_a_round_s_stage_is_how_many_are_still_in():
    assert [tree.stages for tree in DOUBLE_ELIMINATION] == [
        (4, 4, 3, 2, 2),
        (8, 8, 6, 4, 3, 2, 2),
        (16, 16, 12, 8, 6, 4, 3, 2, 2),
    ]


def test_a_top_eight_follows_the_bracket():
    tournament = to_the_end(cut(8))
    assert games(tournament) == ["AH BG CF DE", "AD BC EH FG", "AB CE DF", "CD", "BC", "AB"]
    assert titles(tournament) == ["Top 8", "Top 8, round 2", "Top 6", "Top 4", "Top 3", "Final"]
    assert ranking(tournament) == "ABCDEFGHIJ"


def test_the_second_final_is_played_only_if_the_unbeaten_finalist_loses():
    tournament = won_by(cut(4), "", "", "", "B")
    assert ranking(tournament)[:2] == "AB"
    tournament = won_by(tournament, "B")
    assert titles(tournament)[-2:] == ["Final", "Second final"]
    assert ranking(tournament) == "BACDEF"
    with pytest.raises(RuleError, match="Every round has been played"):
        gather_inputs(tournament)


def test_players_knocked_out_together_rank_by_seed():
    tournament = won_by(cut(8), "HG", "HC", "GD")
    assert games(tournament) == ["AH BG CF DE", "AE BF CG DH", "AG BD CH"]
    assert ranking(tournament) == "CDGHABEFIJ"
    assert ranking(tournament, as_of=3) == "ABCDGHEFIJ"
    reason = explain(tournament, compute_standings(tournament), uid("A")).below.message
    assert str(reason) == "Level in the playoff: A is seed 1 and B is seed 2."


def test_whoever_waits_for_an_opponent_sits_out_and_is_still_in():
    round_ = paired(won_by(cut(4), "", ""))
    assert (pods_of(round_), letters(round_.sitting_out), letters(round_.disabled)) == ({"BC"}, "A", "DEF")


def test_a_top_three_has_the_first_seed_wait_for_the_final():
    tournament = won_by(cut(3), "C", "C")
    assert (games(tournament), ranking(tournament)) == (["BC", "AC"], "CABDE")
    assert upcoming_stage(tournament) is None


def test_single_elimination_ends_with_one_loss():
    tournament = to_the_end(won_by(cut(8, "single"), "H"))
    assert games(tournament) == ["AH BG CF DE", "BC DH", "BD"]
    assert ranking(tournament) == "BDCHAEFGIJ"


def test_the_better_seed_sits_first_and_later_the_lower_bias_is_corp():
    assert seats_of(paired(cut(4))) == ["AD", "BC"]
    tournament = play(cut(4), "AD 30r", "BC 30c", stage=4)
    assert all(seats_of(paired(tournament, seed)) == ["AB", "CD"] for seed in range(4))


def test_a_tied_game_advances_the_better_seed():
    assert pods_of(paired(elsewhere(4, "DA 11, BC 03"))) == {"AC", "BD"}


def test_after_a_drop_the_opponent_has_a_bye_and_the_leaver_keeps_their_place():
    tournament = with_players(won_by(cut(8), "", ""), "A", status=Status.DROPPED)
    assert letters(paired(tournament).byes) == "B"
    assert ranking(to_the_end(tournament)) == "BCADEFGHIJ"


def test_an_unbeaten_finalist_who_leaves_forfeits_both_finals():
    tournament = won_by(with_players(won_by(cut(4), "", "", ""), "A", status=Status.DROPPED), "")
    assert (upcoming_stage(tournament), ranking(tournament)[:2]) == (None, "BA")


def test_a_small_field_plays_the_smallest_bracket_that_holds_it():
    round_ = paired(cut(16, players=6))
    assert (round_.stage, letters(round_.byes), pods_of(round_)) == (8, "AB", {"DE", "CF"})
    assert games(to_the_end(cut(8, players=2))) == ["AB"]


def test_a_file_may_order_its_tables_as_it_likes_and_name_no_seeds():
    assert pods_of(paired(elsewhere(8, "FC 03, ED 30, AH 03, BG 30"))) == {"EH", "BC", "AD", "FG"}
    assert pods_of(paired(elsewhere(3, "BC 03"))) == {"AC"}


def test_a_cut_that_replayed_its_first_round_ranks_as_it_was_played():
    tournament = elsewhere(4, "AD 30, BC 30", "AD 03, BC 30", "AB 30")
    assert pods_of(paired(tournament)) == {"AD"}
    assert ranking(play(tournament, "DA 30", stage=2)) == "DABCEF"


def test_later_rounds_tell_who_won_a_game_that_was_never_reported():
    assert pods_of(paired(elsewhere(4, "AD, BC 30", "DB 30, AC 30"))) == {"AB"}


@pytest.mark.parametrize("kind", ["double", "single"])
@pytest.mark.parametrize("players", range(3, 18))
def test_everyone_but_the_winner_goes_out_on_their_last_life(players, kind):
    config = replace(PRESETS["netrunner"].config, n_rounds=1, top_cut=16, game_params={"cut_format": kind})
    tournament = simulate_event(config, players, players)
    outcomes = (entry for round_ in tournament.playoff_rounds for entry in round_.outcomes.items())
    losses = Counter(player for player, outcome in outcomes if outcome is Outcome.LOSS)
    winner, *beaten = (row.uid for row in compute_standings(tournament).rows[:16])
    lives = 2 if kind == "double" else 1
    assert losses[winner] < lives
    assert {losses[player] for player in beaten} == {lives}
    (last,) = (stage for stage in bracket(tournament) if stage.is_decisive)
    assert [entry.uid for entry in last.slots[0].entries if entry.advanced] == [winner]


@pytest.mark.parametrize("seed", range(10))
def test_a_cut_ends_whoever_leaves_or_changes_places(seed):
    random = Random(seed)
    tournament = cut(random.choice([4, 8, 16]))
    while upcoming_stage(tournament):
        assert len(tournament.playoff_rounds) < 9
        tournament = add_round(tournament, seed)
        *earlier, last = tournament.rounds
        seated = [player for pod in last.pods for player in pod.players]
        if random.random() < 0.3:
            random.shuffle(seated)
        pods = tuple(replace(pod, players=(seated.pop(), seated.pop())) for pod in last.pods)
        tournament = play_round(replace(tournament, rounds=(*earlier, replace(last, pods=pods))), random)
        tournament = with_players(tournament, random.choice(ALPHABET), status=Status.DROPPED)
        assert bracket(tournament)
    assert sorted(ranking(tournament)[: len(tournament.seeds)]) == sorted(letters(tournament.seeds))


def test_the_picture_has_both_sides_and_says_where_players_will_come_from():
    stages = bracket(won_by(cut(4), "D"))
    assert [(stage.part, [slot.game for slot in stage.slots]) for stage in stages] == [
        ("Winners' bracket", [1, 2]),
        ("Winners' bracket", [3]),
        ("Losers' bracket", [4]),
        ("Losers' bracket", [5]),
        ("Finals", [6]),
        ("Finals", [7]),
    ]
    assert [entry.seed for entry in stages[0].slots[0].entries] == [1, 4]
    assert [str(entry.origin) for entry in stages[3].slots[0].entries] == [
        "Loser of game 3",
        "Winner of game 4",
    ]
    assert stages[-1].slots[0].if_needed


@needs_cases
@pytest.mark.parametrize(
    "name", ["aesops-072p-single-sided", "cobra-015p-top4", "cobra-024p-top3", "cobra-090p-top16"]
)
def test_a_real_cut_ranks_as_published_and_goes_on_from_any_round_as_it_did(name):
    data = (CASES / "netrunner" / f"{name}.json").read_bytes()
    whole = interchange.read_event(data).tournament
    published = sorted(json.loads(data)["eliminationPlayers"], key=itemgetter("rank"))
    rows = compute_standings(whole).rows[: len(published)]
    assert [whole.seeds.index(row.uid) + 1 for row in rows] == [player["seed"] for player in published]
    assert upcoming_stage(whole) is None
    players = tuple(replace(p, status=Status.ACTIVE) if p.uid in whole.seeds else p for p in whole.players)
    for round_ in whole.playoff_rounds[1:]:
        begun = replace(whole, players=players, rounds=whole.rounds[: round_.number - 1], finished=False)
        assert {frozenset(pod.players) for pod in paired(begun).pods} == {
            frozenset(pod.players) for pod in round_.pods
        }
