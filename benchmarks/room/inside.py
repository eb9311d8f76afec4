"""Work done with a server's own settings and database, in a process of its own. It prints JSON."""

import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import django

import pairing
from benchmarks.room.memory import resident_megabytes
from interchange import write_log
from rulebook.presets import PRESETS


def _owner() -> Any:
    from tournaments.models import Account

    return Account.objects.get(username="organizer")


def seed(players: str, rounds: str) -> dict[str, Any]:
    """An event with a phone for each player. Joining is not what is measured."""
    from django.test import Client

    from tournaments.commands.importing import import_file
    from tournaments.live.readers import STREAM_PATH, Position, Ticket
    from tournaments.models import Credential

    config = replace(PRESETS["mtg"].config, n_rounds=15)
    played = pairing.simulate_event(config, int(players), seed=int(players), rounds=int(rounds))
    event = import_file(_owner(), write_log(played), "Load")[0]
    held = Credential.objects.bulk_create(Credential.for_token(p, p.uid) for p in event.players.all())
    position, desk = Position.of(event), Client()
    desk.force_login(_owner())

    def stream(credential: Credential) -> str:
        ticket = Ticket(event.slug, None, credential.pk, credential.player_id, personal=True)
        return f"{STREAM_PATH}?{urlencode({'ticket': ticket.signed(), 'position': position})}"

    return {
        "id": event.pk,
        "slug": event.slug,
        "session": desk.cookies["sessionid"].value,
        "phones": [{"name": str(c.player), "token": c.issued_to, "stream": stream(c)} for c in held],
    }


def _cost(work: Any) -> dict[str, Any]:
    def peak() -> float:
        return resident_megabytes("self", peak=True)

    before, start = peak(), time.perf_counter()
    result = work()
    return {"seconds": time.perf_counter() - start, "megabytes": peak() - before, "result": result}


def import_log(path: str) -> dict[str, Any]:
    from tournaments.commands.importing import import_file

    return _cost(lambda: import_file(_owner(), Path(path).read_bytes(), "Load")[0].pk)


def export_log(event_id: str) -> dict[str, Any]:
    from tournaments import downloads
    from tournaments.models import Tournament

    return _cost(lambda: len(downloads.log(Tournament.objects.get(pk=event_id)).getvalue()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "podium.settings"
    django.setup()
    from tournaments import tasks

    tasks.queue_standings = lambda tournament_id: None  # The first page to want them asks the server.
    print(
        json.dumps({job.__name__: job for job in (seed, import_log, export_log)}[sys.argv[1]](*sys.argv[2:]))
    )
