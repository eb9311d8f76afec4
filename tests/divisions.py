"""Events with age divisions, for tests."""

from dataclasses import replace
from random import Random

from interchange import read_log, write_log
from pairing import add_round, upcoming_stage
from pairing.simulation import play_round
from rulebook.config import Division
from rulebook.snapshot import Player
from tests.events import event, uid

NAMES = ("Junior", "Senior", "Masters")


def divided(juniors, seniors, masters, pairing="together", preset="pokemon", cuts=(), rounds=(), **config):
    """`divided("AB", "", "CDEF", cuts=(2, None, 4))`, or with numbers of players. Masters state none."""
    own = zip(NAMES, cuts or [None] * 3, rounds or [None] * 3, strict=True)
    empty = event(preset, "", divisions=tuple(Division(*e) for e in own), division_pairing=pairing, **config)
    players = []
    for division, names in zip(("Junior", "Senior", ""), (juniors, seniors, masters), strict=True):
        if isinstance(names, int):
            names = [chr(0x100 + len(players) + index) for index in range(names)]
        players += [Player(uid(name), name, division=division) for name in names]
    return replace(empty, players=tuple(players))


def played(tournament, rounds=None, seed=1):
    """The event after so many more rounds, or else all that it has."""
    random, last = Random(seed), len(tournament.rounds) + (50 if rounds is None else rounds)
    while len(tournament.rounds) < last and upcoming_stage(tournament) is not None:
        tournament = play_round(add_round(tournament, seed), random)
    return tournament


def divisions_at(tournament, uids):
    return {tournament.config.division_of(tournament.players_by_uid[each].division) for each in uids}


def through_a_log(tournament):
    """The event as its log reads back, without the parameters' defaults that a log spells out."""
    back, config = read_log(write_log(tournament)).tournament, tournament.config
    own = {"scoring_params": config.scoring_params, "game_params": config.game_params}
    return replace(back, config=replace(back.config, **own))
