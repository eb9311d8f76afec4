"""Calls a function with a server's settings and database, and prints its result as JSON."""

import json
import os
import sys
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import django

import pairing
from benchmarks.room.memory import resident_megabytes
from interchange import write_log
from rulebook.presets import PRESETS
from rulebook.snapshot import Tournament


def owner() -> Any:
    from tournaments.models import Account

    return Account.objects.get(username="organizer")


def imported(event: Tournament) -> Any:
    from tournaments.files.commands.importing import import_file

    return import_file(owner(), write_log(event), "Load")[0]


def with_phones(event: Any) -> dict[str, Any]:
    """Give each player a phone, and the organizer a session. Joining is not what is measured."""
    from django.test import Client

    from tournaments.live.readers import STREAM_PATH, Ticket
    from tournaments.models import Credential

    event.refresh_from_db()
    held = Credential.objects.bulk_create(Credential.for_token(p, p.uid) for p in event.players.all())
    position, desk = event.revision, Client()
    desk.force_login(owner())

    def stream(credential: Credential) -> str:
        ticket = Ticket(event.slug, None, credential.pk, credential.player_id, personal=True)
        return f"{STREAM_PATH}?{urlencode({'ticket': ticket.signed(), 'position': position})}"

    return {
        "id": event.pk,
        "slug": event.slug,
        "session": desk.cookies["sessionid"].value,
        "phones": [{"name": str(c.player), "token": c.issued_to, "stream": stream(c)} for c in held],
    }


def seed(players: str, rounds: str) -> dict[str, Any]:
    config = replace(PRESETS["mtg"].config, n_rounds=15)
    played = pairing.simulate_event(config, int(players), seed=int(players), rounds=int(rounds))
    return with_phones(imported(played))


def _cost(work: Any) -> dict[str, Any]:
    def peak() -> float:
        return resident_megabytes("self", peak=True)

    before, start = peak(), time.perf_counter()
    result = work()
    return {"seconds": time.perf_counter() - start, "megabytes": peak() - before, "result": result}


def import_log(path: str) -> dict[str, Any]:
    from tournaments.files.commands.importing import import_file

    return _cost(lambda: import_file(owner(), Path(path).read_bytes(), "Load")[0].pk)


def export_log(event_id: str) -> dict[str, Any]:
    from tournaments import models
    from tournaments.files import downloads

    return _cost(lambda: len(downloads.log(models.Tournament.objects.get(pk=event_id)).getvalue()))


def main(module: str, function: str, *arguments: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "podium.settings"
    django.setup()
    from podium.workers import local_workers

    # A laptop's workers would be children of this process. The first page to want standings asks the server.
    local_workers.submit = lambda job: None
    result = getattr(import_module(module), function)(*arguments)
    from tournaments.models import Computation

    Computation.objects.update(claimed_at=None)
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
