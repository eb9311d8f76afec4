"""Swiss rounds in which the seats are the sides."""

from dataclasses import replace
from itertools import combinations
from random import Random

import networkx
import pytest

from pairing import Inputs, add_round, config_warnings, fairness, gather_inputs, pair, repair, review
from pairing.duels.ladder import BYE
from pairing.duels.sided import SidedRound
from pairing.field import field_of
from rulebook.snapshot import Player, Status
from tests.events import event, letters, play, uid, with_players
from tests.pairing.support import compromises, eventful, made_up, paired, pods_of, reseated, seats_of

SINGLE = "netrunner-single"


def single(names, *rounds, **config):
    tournament = event(SINGLE, names, **{"n_rounds": 9, **config})
    for tables in rounds:
        seated = "".join(table[:2] for table in tables)
        tournament = play(tournament, *tables, byes="".join(name for name in names if name not in seated))
    return tournament


def test_whoever_has_played_less_corp_is_the_corp():
    tournament = single("ABCD", ["AB 30", "CD 03"])
    assert sorted(seats_of(paired(tournament))) == ["BC", "DA"]


def test_sides_outweigh_a_gap_of_one_win():
    tournament = single("ABCD", ["AB 30", "CD 30"])
    assert sorted(seats_of(paired(tournament))) == ["BC", "DA"]


def test_equal_biases_draw_lots_for_the_sides():
    tournament = single("ABCD", ["AB 30", "CD 03"], ["DA 03", "BC 30"])
    corps = {table[0] for seed in range(12) for table in seats_of(paired(tournament, seed))}
    assert corps == set("ABCD")


def test_a_bye_leaves_the_bias_as_it_is():
    histories = fairness(single("ABC", ["AB 30"], ["CA 30"]))
    assert [histories[uid(name)].bias for name in "ABC"] == [0, -1, 1]


def test_a_rematch_swaps_the_sides():
    assert seats_of(paired(single("AB", ["AB 30"]))) == ["BA"]


def test_a_report_that_names_the_other_corp_counts_as_played():
    assert seats_of(paired(single("AB", ["AB 30r"]))) == ["AB"]


@pytest.mark.parametrize("seed", range(5))
def test_the_only_two_uneven_players_are_not_given_the_same_game_again(seed):
    """A is owed a game as Corp and B one as Runner, which is how they have already met."""
    tournament = event(SINGLE, "ABCDEF", n_rounds=9)
    tournament = play(tournament, "AB 11", "CD 11", byes="EF")
    tournament = play(tournament, "CA 11", "BE 11", byes="DF")
    tournament = play(tournament, "EA 11", "BC 11", "DF 11")
    tournament = play(tournament, "FC 11", byes="ABDE")
    tournament = play(tournament, "CD 11", byes="ABEF")
    tournament = play(tournament, "DC 11", byes="ABEF")
    assert {letters([u]): h.bias for u, h in fairness(tournament).items() if h.bias} == {"A": -1, "B": 1}
    assert "AB" not in pods_of(paired(tournament, seed))


def test_a_superbye_is_kept_out_of_the_first_round():
    for preset in ("netrunner", SINGLE):
        round_ = paired(with_players(event(preset, "ABCDE"), "AC", awarded_byes=1))
        assert letters(round_.byes[:2]) == "AC"
        assert (len(round_.byes), len(round_.pods)) == (3, 1)


def test_double_sided_rounds_have_no_sides_and_no_rematches():
    tournament = made_up("netrunner", 17, 4)
    assert not any(history.repeats or history.byes > 1 for history in fairness(tournament).values())
    assert gather_inputs(made_up("netrunner", 17, 2)).sides == ()


@pytest.mark.parametrize("players", [9, 20, 61])
def test_a_whole_event_keeps_sides_level_and_repeats_no_game(players):
    tournament = made_up(SINGLE, players, 8, n_rounds=8)
    games = [pod.players for round_ in tournament.rounds for pod in round_.pods]
    assert len(set(games)) == len(games)
    assert all(abs(history.bias) <= 2 and history.byes <= 1 for history in fairness(tournament).values())


def test_the_bye_goes_to_the_lowest_score_that_has_had_none():
    for tournament in list(eventful(SINGLE, 17, 5, 3))[1:]:
        inputs = gather_inputs(tournament)
        for holder in pair(inputs, 1).byes:
            lowest = min(entrant.points for entrant in inputs.entrants if not entrant.byes)
            assert inputs.entrants[inputs.index_of[holder]].points == lowest


@pytest.mark.parametrize(("players", "seed"), [(16, 1), (19, 2), (27, 3), (34, 4), (45, 5)])
def test_the_round_costs_as_little_as_a_matching_of_the_full_graph(players, seed):
    random = Random(seed)
    for tournament in eventful(SINGLE, players, 7, seed, options={"keep_apart": "swiss"}):
        tagged = (
            replace(p, tags=tuple(t for t in "xy" if random.random() < 0.2)) for p in tournament.players
        )
        inputs = gather_inputs(replace(tournament, players=tuple(tagged)))
        sided = SidedRound(field_of(inputs, random))
        graph = networkx.Graph()
        nodes = sided.players + [BYE] * (len(sided.players) % 2)
        graph.add_weighted_edges_from((a, b, -sided.cost(a, b)) for a, b in combinations(nodes, 2))
        best = networkx.max_weight_matching(graph, maxcardinality=True)
        found = sided.optimal_pairs(random)
        assert sorted(node for pair_ in found for node in pair_) == sorted(nodes)
        assert sum(sided.cost(*pair_) for pair_ in found) == sum(sided.cost(*pair_) for pair_ in best)


def test_stored_inputs_give_the_same_sides():
    inputs = gather_inputs(made_up(SINGLE, 31, 3))
    assert pair(Inputs.from_json(inputs.to_json()), 5) == pair(inputs, 5)


def test_the_review_names_whose_sides_grow_uneven():
    tournament = with_players(single("ABCD", ["AB 30", "CD 30"]), "BD", status=Status.DROPPED)
    round_ = paired(tournament)
    (found,) = compromises(tournament, round_, "sides")
    assert str(found.message) == "Will have 2 more games as Corp than as Runner"
    assert (found.players, found.forced) == (round_.pods[0].players[:1], True)


def test_the_review_flags_sides_that_staff_turned_round():
    tournament = single("ABCD", ["AB 30", "CD 03"])
    round_ = paired(tournament)
    assert not compromises(tournament, round_, "sides")
    found = review(gather_inputs(tournament), reseated(round_, "AB", "CD"), round_).compromises
    sides = [(str(c.message)[:17], c.forced) for c in found if c.kind == "sides"]
    assert sides == [("On the same sides", False)] * 2


@pytest.mark.parametrize(("leaver", "expected"), [("D", "ZA"), ("A", "DZ")])
def test_a_repair_gives_the_new_table_fair_sides(leaver, expected):
    tournament = add_round(single("ABCD", ["AB 30", "CD 03"]), 1)
    situation = repair.situation_of(tournament)
    alone = repair.seat_the_rest(situation, [uid(leaver)])[-1].round
    late = replace(
        with_players(tournament, leaver, status=Status.DROPPED), rounds=(tournament.rounds[0], alone)
    )
    late = replace(late, players=(*late.players, Player(uid("Z"), "Z")))
    best = repair.seat_arrivals(repair.situation_of(late), [uid("Z")])[0]
    assert expected in seats_of(best.round)


def test_a_bye_of_two_games_is_warned_of_only_where_a_round_is_one():
    config = event("netrunner", "").config
    assert not config_warnings(config)
    (warning,) = config_warnings(replace(config, game_params={"single_sided": True}))
    assert "A bye scores more than a win" in str(warning)
