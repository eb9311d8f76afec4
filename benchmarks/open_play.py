"""An evening of open play, beside first come first served and beside fixed rounds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, takewhile
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.harness import Result
from pairing import add_round
from pairing.open_play import Floor, Seeker, queue_of
from pairing.open_play.evening import GAME_MINUTES, MINUTE, sittings
from pairing.simulation import play_round
from rulebook.config import PhaseSettings
from rulebook.limits import MAX_ROUNDS
from rulebook.phases import phase_at, with_phases
from rulebook.presets import PRESETS
from rulebook.snapshot import Player, Tournament

PLAYERS = 22
LAST_CALL = 240  # Minutes. No game starts from then on.
SEEDS = 200

UIDS = [f"{number:08x}-0000-4000-8000-000000000000" for number in range(PLAYERS)]
Lengths = Callable[[], int]


class Game(NamedTuple):
    players: tuple[str, ...]
    start: float
    end: float


class Figures(NamedTuple):
    wait: float  # Minutes away from a table before the last call, for each game played.
    longest_wait: float
    repeats: float  # Meetings with an opponent met before, for each player.
    games: float
    short_games: float  # The share of games that were in a pod of three.


Way = Callable[[Lengths, int], Iterable[Game]]


def _event(preset: str) -> Tournament:
    return Tournament(UIDS[0], PRESETS[preset].config, tuple(Player(uid, uid) for uid in UIDS))


def open_play(lengths: Lengths, seed: int, hold: int = 10) -> Iterator[Game]:
    event = _event("commander-open")
    settings = PhaseSettings("open-play", MAX_ROUNDS, {"hold_minutes": hold})
    event = replace(event, config=with_phases(event.config, [settings]))
    phase = phase_at(event.config, 1)
    floor = Floor(event, phase)
    seekers = (Seeker(uid, 0) for uid in UIDS)
    for sitting in sittings(queue_of(event, phase, seekers, floor.free_tables), floor, lengths, seed):
        yield Game(sitting.players, sitting.start / MINUTE, sitting.end / MINUTE)


def first_come_first_served(lengths: Lengths, seed: int) -> Iterator[Game]:
    """The first four in line start at once. Those who finish in the same minute line up at random."""
    random, now, running = Random(seed), 0.0, list[Game]()
    line = random.sample(UIDS, PLAYERS)
    while True:
        while len(line) >= 4:
            running.append(Game(tuple(line[:4]), now, now + lengths()))
            del line[:4]
            yield running[-1]
        now = min(game.end for game in running)
        freed = [uid for game in running if game.end == now for uid in game.players]
        running = [game for game in running if game.end > now]
        line += random.sample(freed, len(freed))


def fixed_rounds(lengths: Lengths, seed: int) -> Iterator[Game]:
    """Podium's Swiss, set to meet new people. A round starts the moment that the slowest table ends."""
    event, now, random = _event("commander"), 0.0, Random(seed)
    options = {**event.config.options, "meet_new_people": True}
    event = replace(event, config=replace(event.config, n_rounds=6, top_cut=0, options=options))
    while now < LAST_CALL:
        event = play_round(add_round(event, seed), random)
        games = [Game(pod.players, now, now + lengths()) for pod in event.rounds[-1].pods]
        yield from games
        now = max(game.end for game in games)


def _evening(way: Way, seed: int) -> Figures:
    """Whatever the way, the nth game to start has the same length."""
    lengths = partial(Random(f"lengths/{seed}").randint, *GAME_MINUTES)
    games = list(takewhile(lambda game: game.start < LAST_CALL, way(lengths, seed)))
    free_at, waits = dict.fromkeys(UIDS, 0.0), []
    for game in games:
        waits += [game.start - free_at[uid] for uid in game.players]
        free_at |= dict.fromkeys(game.players, game.end)
    seats = len(waits)
    waits += [LAST_CALL - since for since in free_at.values() if since < LAST_CALL]
    meetings = Counter(pair for game in games for pair in combinations(sorted(game.players), 2))
    repeats = 2 * (meetings.total() - len(meetings))
    short = sum(len(game.players) for game in games if len(game.players) < 4)
    return Figures(sum(waits) / seats, max(waits), repeats / PLAYERS, seats / PLAYERS, short / seats)


def measure(way: Way, seeds: int = SEEDS) -> Figures:
    return Figures(*map(fmean, zip(*(_evening(way, seed) for seed in range(seeds)), strict=True)))


def _in_words(figures: Figures) -> str:
    return (
        f"wait {figures.wait:.1f} min, longest {figures.longest_wait:.0f} min, "
        f"{figures.repeats:.2f} repeats, {figures.games:.2f} games, {figures.short_games:.0%} in short pods"
    )


def run() -> Iterator[Result]:
    first_come, rounds = measure(first_come_first_served), measure(fixed_rounds)
    yield Result("First come, first served", _in_words(first_come), True)
    yield Result("Fixed rounds", _in_words(rounds), True)
    ways: dict[str, Way] = {
        "Open play": open_play,
        "Open play with no hold": partial(open_play, hold=0),
        "Open play with a hold of 20 minutes": partial(open_play, hold=20),
    }
    for name, way in ways.items():
        figures = measure(way)
        yield Result(
            f"{name} has fewer repeats than the first, and less waiting than the second",
            _in_words(figures),
            figures.repeats < first_come.repeats and figures.wait < rounds.wait,
        )
