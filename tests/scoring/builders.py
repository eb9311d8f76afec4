"""Events for scoring tests: with chosen parameters, or random and untidy."""

from dataclasses import replace
from random import Random

from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, letters, play, uid, with_players

PRESETS = ("commander", "cedh", "hareruya", "modified-hareruya", "mtg")
NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

DISCARD = {"draw_redistribution_fraction": 0}
RECLAIM = {**DISCARD, "redistribute_discarded_draw_points": True}
DIVIDEND = {**RECLAIM, "draw_discard_pod_fraction": 0}
NON_LINEAR = {
    **RECLAIM,
    "draw_distribution_shape": 0.4,
    "draw_discard_pod_fraction": 0.5,
    "wager_percent": 0.07,
}


def with_params(tournament, **params):
    config = tournament.config
    return replace(tournament, config=replace(config, scoring_params={**config.scoring_params, **params}))


def order(tournament, as_of=None):
    return letters(row.uid for row in compute_standings(tournament, as_of).rows)


def row(tournament, name, as_of=None):
    return compute_standings(tournament, as_of).row_of[uid(name)]


def points(tournament):
    """In the order of the alphabet."""
    return [row.points for row in sorted(compute_standings(tournament).rows, key=lambda row: row.uid)]


def random_params(random, preset):
    if "hareruya" not in preset:
        return {
            name: random.choice([0, 1, 3, 5])
            for name in ("win_points", "draw_points", "loss_points")
            if random.random() < 0.3
        }
    shares = ("draw_redistribution_fraction", "draw_distribution_shape", "draw_discard_pod_fraction")
    return {
        "wager_percent": random.choice([0.07, 0.07, 0.3, 1]),
        "redistribute_discarded_draw_points": random.random() < 0.5,
        **{name: random.choice([0, 0.4, 1]) for name in shares},
    }


def _result(random, seats):
    if len(seats) == 2:
        return random.choice(["2-0", "2-1", "0-2", "1-2", "1-0", "1-1", "0-0-3", "2-0-1"])
    named = random.sample(range(1, len(seats) + 1), random.choice([1, 1, 1, 2, len(seats)]))
    return "".join(map(str, named))


def random_round(random, tournament, pending=0.0, mishaps=0.1):
    """Mishaps are missed rounds, game losses and byes given to seated players."""
    everyone = letters(player.uid for player in tournament.players)
    names = [name for name in random.sample(everyone, len(everyone)) if random.random() >= mishaps]
    tables = []
    while len(names) >= (size := random.choice(tournament.config.pod_sizes)):
        seats, names = "".join(names[:size]), names[size:]
        tables.append(seats if random.random() < pending else f"{seats} {_result(random, seats)}")
    byes = {*names, *(name for name in everyone if random.random() < mishaps / 2)}
    losses = [name for name in everyone if random.random() < mishaps]
    return play(tournament, *tables, byes=sorted(byes), losses=losses)


def random_event(seed, preset, rounds=4, players=10, pending=0.1, mishaps=0.1):
    random = Random(seed)
    tournament = event(preset, NAMES[:players], n_rounds=rounds, top_cut=4)
    for _ in range(rounds):
        tournament = random_round(random, tournament, pending, mishaps)
    if mishaps:
        tournament = with_players(tournament, random.choice(NAMES[:players]), status=Status.DROPPED)
    return with_params(tournament, **random_params(random, preset))
