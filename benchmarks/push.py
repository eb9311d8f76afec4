"""Publishing a round with every phone subscribed against none, and sending it to a service on loopback."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import django
from django.core.management import call_command

import pairing
from benchmarks.harness import Result, cpu_seconds
from rulebook.presets import PRESETS

PLAYERS = 2000
MOST_TIMES = 1.25


def _seconds() -> tuple[float, float, float]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    os.environ["CELERY_BROKER_URL"] = "memory://localhost"  # Unused, but Celery warns without a host.
    django.setup()
    call_command("migrate", verbosity=0)
    from django.db import transaction
    from django.test import override_settings

    from tests.push_service import Subscriber
    from tests.receiver import receiving
    from tests.tournaments.room import Room
    from tournaments.models import Account, Credential
    from tournaments.push.commands import subscribe
    from tournaments.rounds.commands.rounds import publish_round

    event = pairing.simulate_event(PRESETS["mtg"].config, PLAYERS, seed=1, rounds=0)
    room = Room.of(Account.objects.create(username="owner"), event)
    room.pair()
    tournament = room.tournament
    phones = [Credential.for_token(player, player.uid) for player in tournament.players.all()]
    Credential.objects.bulk_create(phones)

    def publish_and_roll_back() -> None:
        with transaction.atomic():
            room.do(publish_round, 1)
            transaction.set_rollback(True)

    with receiving() as service, override_settings(PODIUM_PRIVATE_WEBHOOKS=True):
        without = cpu_seconds(publish_and_roll_back, repeats=7)
        for phone in phones:
            subscribe(phone, tournament, **Subscriber(service).fields)
        subscribed = cpu_seconds(publish_and_roll_back, repeats=7)
        start = time.process_time()
        room.do(publish_round, 1)  # These settings run its tasks at once.
        assert len({request.path for request in service.received}) == PLAYERS
        return without, subscribed, time.process_time() - start


def run() -> Iterator[Result]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        without, subscribed, sending = process.submit(_seconds).result()
    yield Result(
        f"Publishing to {PLAYERS} subscribed phones takes at most {MOST_TIMES} times as long as to none",
        f"{subscribed / without:.2f} times ({subscribed * 1000:.0f} ms and {without * 1000:.0f} ms); "
        f"sending them all took {sending:.1f} s, the service included",
        subscribed / without <= MOST_TIMES,
    )
