"""Whether the higher rating wins later matches as often as the higher Elo does, and what seasons cost."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.harness import Result, cpu_seconds
from benchmarks.leagues import League, play
from interchange import read_event
from rulebook.snapshot import Round
from scoring.seasons import SEASON_PRESETS, STARTING_RATING, EventResults, Match, rate, season_table
from scoring.seasons.reading import matches_of

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"
SEEDS = range(100)  # The settings were chosen on seeds from 1,000.

_STORE = League("store, 1v1", seats=2, people=60, events=21, rounds=4, turnout=-1, spread=0.5, draws=0.05)
_CIRCUIT = replace(_STORE, name="circuit, 1v1", people=500, events=9, rounds=6, turnout=-2.2)
_POD_STORE = replace(_STORE, name="store, pods", seats=4, people=70, rounds=3, turnout=-0.8, draws=0.08)
_POD_CIRCUIT = replace(_CIRCUIT, name="circuit, pods", seats=4, people=600, rounds=5, draws=0.18)
LEAGUES = (
    _STORE,
    _CIRCUIT,
    _POD_STORE,
    _POD_CIRCUIT,
    replace(_CIRCUIT, name="circuit, 1v1, attendance unrelated to strength", keenness=0),
    replace(_POD_CIRCUIT, name="circuit, pods, attendance unrelated to strength", keenness=0),
)

Rater = Callable[[Sequence[EventResults]], Mapping[str, float]]
Trial = tuple[Sequence[EventResults], Sequence[Match]]  # What is known, and what is then to be picked.


def podium(events: Sequence[EventResults]) -> dict[str, float]:
    return {person: rating.value for game in rate(events).values() for person, rating in game.items()}


def elo(events: Sequence[EventResults], k: float, doubling: float) -> dict[str, float]:
    """Each player expects their share of the table's strength, which doubles every `doubling` points."""
    ratings: dict[str, float] = defaultdict(lambda: STARTING_RATING)
    for match in (match for event in events for match in event.matches):
        strengths = {person: 2 ** (ratings[person] / doubling) for person in match.players}
        total = sum(strengths.values())
        for person, strength in strengths.items():
            ratings[person] += k * ((person in match.winners) / len(match.winners) - strength / total)
    return ratings


def rivals(seats: int) -> dict[str, Rater]:
    if seats == 2:
        return {f"Elo at K {k}": partial(elo, k=k, doubling=400 * math.log10(2)) for k in (32, 16)}
    return {f"TopDeck's Elo at K {k}": partial(elo, k=k, doubling=200) for k in (48, 24)}


def picks(rater: Rater, trial: Trial) -> list[float]:
    """For each later table that was won, 1 if by its highest rating. Level favourites share the 1."""
    known, later = trial
    ratings, hits = rater(known), []
    for match in later:
        if len(match.winners) == 1:
            values = {person: ratings.get(person, STARTING_RATING) for person in match.players}
            favourites = [person for person, value in values.items() if value == max(values.values())]
            hits.append((match.winners[0] in favourites) / len(favourites))
    return hits


def _simulated(league: League) -> list[Trial]:
    """The first two thirds of each league's events predict the rest."""
    known = league.events * 2 // 3
    leagues = (play(league, seed) for seed in SEEDS)
    return [(events[:known], [m for event in events[known:] for m in event.matches]) for events in leagues]


def _real(seats: int) -> Iterator[Result]:
    """The files share no people, so an event's earlier rounds predict its later ones."""
    paths = sorted([*CASES.glob("real/*.json"), *CASES.glob("netrunner/*.json")])
    events = (read_event(path.read_bytes()).tournament for path in paths)
    next_round: list[Trial] = []
    second_half: list[Trial] = []
    for event in (event for event in events if seats in event.config.pod_sizes):
        rounds = [_as_event(round_) for round_ in event.rounds]
        next_round += [(rounds[:known], rounds[known].matches) for known in range(1, len(rounds))]
        half = len(rounds) // 2
        second_half.append((rounds[:half], [match for round_ in rounds[half:] for match in round_.matches]))
    name = "real events, 1v1" if seats == 2 else "real events, pods"
    yield from _compared(f"{name}, the next round", seats, next_round)
    yield from _compared(f"{name}, the second half", seats, second_half)


def _as_event(round_: Round) -> EventResults:
    return EventResults(round_.uid, "", "", (), tuple(matches_of(round_)))


def _compared(name: str, seats: int, trials: Sequence[Trial]) -> Iterator[Result]:
    ours = [picks(podium, trial) for trial in trials]
    tables = sum(map(len, ours))
    for rival, rater in rivals(seats).items():
        theirs = [picks(rater, trial) for trial in trials]
        our_rate, their_rate = (sum(map(sum, hits)) / tables for hits in (ours, theirs))
        lead = our_rate - their_rate
        # Tables of one trial share their ratings, so the error is taken over trials.
        residuals = [sum(a) - sum(b) - lead * len(a) for a, b in zip(ours, theirs, strict=True)]
        error = statistics.stdev(residuals) * math.sqrt(len(trials)) / tables
        margin = f" ± {error:.2%}" if len(trials) >= 10 else ""  # Fewer cannot estimate it.
        yield Result(
            f"{name}: picks winners at least as often as {rival}",
            f"{our_rate:.2%} against {their_rate:.2%} of {tables:,} tables ({lead:+.2%}{margin})",
            lead >= 0,
        )


def _growth() -> Iterator[Result]:
    many = play(replace(_STORE, events=2000), seed=0)
    rules = SEASON_PRESETS["participation"].rules
    works: dict[str, Callable[[Sequence[EventResults]], object]] = {
        "ratings": rate,
        "a season's table": partial(season_table, rules),
    }
    for name, work in works.items():
        small, large = (cpu_seconds(partial(work, events)) for events in (many[:200], many))
        yield Result(
            f"{name}, 200 to 2,000 events: at most 12 times the time",
            f"{large / small:.1f} times: {small:.2f} to {large:.2f} s",
            large <= 12 * small,
        )


def run() -> Iterator[Result]:
    for league in LEAGUES:
        yield from _compared(league.name, league.seats, _simulated(league))
    if CASES.is_dir():
        yield from _real(seats=2)
        yield from _real(seats=4)
    yield from _growth()
