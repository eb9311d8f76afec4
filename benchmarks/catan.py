"""Catan's three scheduled games, against what counting shows that no schedule can avoid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random
from typing import NamedTuple

from benchmarks.harness import Result, cpu_seconds
from pairing import add_round, fairness, gather_inputs, pair, simulate_event
from pairing.simulation import play_round
from rulebook.limits import MAX_PLAYERS
from rulebook.presets import PRESETS
from rulebook.snapshot import Player, Status, Tournament

CONFIG = replace(PRESETS["catan"].config, top_cut=0)
GAMES = CONFIG.n_rounds
EVENTS = 20  # Of each size.
FIELDS = (range(12, 13), range(13, 14), range(14, 15), range(15, 21), range(21, 29), range(29, 101))
CHANGING = range(20, 41)


class Flaws(NamedTuple):
    repeats: int  # Two who meet three times count as 3.
    short_tables: int  # Each after a player's first.
    seats: int  # Each that a player has had before.


def run() -> Iterator[Result]:
    for sizes in FIELDS:
        found = [(n, _flaws(simulate_event(CONFIG, n, seed))) for n in sizes for seed in range(EVENTS)]
        at_bound = sum(flaws == _lower_bound(players) for players, flaws in found)
        most = Flaws(*map(max, zip(*(flaws for _, flaws in found), strict=True)))
        yield Result(
            f"Catan, {sizes[0]} to {sizes[-1]} players: all {len(found)} events at the lower bound",
            f"{at_bound} events, with at most {most.repeats} repeats, {most.short_tables} further short "
            f"tables and {most.seats} repeated seats",
            at_bound == len(found),
        )
    changed = [_flaws(_with_changes(players, seed)) for players in CHANGING for seed in range(EVENTS)]
    yield Result(
        f"Catan, {CHANGING[0]} to {CHANGING[-1]} players, two out and one in after each game: no repeat",
        f"{sum(f.repeats for f in changed)} repeats and {sum(f.seats for f in changed)} repeated seats "
        f"in {len(changed)} events",
        not any(flaws.repeats for flaws in changed),
    )
    for players in (13, 100, MAX_PLAYERS):
        slowest = max(_seconds_to_pair(players, played) for played in range(GAMES))
        yield Result(
            f"Catan, {players} players: each game in under 1 s", f"{slowest * 1e3:.0f} ms", slowest < 1
        )


def _seconds_to_pair(players: int, played: int) -> float:
    inputs = gather_inputs(simulate_event(CONFIG, players, 1, played))
    return cpu_seconds(lambda: pair(inputs, 1))


def _lower_bound(players: int) -> Flaws:
    tables, short = -(-players // 4), -players % 4
    # With three tables, each table of four holds two who shared one in any other game.
    repeats = comb(GAMES, 2) * (tables - short) * max(0, 4 - tables)
    return Flaws(repeats, max(0, GAMES * 3 * short - players), 0)


def _flaws(event: Tournament) -> Flaws:
    histories = fairness(event).values()
    return Flaws(
        sum(comb(times, 2) for history in histories for times in Counter(history.opponents).values()) // 2,
        sum(max(0, history.short_pods - 1) for history in histories),
        sum(history.repeated_seats for history in histories),
    )


def _with_changes(players: int, seed: int) -> Tournament:
    event, random = simulate_event(CONFIG, players, seed, 0), Random(seed)
    for game in range(GAMES):
        event = play_round(add_round(event, seed), random)
        leaving = random.sample(event.active_players, 2)
        staying = (
            replace(each, status=Status.DROPPED) if each in leaving else each for each in event.players
        )
        event = replace(event, players=(*staying, Player(f"late-{game}", "Late")))
    return event
