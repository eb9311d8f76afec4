"""Staff's pages in an event of 1,000 Commander lists with a catalog, through Django."""

import io
import json
import os
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count
from multiprocessing import get_context

import django
from django.core.management import call_command

import pairing
from benchmarks.harness import Result, cpu_seconds
from rulebook.presets import PRESETS

PLAYERS = 1000
CARDS = 5000
MOST_TIMES = 3


def _list(rng: random.Random, names: list[str]) -> str:
    """One in ten is a card short."""
    commander, *cards = rng.sample(names, 100 - (rng.random() < 0.1))
    return f"Commander\n1 {commander}\n\nDeck\n" + "\n".join(f"1 {name}" for name in cards)


def _seconds() -> dict[str, float]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    os.environ["CELERY_BROKER_URL"] = "memory://localhost"  # Unused, but Celery warns without a host.
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.scryfall import card
    from tests.tournaments.room import Room, signed_in
    from tournaments.cards.commands import load_as_operator
    from tournaments.models import Account
    from tournaments.registration.commands.players import edit_player

    rng = random.Random(1)
    names = [f"Card of {''.join(rng.choices('abcdefghijklmnopqrstuvwxyz', k=12))}" for _ in range(CARDS)]
    cards = (card(name, legalities={"commander": "legal"}, type_line="Legendary Creature") for name in names)
    load_as_operator(io.BytesIO("\n".join(map(json.dumps, cards)).encode()), "cards.jsonl")
    event = pairing.simulate_event(PRESETS["commander"].config, PLAYERS, seed=1, rounds=0)
    players = tuple(replace(player, commander="", decklist=_list(rng, names)) for player in event.players)
    room = Room.of(Account.objects.create(username="owner"), replace(event, players=players))
    desk, tables = signed_in(room.owner), count(1)

    def page(name: str) -> float:
        address = room.staff_url(name)
        return cpu_seconds(lambda: desk.get(address), repeats=1)

    def after_a_new_list(name: str) -> float:
        room.do(edit_player, players[0].uid, decklist=_list(rng, names))
        return page(name)

    def after_a_result(name: str) -> float:
        table = room.table(next(tables))
        room.enter(table.pod.table, table.choices[0].shorthand)
        return page(name)

    seconds = {"roster": min(page("players") for _ in range(4)), "first": page("decklists")}
    assert b"counting commanders" in desk.get(room.staff_url("decklists")).content
    seconds["The console after a new list"] = min(after_a_new_list("console") for _ in range(3))
    seconds["Decklists after a new list"] = min(after_a_new_list("decklists") for _ in range(3))
    room.start_round()
    seconds["Decklists after a result"] = min(after_a_result("decklists") for _ in range(3))
    return seconds


def run() -> Iterator[Result]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        seconds = process.submit(_seconds).result()
    roster, first = seconds.pop("roster"), seconds.pop("first")
    for name, taken in seconds.items():
        yield Result(
            f"{name}, among {PLAYERS} lists, takes at most {MOST_TIMES} times the roster",
            f"{taken / roster:.1f} times ({taken * 1000:.0f} ms and {roster * 1000:.0f} ms; "
            f"{first * 1000:.0f} ms when all are checked)",
            taken / roster <= MOST_TIMES,
        )
