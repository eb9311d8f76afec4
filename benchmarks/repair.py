"""A page of proposals against the console of the same event, through Django, on a database of their own."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import django
from django.core.management import call_command

import pairing
from benchmarks.harness import Result, cpu_seconds
from rulebook.presets import PRESETS
from rulebook.snapshot import Status, Tournament
from scoring import compute_standings

PLAYERS = 600
PLAYED = 8
MOST_TIMES = 3


def _leader_dropped(preset: str) -> tuple[Tournament, str]:
    """The longest cascade that there is: the round is paired without the player at the top."""
    config = replace(PRESETS[preset].config, n_rounds=PLAYED + 2)
    event = pairing.simulate_event(config, PLAYERS, seed=1, rounds=PLAYED)
    leader = compute_standings(event).rows[0].uid
    players = tuple(replace(p, status=Status.DROPPED) if p.uid == leader else p for p in event.players)
    return pairing.add_round(replace(event, players=players), seed=1), leader


def _seconds(preset: str) -> tuple[float, float]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    os.environ["CELERY_BROKER_URL"] = "memory://localhost"  # Unused, but Celery warns without a host.
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.tournaments.room import Room, signed_in
    from tournaments.models import Account

    event, leader = _leader_dropped(preset)
    room = Room.of(Account.objects.create(username="owner"), event)
    desk = signed_in(room.owner)

    def page(name: str, expected: bytes, **query: str) -> float:
        address = room.staff_url(name)
        assert expected in desk.get(address, query).content
        return cpu_seconds(lambda: desk.get(address, query), repeats=5)

    return page("repair-undrop", b"Recommended", player=leader), page("console", b"outstanding")


def run() -> Iterator[Result]:
    for preset in ("mtg", "commander", "modified-hareruya"):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            proposals, console = process.submit(_seconds, preset).result()
        yield Result(
            f"Undropping the leader of {PLAYERS} in {preset} takes at most {MOST_TIMES} times the console",
            f"{proposals / console:.1f} times ({proposals * 1000:.0f} ms and {console * 1000:.0f} ms)",
            proposals / console <= MOST_TIMES,
        )
