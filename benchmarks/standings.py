"""Standings and odds."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from uuid import UUID

from benchmarks.harness import Result, cpu_seconds, peak_megabytes
from benchmarks.replay import replay
from rulebook.config import SWISS
from rulebook.presets import PRESETS
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Player, Pod, Round, Tournament
from scoring import compute_standings, cut_odds

_GAMES_FOR_TWO = (
    "pokemon",
    "swu",
    "lorcana",
    "riftbound",
    "flesh-and-blood",
    "one-piece",
    "yugioh",
    "custom",
)


def _event(preset: str, players: int, rounds: int, pending: bool = False, leaving: int = 0) -> Tournament:
    """Full tables paired by wins, with the last round unreported if `pending`.

    After each round, the last `leaving` players go.
    """
    random = Random(0)
    config = replace(PRESETS[preset].config, n_rounds=rounds, top_cut=16)
    ruleset, size = ruleset_for(config), config.pod_sizes[0]
    wins = {str(UUID(int=random.getrandbits(128))): 0 for _ in range(players)}
    played, order = [], list(wins)
    for number in range(1, rounds + 1):
        still_in = set(order[: players - leaving * (number - 1)])
        order = sorted(filter(still_in.__contains__, wins), key=lambda uid: random.random() - wins[uid])
        pods = []
        for table, first in enumerate(range(0, len(order), size), 1):
            match = ruleset.match(config, number, SWISS, order[first : first + size])
            games = () if pending and number == rounds else ruleset.simulate_games(config, match, random)
            pods.append(Pod("", table, size, match.players, games, ruleset.result(match.players, games)))
            if len(pods[-1].result) == 1:
                wins[pods[-1].result[0]] += 1
        played.append(Round("", number, pods=tuple(pods)))
    return Tournament("", config, tuple(Player(uid, uid) for uid in wins), tuple(played))


def _standings(event: Tournament) -> object:
    """From a snapshot with nothing cached on it, as a task gets one."""
    return compute_standings(replace(event, rounds=tuple(replace(round_) for round_ in event.rounds)))


def _modified_hareruya() -> Iterator[Result]:
    event = _event("modified-hareruya", 128, 7)
    expected = replay(event, every_order=True)
    agrees = all(abs(row.points - expected[row.uid]) < 1e-8 for row in compute_standings(event).rows)
    slow = cpu_seconds(lambda: replay(event, every_order=True), 2)
    fast = cpu_seconds(lambda: [_standings(event) for _ in range(50)], 6) / 50
    yield Result(
        "Modified Hareruya, 7 rounds and 128 players, at least 500 times a replay of all orders",
        f"{slow / fast:.0f} times ({fast * 1000:.1f} ms against {slow:.2f} s)"
        + ("" if agrees else ", other stacks"),
        agrees and slow >= 500 * fast,
    )
    large = _event("modified-hareruya", 1024, 15)
    peak, seconds = peak_megabytes(lambda: _standings(large)), cpu_seconds(lambda: _standings(large), 1)
    yield Result(
        "Modified Hareruya, 15 rounds and 1,024 players, under 200 MB",
        f"{peak:.0f} MB, {seconds:.1f} s",
        peak < 200,
    )


def _growth(preset: str) -> Result:
    # Ten small events hold as much data as the large one and take about as long, so each pair of
    # timings meets the same caches and the same load on the machine.
    small, large = [_event(preset, 1_000, 9) for _ in range(10)], _event(preset, 10_000, 9)
    pairs = [
        (cpu_seconds(lambda: all(map(_standings, small)), 1) / 10, cpu_seconds(lambda: _standings(large), 1))
        for _ in range(15)
    ]
    fast, slow = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    return Result(
        f"{preset} standings, 9 rounds, 1,000 to 10,000 players, at most 12 times the time",
        f"{slow / fast:.1f} times ({fast * 1000:.0f} to {slow * 1000:.0f} ms)",
        slow <= 12 * fast,
    )


def _against_magic(preset: str) -> Result:
    # Players leave after every round, which is the most work for tiebreakers that freeze.
    own, magic = (_event(name, 1_000, 9, leaving=30) for name in (preset, "mtg"))
    pairs = [
        (cpu_seconds(lambda: _standings(magic), 2), cpu_seconds(lambda: _standings(own), 2))
        for _ in range(15)
    ]
    usual, seconds = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    return Result(
        f"{preset} standings, 9 rounds, 1,000 players with drops, at most 1.2 times mtg's",
        f"{seconds / usual:.2f} times ({seconds * 1000:.0f} against {usual * 1000:.0f} ms)",
        seconds <= 1.2 * usual,
    )


def _odds(preset: str, rounds: int, left: int) -> Result:
    event = _event(preset, 128, rounds - left + 1, pending=True)
    event = replace(event, config=replace(event.config, n_rounds=rounds))
    simulations = cut_odds(event).simulations
    seconds = cpu_seconds(lambda: cut_odds(event), 2)
    return Result(
        f"{preset} odds, 128 players, {left} of {rounds} rounds left, 20,000 simulations in about a second",
        f"{simulations:,} in {seconds:.2f} s",
        simulations == 20_000 and seconds <= 1.25,
    )


def run() -> Iterator[Result]:
    yield from _modified_hareruya()
    yield from map(_growth, ("commander", "cedh", "mtg", "pokemon", "commander-places", "catan"))
    yield from map(_against_magic, _GAMES_FOR_TWO)
    for preset, rounds in {
        "commander": 5,
        "cedh": 5,
        "mtg": 7,
        "pokemon": 7,
        "hareruya": 5,
        "modified-hareruya": 5,
    }.items():
        yield from (_odds(preset, rounds, left) for left in (1, 2))
