"""Small 1v1 events, paired with and without looking ahead: their rematches, their gaps and the time taken."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from benchmarks.harness import Result
from pairing import fairness, gather_inputs, pair, simulate_event
from pairing.duels.future import FIRST_METHOD
from pairing.simulation import play_round
from rulebook.presets import PRESETS
from rulebook.snapshot import Status

EVENTS = 100
SMALL = ((5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (10, 9), (12, 11))  # Players and rounds.
LONG = ((20, 17), (32, 28), (51, 46), (80, 50))
DROP_CHANCE = 0.1  # After each round of a long event.


@dataclass(slots=True)
class Tally:
    spoilt: int = 0  # Events with a rematch or a repeat bye.
    gaps: float = 0.0
    tables: int = 0
    slowest: float = 0.0


def run() -> Iterator[Result]:
    for players, rounds in SMALL:
        ours, plain = (_play(players, rounds, method, EVENTS) for method in (FIRST_METHOD, FIRST_METHOD - 1))
        yield Result(
            f"1v1, {players} players over {rounds} rounds: no rematch or repeat bye in {EVENTS} events",
            f"{ours.spoilt} events, against {plain.spoilt} without looking ahead; "
            f"mean gap {ours.gaps / ours.tables:.2f} against {plain.gaps / plain.tables:.2f} points",
            not ours.spoilt,
        )
    for players, rounds in LONG:
        ours, plain = (
            _play(players, rounds, method, 80 // players, DROP_CHANCE)
            for method in (FIRST_METHOD, FIRST_METHOD - 1)
        )
        yield Result(
            f"1v1, {players} players over {rounds} rounds, with drops: every round in under 2 s",
            f"at most {ours.slowest * 1e3:.0f} ms, against {plain.slowest * 1e3:.0f} without looking ahead",
            ours.slowest < 2,
        )


def _play(players: int, rounds: int, method: int, events: int, drop_chance: float = 0.0) -> Tally:
    config, tally = replace(PRESETS["mtg"].config, n_rounds=rounds, top_cut=0), Tally()
    for seed in range(events):
        event, random = simulate_event(config, players, seed, rounds=0), Random(seed)
        for _ in range(rounds):
            inputs = replace(gather_inputs(event), method=method)
            start = time.process_time()
            round_ = pair(inputs, seed)
            tally.slowest = max(tally.slowest, time.process_time() - start)
            for pod in round_.pods:
                first, second = (inputs.entrants[inputs.index_of[uid]].points for uid in pod.players)
                tally.gaps += abs(first - second)
                tally.tables += 1
            event = play_round(replace(event, rounds=(*event.rounds, round_)), random)
            if random.random() < drop_chance:
                leaver = random.choice(event.active_players)
                people = (replace(p, status=Status.DROPPED) if p is leaver else p for p in event.players)
                event = replace(event, players=tuple(people))
        tally.spoilt += any(history.repeats or history.byes > 1 for history in fairness(event).values())
    return tally
