"""A store with years of events against one with a few months', each on a database of its own."""

import datetime
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from multiprocessing import get_context
from typing import Any
from uuid import uuid4

import django
from django.core.management import call_command

import pairing
from benchmarks.harness import Result, cpu_seconds
from rulebook.presets import PRESETS

SIZES = ((20, 50), (200, 500), (2000, 5000))  # Events and people.
PLAYERS = 16
SEASON = 20  # The latest events are one season. All those before them are another.
MOST_FOR_A_PAGE = 2
MOST_FOR_TEN_TIMES = 12
TIMINGS = 21


def _nights(events: int, people: int) -> Iterator[tuple[Any, list[int]]]:
    """Yield each event with who plays in it. A few come very often, and everyone comes at least once."""
    configs = [replace(PRESETS[name].config, n_rounds=3, top_cut=0) for name in ("mtg", "commander")]
    played = [pairing.simulate_event(configs[seed % 2], PLAYERS, seed=seed) for seed in range(20)]
    chance, habits = random.Random(1), [1 / (rank + 5) for rank in range(people)]
    for number in range(events):
        came = set(range(number, people, events))
        while len(came) < PLAYERS:
            came.update(chance.choices(range(people), habits))
        date = datetime.date(2025, 6, 1) - datetime.timedelta(days=events - number)
        night = replace(played[number % 20], uid=str(uuid4()), name=f"Night {number}", date=str(date))
        yield replace(night, simulated=False, finished=True), chance.sample(sorted(came), PLAYERS)


def _seed(events: int, people: int) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    os.environ["CELERY_BROKER_URL"] = "memory://localhost"  # Unused, but Celery warns without a host.
    django.setup()
    call_command("migrate", verbosity=0)
    from django.utils import timezone

    from tournaments.files.commands.importing import store_new_event
    from tournaments.models import Account, Player, Store
    from tournaments.seasons import computing

    owner = Account.objects.create(username="owner")
    store = Store.objects.founded_by(owner)
    earlier, latest = (store.seasons.create(name=name, listed=True) for name in ("Earlier", "Latest"))
    uids = [str(uuid4()) for _ in range(people)]
    for number, (night, came) in enumerate(_nights(events, people)):
        Store.objects.update(claimed_at=timezone.now())  # Or each event would start a recount.
        entries = tuple(replace(p, name=f"Person {n}") for p, n in zip(night.players, came, strict=True))
        row = store_new_event(owner, replace(night, players=entries), (), "Imported the event from a file.")
        players = list(row.players.order_by("pk"))
        for player, person in zip(players, came, strict=True):
            player.person_uid = uids[person]
        Player.objects.bulk_update(players, ["person_uid"])
        season = latest if number >= events - SEASON else earlier
        store.tournaments.filter(pk=row.pk).update(season=season, listed=True)
    Store.objects.update(public=True, shows_ratings=True)
    computing.refresh(store.pk)


def _recount_seconds(from_scratch: bool) -> float:
    """Time a recount after the oldest event has left its season and the ratings, or with nothing stored."""
    from tournaments.models import FinalResults, PersonRecord, Rating, SeasonRow, Store, Tournament
    from tournaments.seasons import computing

    if from_scratch:
        for model in (FinalResults, SeasonRow, PersonRecord, Rating):
            model.objects.all().delete()
    oldest = Tournament.objects.earliest("date")
    Tournament.objects.filter(pk=oldest.pk).update(finished=from_scratch)
    return cpu_seconds(lambda: computing.refresh(Store.objects.get().pk), repeats=1)


@cache
def _pages() -> dict[str, Callable[[], Any]]:
    from django.test import Client
    from django.urls import reverse

    from tests.tournaments.room import signed_in
    from tournaments.models import Store

    store = Store.objects.get()
    desk, anyone = signed_in(store.founder).get, Client().get
    latest = store.seasons.get(name="Latest")
    longest = max(store.seasons.all(), key=lambda season: season.tournaments.count())
    keenest = store.people.order_by("-record__events").filter(record__isnull=False)[0]
    return {
        "The store's page": partial(desk, reverse("store:front", args=[store.pk])),
        "Its public page": partial(anyone, store.get_absolute_url()),
        "Its regulars": partial(desk, reverse("store:people", args=[store.pk])),
        "The latest season": partial(desk, reverse("store:season", args=[store.pk, latest.pk])),
        "Its public table": partial(anyone, latest.get_absolute_url()),
        "The longest season": partial(desk, reverse("store:season", args=[store.pk, longest.pk])),
        "That one's public table": partial(anyone, longest.get_absolute_url()),
        "The keenest player": partial(desk, reverse("store:person", args=[store.pk, keenest.uid])),
        "Their public page": partial(anyone, reverse("person", args=[store.slug, keenest.uid])),
    }


def _page_names() -> list[str]:
    return list(_pages())


def _page_seconds(name: str) -> float:
    start = time.process_time()
    assert _pages()[name]().status_code == 200
    return time.process_time() - start


def run() -> Iterator[Result]:
    with ExitStack() as stack:
        stores = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in SIZES]
        for process, size in zip(stores, SIZES, strict=True):
            process.submit(_seed, *size).result()
        small, middling, large = stores
        for name in small.submit(_page_names).result():
            # In turns, so that the machine's load weighs on both alike.
            pairs = [[p.submit(_page_seconds, name).result() for p in (small, large)] for _ in range(TIMINGS)]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            yield Result(
                f"{name} takes at most {MOST_FOR_A_PAGE} times as long with a hundred times the events",
                f"{many / few:.1f} times ({many * 1000:.0f} ms and {few * 1000:.0f} ms)",
                many / few <= MOST_FOR_A_PAGE,
            )
        for case, from_scratch in (("after a change to the oldest event", False), ("of everything", True)):
            few, many = (p.submit(_recount_seconds, from_scratch).result() for p in (middling, large))
            yield Result(
                f"A recount {case} takes at most {MOST_FOR_TEN_TIMES} times as long for ten times as much",
                f"{many / few:.1f} times ({many:.1f} s and {few:.2f} s)",
                many / few <= MOST_FOR_TEN_TIMES,
            )
