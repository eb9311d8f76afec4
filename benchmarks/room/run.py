"""The room's whole measurement, on one set-up."""

import asyncio
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, redirect_stdout
from pathlib import Path
from statistics import median

from benchmarks.files import large_event
from benchmarks.harness import Result
from benchmarks.room import load
from benchmarks.room.clients import Stream
from benchmarks.room.sites import Site, started
from interchange import write_log
from podium.network import allow_many_connections
from tests.servers import Process, Server, laptop_environment

MOST_SECONDS = 1800
REPEATS = 3


async def _bare_seconds(folder: Path) -> float:
    server = Server(folder, laptop_environment(folder))
    command = ("-m", "benchmarks.room.broadcast", server.port)
    process = Process(server.environment, folder / "bare.log", *command)
    with redirect_stdout(io.StringIO()), closing(process):  # Closing it prints its log.
        process.wait_for_output("Listening")
        streams = [await Stream().open(server.port, "/") for _ in range(load.PLAYERS)]
        for stream in streams:
            await stream.first_message()
        times = [
            (await load.places_after(streams, lambda: server.request("POST", "/")))[0]
            for _ in range(load.PUBLISHES)
        ]
        for stream in streams:
            stream.close()
    return median(times)


async def _in_the_room(site: Site) -> list[Result]:
    async with asyncio.timeout(MOST_SECONDS):
        return [result async for result in load.measure(site, await _bare_seconds(site.folder))]


def _importing_and_exporting(site: Site) -> Iterator[Result]:
    files = [site.folder / f"{players}.json" for players in (1_000, 10_000)]
    for file in files:
        file.write_bytes(write_log(large_event(int(file.stem), load.ROUND)))
    imports = [[site.inside("import_log", file) for file in files] for _ in range(REPEATS)]
    exports = [[site.inside("export_log", imported["result"]) for imported in pair] for pair in imports]
    for work, pairs in (("Importing", imports), ("Exporting", exports)):
        few, many = (
            {unit: median(cost[unit] for cost in costs) for unit in ("seconds", "megabytes")}
            for costs in zip(*pairs, strict=True)
        )
        time, memory = (many[unit] / few[unit] for unit in ("seconds", "megabytes"))
        yield Result(
            f"{work} 10,000 players takes at most 12 times the time and memory of 1,000",
            f"{time:.1f} times ({many['seconds']:.1f} and {few['seconds']:.2f} s), "
            f"{memory:.1f} times ({many['megabytes']:.0f} and {few['megabytes']:.0f} MB)",
            max(time, memory) <= 12,
        )


PARTS: dict[str, Callable[[Site], Iterable[Result]]] = {
    "room": lambda site: asyncio.run(_in_the_room(site)),
    "files": _importing_and_exporting,
}


def on(set_up: Callable[[Path], AbstractContextManager[Site]], *parts: str) -> list[Result]:
    """Run the named parts, or all of them, on one set-up."""
    if unknown := set(parts) - PARTS.keys():
        raise SystemExit(f"The room has no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    allow_many_connections()
    with started(set_up) as site:
        return [result for part in parts or PARTS for result in PARTS[part](site)]
