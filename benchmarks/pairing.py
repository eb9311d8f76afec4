"""Speed of both kinds of pairing, and the quality of pods over whole events, each beside its peers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from statistics import fmean, pstdev

from benchmarks import pairing_lookahead
from benchmarks.harness import Result, cpu_seconds, peak_megabytes
from benchmarks.pairing_peers import duel_cost, greedy_round, networkx_matching, rustworkx_matching
from pairing import Inputs, fairness, gather_inputs, pair, review, simulate_event
from pairing.duels.ladder import Pair
from pairing.duels.matching import cheapest_of_shuffled
from pairing.duels.sided import SidedRound
from pairing.field import field_of
from pairing.simulation import play_round
from rulebook.presets import PRESETS
from rulebook.snapshot import Round

EVENTS = 20
SAMPLED_PLAYERS = 3200  # Spread varies widely between small events, so those are played more often.
POD_ROUNDS = 5
SPREAD_TARGETS = {32: 3.7, 64: 1.6, 128: 0.70, 512: 0.16}
REPEAT_FREE = (16, *range(28, 34), 64, 128, 512)
TAGGINGS: dict[str, Callable[[Random], tuple[str, ...]]] = {
    "one tag for all": lambda random: ("a",),
    "one tag for 90%": lambda random: ("a",) * (random.random() < 0.9),
    "one tag for 50%": lambda random: ("a",) * (random.random() < 0.5),
    "one of two tags each": lambda random: (random.choice("ab"),),
    "one of four tags each": lambda random: (random.choice("abcd"),),
    "three tags, each for 55%": lambda random: tuple(tag for tag in "abc" if random.random() < 0.55),
}


@dataclass(frozen=True, slots=True)
class Quality:
    """Means over the events."""

    repeats: float
    spread: float
    seat_deviation: float


def run() -> Iterator[Result]:
    yield from _against_full_graph()
    yield _sides_against_full_graph()
    yield _growth("mtg", 9)
    yield _growth("netrunner-single", 9)
    yield _growth("commander", 5)
    yield _growth("hareruya", 5)
    yield from _shared_tags()
    yield from _spread_and_seats()
    yield from _repeats()
    yield from pairing_lookahead.run()


@cache
def _before_round(preset: str, players: int, number: int, seed: int) -> Inputs:
    config = replace(PRESETS[preset].config, n_rounds=number)
    return gather_inputs(simulate_event(config, players, seed, rounds=number - 1))


def _against_full_graph() -> Iterator[Result]:
    """networkx takes half a minute at 512 players, so it is run on a smaller field."""
    for name, peer, players, states, factor in (
        ("rustworkx", rustworkx_matching, 512, 5, 200),
        ("networkx", networkx_matching, 128, 3, 1),
    ):
        ours = theirs = 0.0
        same = True
        for seed in range(states):
            inputs = _before_round("mtg", players, 9, seed)
            match, cost = peer(inputs), duel_cost(inputs)
            ours += cpu_seconds(partial(pair, inputs, seed))
            theirs += cpu_seconds(match, repeats=1)
            pairs = [[inputs.index_of[uid] for uid in pod.players] for pod in pair(inputs, seed).pods]
            same &= sum(cost(*found) for found in pairs) == sum(cost(*found) for found in match())
        speed = f"at least {factor} times" if factor > 1 else "faster than"
        yield Result(
            f"1v1, {players} players, round 9: {speed} {name}, at the same cost",
            f"{theirs / ours:.0f} times ({ours / states * 1e3:.1f} against {theirs / states * 1e3:.0f} ms), "
            f"{'the same' if same else 'a different'} cost",
            same and theirs >= factor * ours,
        )


def _sides_against_full_graph(players: int = 256) -> Result:
    inputs = _before_round("netrunner-single", players, 9, 0)
    sided = SidedRound(field_of(inputs, Random(0)))
    full: list[Pair] = []
    ours = cpu_seconds(partial(pair, inputs, 0))
    theirs = cpu_seconds(lambda: full.extend(cheapest_of_shuffled(sided.players, sided.cost, Random(0))), 1)
    pairs = [[inputs.index_of[uid] for uid in pod.players] for pod in pair(inputs, 0).pods]
    same = sum(sided.cost(*found) for found in pairs) == sum(sided.cost(*found) for found in full)
    return Result(
        f"Single-sided, {players} players, round 9: faster than networkx, at the same cost",
        f"{theirs / ours:.0f} times ({ours * 1e3:.0f} against {theirs * 1e3:.0f} ms), "
        f"{'the same' if same else 'a different'} cost",
        same and theirs >= ours,
    )


def _growth(preset: str, number: int) -> Result:
    small = [_before_round(preset, 512, number, seed) for seed in range(5)]
    large = _before_round(preset, 8192, number, 0)
    small_time = fmean(cpu_seconds(partial(pair, inputs, 0)) for inputs in small)
    large_time = cpu_seconds(partial(pair, large, 0))
    megabytes = peak_megabytes(partial(pair, large, 0))
    review_time = cpu_seconds(partial(review, large, pair(large, 0)))
    return Result(
        f"{preset}, round {number}, 8,192 against 512 players: at most 25 times the time, under 300 MB",
        f"{large_time / small_time:.1f} times ({large_time * 1e3:.0f} against {small_time * 1e3:.1f} ms), "
        f"{megabytes:.0f} MB; its review takes {review_time * 1e3:.0f} ms",
        large_time <= 25 * small_time and megabytes < 300,
    )


def _shared_tags(players: int = 10_000) -> Iterator[Result]:
    """Round 1 is by lot, round 2 keeps the leaders apart, and round 3 is by points. None is the last."""
    config = replace(PRESETS["commander"].config, n_rounds=POD_ROUNDS)
    for number in (1, 2, 3):
        plain = gather_inputs(simulate_event(config, players, 0, rounds=number - 1))
        plain_time = cpu_seconds(partial(pair, plain, 0))
        plain_review = cpu_seconds(partial(review, plain, pair(plain, 0)))
        for name, tags_of in TAGGINGS.items():
            random = Random(0)
            inputs = replace(plain, entrants=tuple(e._replace(tags=tags_of(random)) for e in plain.entrants))
            time = cpu_seconds(partial(pair, inputs, 0))
            review_time = cpu_seconds(partial(review, inputs, pair(inputs, 0)))
            yield Result(
                f"commander, {players:,} players, round {number}, {name}: at most 10 times the untagged time",
                f"{time / plain_time:.1f} times ({time * 1e3:.0f} against {plain_time * 1e3:.0f} ms); "
                f"its review {review_time / plain_review:.1f} times ({review_time * 1e3:.0f} ms)",
                time <= 10 * plain_time and review_time <= 10 * plain_review,
            )


def _quality(players: int, method: Callable[[Inputs, int], Round], events: int = EVENTS) -> Quality:
    config = replace(PRESETS["commander"].config, n_rounds=POD_ROUNDS, top_cut=0)
    repeats, spreads, deviations = [], [], []
    for seed in range(events):
        event, random = simulate_event(config, players, seed, rounds=1), Random(seed)
        while len(event.rounds) < POD_ROUNDS:
            inputs = gather_inputs(event)
            round_ = method(inputs, seed)
            if round_.number >= 3:
                points = [
                    [inputs.entrants[inputs.index_of[u]].points for u in p.players] for p in round_.pods
                ]
                spreads.append(fmean(max(pod) - min(pod) for pod in points))
            event = play_round(replace(event, rounds=(*event.rounds, round_)), random)
        histories = fairness(event).values()
        repeats.append(sum(history.repeats for history in histories) / 2)
        deviations.append(pstdev(history.mean_seat_value for history in histories))
    return Quality(fmean(repeats), fmean(spreads), fmean(deviations))


def _repeats() -> Iterator[Result]:
    for players in sorted((*REPEAT_FREE, *range(17, 28))):
        ours, greedy = _quality(players, pair).repeats, _quality(players, greedy_round).repeats
        target, limit = (
            ("none", 0.0) if players in REPEAT_FREE else ("at most half the greedy fill's", greedy / 2)
        )
        yield Result(
            f"Repeats, {players} players: {target}", f"{ours:.2f}, greedy {greedy:.2f}", ours <= limit
        )


def _spread_and_seats() -> Iterator[Result]:
    for players, limit in SPREAD_TARGETS.items():
        events = max(EVENTS, SAMPLED_PLAYERS // players)
        found, peer = _quality(players, pair, events), _quality(players, greedy_round, events)
        yield Result(
            f"Spread, {players} players, {events} events: at most {limit}",
            f"{found.spread:.3f}, greedy {peer.spread:.3f}",
            found.spread <= limit,
        )
        yield Result(
            f"Deviation of mean seat value, {players} players: at most 0.05",
            f"{found.seat_deviation:.4f}, greedy {peer.seat_deviation:.4f}",
            found.seat_deviation <= 0.05,
        )
