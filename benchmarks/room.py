"""Publishing to a room of phones, on servers that this starts on loopback. Memory is read on Linux only."""

import asyncio
import io
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

import django

import pairing
from benchmarks.harness import Result
from interchange import write_log
from podium.network import allow_many_connections
from rulebook.presets import PRESETS
from tests.servers import PATIENCE_SECONDS, Process, Server, laptop_environment

PHONES = 2000
PUBLISHES = 3
MOST_TIMES = 10
MOST_MEGABYTES = 300


class _Room:
    """Open streams, one for each of `paths`."""

    def __init__(self, runner: asyncio.Runner, port: int, paths: Sequence[str]) -> None:
        self._runner = runner
        self._streams = runner.run(self._connect(port, paths))

    async def _connect(self, port: int, paths: Sequence[str]) -> list[Any]:
        streams = []
        async with asyncio.timeout(PATIENCE_SECONDS):
            for path in paths:
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
                streams.append((reader, writer))
            for reader, _ in streams:
                await reader.readuntil(b"\n\n")
        return streams

    def places_after(self, action: Callable[[], object]) -> tuple[float, list[Any]]:
        """The seconds from starting `action` until the last phone has a place, and each phone's place."""

        async def wait() -> tuple[float, list[Any]]:
            start = time.perf_counter()
            acting = asyncio.create_task(asyncio.to_thread(action))
            lines = []
            async with asyncio.timeout(PATIENCE_SECONDS):
                for reader, _ in self._streams:
                    await reader.readuntil(b'"place": ')
                    lines.append(await reader.readline())
            seconds = time.perf_counter() - start
            await acting
            return seconds, [json.loads(line.rstrip()[:-1]) for line in lines]

        return self._runner.run(wait())

    def close(self) -> None:
        for _, writer in self._streams:
            writer.close()


def _bare_seconds(runner: asyncio.Runner, folder: Path) -> float:
    server = Server(folder, laptop_environment(folder))
    command = ("-m", "benchmarks.broadcast", server.port)
    with closing(Process(server.environment, folder / "bare.log", *command)) as process:
        process.wait_for_output("Listening")
        with closing(_Room(runner, server.port, ["/"] * PHONES)) as room:
            return median(room.places_after(lambda: server.request("POST", "/"))[0] for _ in range(PUBLISHES))


def _stream_paths(event_id: int) -> dict[str, str]:
    """By name. Written straight into the server's database, since joining is not what is measured."""
    from tournaments.live.readers import STREAM_PATH, Position, Ticket
    from tournaments.models import Credential, Tournament

    event = Tournament.objects.get(pk=event_id)
    held = Credential.objects.bulk_create(Credential.for_token(p, p.uid) for p in event.players.all())
    position = Position.of(event)
    tickets = {str(c.player): Ticket(event.slug, None, c.pk, c.player_id, personal=True) for c in held}
    return {
        name: f"{STREAM_PATH}?{urlencode({'ticket': ticket.signed(), 'position': position})}"
        for name, ticket in tickets.items()
    }


def _megabytes(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def _publishes(runner: asyncio.Runner, server: Server) -> Iterator[tuple[float, float]]:
    """The seconds that each took, and the server's memory afterwards. The round is taken back in between."""
    token = server.token()
    log = write_log(pairing.simulate_event(PRESETS["mtg"].config, PHONES, seed=1, rounds=1))
    event_id = server.upload("/api/v1/imports/", log, token=token).json()["id"]

    def post(path: str) -> None:
        answer = server.request("POST", f"/api/v1/tournaments/{event_id}/rounds/{path}", {}, token=token)
        assert answer.status < 300, answer.body

    paths = _stream_paths(event_id)
    with closing(_Room(runner, server.port, list(paths.values()))) as room:
        for _ in range(PUBLISHES):
            post("")
            seconds, places = room.places_after(lambda: post("2/publish/"))
            for name, place in zip(paths, places, strict=True):
                assert (place["round"], place["names"][place["seat"] - 1]) == ("Round 2", name)
            yield seconds, _megabytes(server.process.popen.pid)
            room.places_after(lambda: post("2/take-back/"))


def run() -> Iterator[Result]:
    allow_many_connections()
    # Closing a process prints its log.
    with tempfile.TemporaryDirectory() as name, asyncio.Runner() as runner, redirect_stdout(io.StringIO()):
        bare = _bare_seconds(runner, Path(name))
        server = Server(Path(name), laptop_environment(Path(name)))
        os.environ.clear()
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="podium.settings")
        django.setup()
        server.start()
        with closing(server.process):
            times, sizes = zip(*_publishes(runner, server), strict=True)
    ours = median(times)
    yield Result(
        f"The last of {PHONES:,} phones has its own seat within {MOST_TIMES} times a bare broadcast",
        f"{ours / bare:.1f} times ({ours:.2f} s and {bare:.2f} s)",
        ours / bare <= MOST_TIMES,
    )
    yield Result(
        f"The web process holds {PHONES:,} streams in under {MOST_MEGABYTES} MB",
        f"{', '.join(f'{size:.0f}' for size in sizes)} MB after each publish",
        max(sizes) < MOST_MEGABYTES,
    )
