"""Creates the night's events, in a process with the servers' settings."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import pairing
from benchmarks.files import large_event
from benchmarks.room.inside import imported, owner, with_phones
from interchange import write_log
from rulebook.presets import PRESETS
from rulebook.snapshot import Game, Player, Pod, Round, Tournament

EVENTS, PLAYERS, ROUND = 60, 40, 3
BIG_PLAYERS, BIG_ROUNDS = 5000, 8
WAGER_PLAYERS, WAGER_ROUNDS = 2000, 15


def _live_event(seed: int) -> dict[str, Any]:
    """Create a 1v1 event whose round has just begun. One phone at each table comes first in its list."""
    from tournaments.rounds.commands.clock import set_clock

    config = replace(PRESETS["mtg"].config, n_rounds=5)
    event = pairing.add_round(pairing.simulate_event(config, PLAYERS, seed, rounds=ROUND - 1), seed)
    row = imported(event)
    set_clock(owner(), row, ROUND, running=True)
    seeded, first_seats = with_phones(row), {pod.players[0] for pod in event.rounds[-1].pods}
    seeded["phones"].sort(key=lambda phone: phone["token"] not in first_seats)
    return seeded


def _wager_event() -> Tournament:
    """Make an event whose standings take seconds. Its pods are random, since pairing takes minutes."""
    random = Random(0)
    players = tuple(Player(str(uuid4()), f"Player {number}") for number in range(WAGER_PLAYERS))

    def played(number: int) -> Round:
        seats = [player.uid for player in random.sample(players, len(players))]
        tables = enumerate((tuple(seats[start : start + 4]) for start in range(0, len(seats), 4)), 1)
        pods = (Pod(str(uuid4()), table, 4, uids, (Game(uids[:1]),), uids[:1]) for table, uids in tables)
        return Round(str(uuid4()), number, pods=tuple(pods))

    config = replace(PRESETS["modified-hareruya"].config, n_rounds=WAGER_ROUNDS)
    return Tournament(str(uuid4()), config, players, tuple(map(played, range(1, WAGER_ROUNDS + 1))))


def live() -> dict[str, Any]:
    from tournaments.events.commands.events import create_event

    return {
        "events": [_live_event(seed) for seed in range(EVENTS)],
        "join_code": create_event(owner(), "Open", PRESETS["mtg"].config).join_code,
    }


def log(path: str) -> None:
    Path(path).write_bytes(write_log(large_event(BIG_PLAYERS, BIG_ROUNDS)))


def big() -> dict[str, Any]:
    row = imported(large_event(BIG_PLAYERS, BIG_ROUNDS))
    return {"id": row.pk, "slug": row.slug}


def wagers() -> dict[str, Any]:
    row = imported(_wager_event())
    return {"id": row.pk, "slug": row.slug}


def blocked() -> dict[str, Any]:
    return _live_event(EVENTS)
