"""Shorthand for pairing tests, and a brute force to compare with."""

from dataclasses import replace
from itertools import combinations
from random import Random

from pairing import Arrangement, add_round, gather_inputs, pair, review, simulate_event
from pairing.simulation import play_round
from rulebook.config import RoundSettings
from rulebook.presets import PRESETS
from rulebook.snapshot import Player, Status
from tests.events import letters, uids

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def by_hand(*groups, byes="", losses="", out=""):
    return Arrangement(uids(byes), uids(losses), uids(out), tuple(map(uids, groups)))


def paired(tournament, seed=1, arrangement=None):
    return pair(gather_inputs(tournament, arrangement or by_hand()), seed)


def pods_of(round_):
    """Who meets whom, whatever the seats and tables: {"ABCD", "EFG"}."""
    return {"".join(sorted(letters(pod.players))) for pod in round_.pods}


def seats_of(round_):
    return [letters(pod.players) for pod in round_.pods]


def everyone_in(round_):
    seated = [uid for pod in round_.pods for uid in pod.players]
    return sorted([*seated, *round_.byes, *round_.game_losses, *round_.sitting_out])


def compromises(tournament, round_, kind, arrangement=None, baseline=None):
    found = review(gather_inputs(tournament, arrangement or by_hand()), round_, baseline).compromises
    return [compromise for compromise in found if compromise.kind == kind]


def reseated(round_, *tables):
    pods = (replace(pod, players=uids(names)) for pod, names in zip(round_.pods, tables, strict=True))
    return replace(round_, pods=tuple(pods))


def always(logic, rounds=9):
    return (RoundSettings(logic),) * rounds


def made_up(preset, players, played, seed=1, **config):
    return simulate_event(replace(PRESETS[preset].config, **config), players, seed, rounds=played)


def eventful(preset, players, rounds, seed, **config):
    """The state before each round of an event with drops and late entries."""
    random = Random(seed)
    event = made_up(preset, players, 0, seed, n_rounds=rounds, top_cut=0, **config)
    for number in range(rounds):
        yield event
        event = play_round(add_round(event, seed), random)
        people = list(event.players)
        if random.random() < 0.3 and len(event.active_players) > 6:
            index = random.randrange(len(people))
            people[index] = replace(people[index], status=Status.DROPPED)
        if random.random() < 0.2 and len(event.active_players) < players:
            people.append(Player(f"late-{number}", "Late"))
        event = replace(event, players=tuple(people))


def partitions(players, sizes):
    """Every way to seat the players at tables of these sizes."""
    if not players:
        yield []
        return
    first, *others = players
    for size in set(sizes):
        later = list(sizes)
        later.remove(size)
        for mates in combinations(others, size - 1):
            for rest in partitions([player for player in others if player not in mates], later):
                yield [(first, *mates), *rest]
