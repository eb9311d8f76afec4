"""Cuts of any size and kind in each file format."""

import json
from dataclasses import replace
from random import Random

import pytest

from interchange import FORMATS, read_event, read_log, write_log
from pairing import add_round, simulate_event, upcoming_stage
from rulebook.presets import PRESETS
from rulebook.schedule import is_double_elimination, plays_for_third
from scoring import compute_standings
from tests.interchange.netrunner_files import by_name
from tests.interchange.test_nrtm_cuts import next_tables

DOUBLE, THIRD = {"cut_format": "double"}, {"cut_format": "single", "third_place": True}


def played(preset, size, game_params, rounds=None, seed=3):
    config = PRESETS[preset].config
    config = replace(config, n_rounds=2, top_cut=size, game_params={**config.game_params, **game_params})
    return simulate_event(config, size + 2, seed, rounds)


def losses(format_, tournament):
    return " ".join(map(str, FORMATS[format_].losses(tournament)))


@pytest.mark.parametrize("game_params", [{}, DOUBLE, THIRD], ids=["single", "double", "third"])
@pytest.mark.parametrize(("size", "standard"), [(2, 2), (3, 4), (6, 8), (8, 8), (13, 16), (33, 16)])
def test_the_log_has_only_values_that_other_programs_know_and_reads_back_whole(size, standard, game_params):
    tournament = played("mtg", size, game_params)
    document = json.loads(data := write_log(tournament))
    assert document["config"]["top_cut"] == standard
    assert {"cut_format", "third_place"}.isdisjoint(document["config"])
    assert {(r["stage"], r["logic"]) for r in document["rounds"][2:]} <= {
        (n, "PairingBracket") for n in (2, 4, 8, 16)
    }
    found = read_log(data)
    assert (found.warnings, found.tournament.rounds) == ((), tournament.rounds)
    assert found.tournament.players == tournament.players
    assert found.tournament.config.top_cut == size
    assert game_params.items() <= found.tournament.config.game_params.items()
    assert write_log(found.tournament) == data


def test_a_cut_that_another_program_changed_stands_over_our_own_key():
    document = json.loads(write_log(played("mtg", 6, {}, rounds=1)))
    document["config"]["top_cut"] = 4
    assert read_log(json.dumps(document).encode()).tournament.config.top_cut == 4


@pytest.mark.parametrize("is_forfeited", [False, True])
def test_other_programs_are_told_that_the_two_who_play_for_third_are_out(is_forfeited):
    tournament = played("mtg", 4, THIRD)
    final, third = tournament.rounds[-1].pods
    if is_forfeited:
        last = replace(
            tournament.rounds[-1], pods=(final,), byes=third.players[:1], game_losses=third.players[1:]
        )
        tournament = replace(tournament, rounds=(*tournament.rounds[:-1], last))
    disabled = set(json.loads(write_log(tournament))["rounds"][-1]["disabled"])
    assert disabled.issuperset(third.players)
    assert disabled.isdisjoint(final.players)


@pytest.mark.parametrize(
    ("format_", "preset", "game_params", "said"),
    [
        ("log", "mtg", {}, "has no top 6, so the log tells it of a top 8"),
        ("log", "mtg", DOUBLE, "has no double elimination"),
        ("log", "mtg", THIRD, "has no match for third place"),
        ("mtgr", "mtg", DOUBLE, "That the cut was double elimination"),
        ("nrtm", "netrunner", THIRD, "That a game was for third place"),
        ("cjson", "netrunner", THIRD, "The cut."),
    ],
)
def test_each_format_says_what_it_loses(format_, preset, game_params, said):
    assert said in losses(format_, played(preset, 6, game_params))


@pytest.mark.parametrize(
    ("size", "game_params"),
    [
        (2, {"cut_format": "always_double"}),
        (3, {"cut_format": "always_double"}),
        (6, DOUBLE),
        (6, THIRD),
        (20, DOUBLE),
    ],
)
def test_nrtm_holds_a_cut_after_any_of_its_rounds(size, game_params):
    whole = played("netrunner", size, game_params)
    for count in range(3, len(whole.rounds) + 1):
        tournament = replace(whole, rounds=whole.rounds[:count], finished=count == len(whole.rounds))
        imported = read_event(FORMATS["nrtm"].export(tournament))
        found = imported.tournament
        assert (by_name(found, "rank"), imported.warnings) == (by_name(tournament, "rank"), ())
        assert [r.stage for r in found.rounds] == [r.stage for r in tournament.rounds]
        assert (next_tables(found), found.finished) == (next_tables(tournament), tournament.finished)
        for has_it in (is_double_elimination, plays_for_third):
            assert has_it(found.config) == has_it(tournament.config)


def test_nrtm_leaves_third_place_open_until_it_is_played():
    document = json.loads(FORMATS["nrtm"].export(add_round(played("netrunner", 6, THIRD, rounds=4), 1)))
    assert [place["id"] is None for place in document["eliminationPlayers"]] == [True] * 4 + [False] * 2


def test_another_program_s_large_cut_on_its_own_tree_is_ranked_by_its_rounds_and_not_continued():
    tournament = played("netrunner", 32, DOUBLE, rounds=3)
    *swiss, first = tournament.rounds
    order = Random(1).sample(tournament.seeds, 32)
    pods = (
        replace(pod, players=(one, other), games=(), result=(one,))
        for pod, one, other in zip(first.pods, order[::2], order[1::2], strict=True)
    )
    foreign = replace(tournament, rounds=(*swiss, replace(first, pods=tuple(pods), seed=None)))
    assert upcoming_stage(foreign) is None
    assert {row.uid for row in compute_standings(foreign).rows[:16]} == set(order[::2])


@pytest.mark.parametrize(
    ("size", "game_params", "places"), [(6, {}, 2), (20, {}, 2), (4, THIRD, 4), (6, THIRD, 4)]
)
def test_game_records_keep_a_single_elimination_s_stages_and_first_places(size, game_params, places):
    for seed in range(4):
        tournament = played("mtg", size, game_params, seed=seed)
        found = read_event(FORMATS["mtgr"].export(tournament)).tournament
        assert [r.stage for r in found.rounds] == [r.stage for r in tournament.rounds]
        theirs, ours = (
            [each.display_names[row.uid] for row in compute_standings(each).rows[:places]]
            for each in (found, tournament)
        )
        assert theirs == ours
