"""Reading and writing a log: ten times the players may cost twelve times as much."""

from collections.abc import Iterator
from random import Random
from uuid import UUID

from benchmarks.harness import Result, cpu_seconds
from interchange import read_log, write_log
from rulebook.presets import PRESETS
from rulebook.snapshot import Game, Player, Pod, Round, Tournament

ROUNDS = 15
MOST = 12


def large_event(players: int, rounds: int) -> Tournament:
    """1v1 with three games in every match, which makes the largest log."""
    random = Random(players)

    def new_uid() -> str:
        return str(UUID(int=random.getrandbits(128)))

    def pods(seats: list[str]) -> Iterator[Pod]:
        for table, (a, b) in enumerate(zip(seats[::2], seats[1::2], strict=True), 1):
            yield Pod(new_uid(), table, 2, (a, b), (Game((a,)), Game((b,)), Game((a,))), (a,))

    uids = [new_uid() for _ in range(players)]
    played = (Round(new_uid(), n + 1, pods=tuple(pods(random.sample(uids, players)))) for n in range(rounds))
    roster = (Player(uid, f"Player {number}") for number, uid in enumerate(uids))
    return Tournament(new_uid(), PRESETS["mtg"].config, tuple(roster), tuple(played))


def _seconds(players: int) -> tuple[float, float]:
    event = large_event(players, ROUNDS)
    data = write_log(event)
    return cpu_seconds(lambda: read_log(data)), cpu_seconds(lambda: write_log(event))


def run() -> Iterator[Result]:
    for work, small, large in zip(("Reading", "Writing"), _seconds(1_000), _seconds(10_000), strict=True):
        yield Result(
            f"{work} a log of 10,000 players takes at most {MOST} times as long as one of 1,000",
            f"{large / small:.1f} times ({small:.2f} s and {large:.2f} s)",
            large / small <= MOST,
        )
