"""A cut comes back from an NRTM file as it stood, whoever has left it."""

import json
from dataclasses import replace
from random import Random

import pytest

from interchange import FORMATS
from pairing import add_round, simulate_event, upcoming_stage
from pairing.simulation import play_round
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, play, uids, with_players
from tests.interchange.netrunner_files import by_name, names, read


def exported(tournament):
    return json.loads(FORMATS["nrtm"].export(tournament))


def next_tables(tournament):
    if upcoming_stage(tournament) is None or tournament.rounds[-1].pending_pods:
        return None
    pods = add_round(tournament, 1).rounds[-1].pods
    return sorted(sorted(names(tournament, [uid]) for uid in pod.players) for pod in pods)


@pytest.mark.parametrize("own_key", [True, False])
@pytest.mark.parametrize(("left", "byes", "then"), [("D", "C", [["B", "C"]]), ("CD", "", [])])
def test_a_double_elimination_goes_on_after_first_round_losers_drop(own_key, left, byes, then):
    played = play(event("netrunner", "ABCD", n_rounds=1, top_cut=4), "AC 6-0", "BD 6-0")
    played = play(replace(played, seeds=uids("ABCD")), "AD 3-0c", "BC 3-0c", stage=4)
    played = play(with_players(played, left, status=Status.DROPPED), "AB 3-0c", byes=byes, stage=4)
    document = exported(played)
    if not own_key:
        del document["podium"]
    found = read(document).tournament
    assert (found.config.game_params["cut_format"], found.finished) == ("double", False)
    assert next_tables(found) == then


def stages_of_a_cut(seed):
    """After each pairing, each round of results and each player who leaves."""
    random, config = Random(seed), PRESETS["netrunner"].config
    game_params = {**config.game_params, "cut_format": random.choice(["single", "double"])}
    config = replace(config, n_rounds=2, top_cut=random.choice([3, 4, 8]), game_params=game_params)
    played = simulate_event(config, 9, seed, rounds=2)
    while upcoming_stage(played) is not None:
        yield (played := add_round(played, seed))
        yield (played := play_round(played, random))
        if random.random() < 0.4:
            uid, status = random.choice(played.seeds), random.choice([Status.DROPPED, Status.DISQUALIFIED])
            players = tuple(replace(p, status=status) if p.uid == uid else p for p in played.players)
            yield (played := replace(played, players=players))


def test_any_cut_keeps_its_order_and_its_next_games():
    for seed in range(12):
        for played in stages_of_a_cut(seed):
            imported = read(exported(played))
            found = imported.tournament
            assert (by_name(found, "rank"), imported.warnings) == (by_name(played, "rank"), ()), seed
            assert next_tables(found) == next_tables(played), seed
            assert not (found.finished and next_tables(played)), seed


@pytest.mark.parametrize(("named", "places"), [("", [None, None, "D", "C"]), ("B", ["B", "A", "D", "C"])])
def test_no_shows_are_crowned_only_by_staff_and_rank_below_those_who_played(named, places):
    played = play(event("netrunner", "ABCD", n_rounds=1, top_cut=4), "AC 6-0", "BD 6-0")
    config = replace(played.config, game_params={**played.config.game_params, "cut_format": "single"})
    played = replace(played, config=config, seeds=uids("ABCD"), named_winner="".join(uids(named)))
    played = play(play(played, "AD 3-0c", "BC 3-0c", losses="C", stage=4), "AB", losses="AB", stage=2)
    document = exported(replace(played, finished=True))
    assert [place["name"] for place in document["eliminationPlayers"]] == places
    imported = read(document)
    assert (by_name(imported.tournament, "rank"), imported.warnings) == (by_name(played, "rank"), ())
    assert compute_standings(imported.tournament).has_winner == bool(named)
