"""What is measured in a full room, on either set-up."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from statistics import median, quantiles
from typing import Any

from benchmarks.harness import Result
from benchmarks.room.clients import Client, Phone, Stream
from benchmarks.room.processor import stolen_seconds
from benchmarks.room.sites import Site

PLAYERS, ROUND = 2000, 12
PUBLISHES = 12
LOOK_AT_DRAFT_SECONDS = 3
AT_ONCE = 8
ENTRIES = 60
BURST_SECONDS = 60
MOST_MEGABYTES = 400


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20)[-1]


async def places_after(streams: Sequence[Stream], action: Callable[[], object]) -> tuple[float, list[Any]]:
    """The seconds from starting `action` until the last stream has a place, and each one's place."""
    start = time.perf_counter()
    acting = asyncio.create_task(asyncio.to_thread(action))
    places = [await stream.place() for stream in streams]
    seconds = time.perf_counter() - start
    await acting
    return seconds, places


async def _load_pages(phones: Sequence[Phone]) -> None:
    waiting = iter(phones)

    async def work() -> None:
        for phone in waiting:
            await phone.load()

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


class Event:
    def __init__(self, site: Site, players: int, rounds: int) -> None:
        seeded = site.inside("seed", players, rounds)
        self.site, self.id, self.slug, self.round = site, seeded["id"], seeded["slug"], rounds + 1
        ports = [server.port for server in site.servers]
        self.phones = [Phone(ports[n % len(ports)], self.slug, **p) for n, p in enumerate(seeded["phones"])]
        self.desk = Client(ports[0], f"sessionid={seeded['session']}")
        self.console = f"/events/{self.id}/"

    def post(self, path: str) -> Any:
        return self.site.call("POST", self.id, f"rounds/{path}", {})

    async def settle(self) -> int:
        """Wait for fresh standings, and return how many computations ended meanwhile."""
        seen = [await asyncio.to_thread(self.site.standings_revisions, self.id)]
        while seen[-1][0] < seen[-1][1]:
            await asyncio.sleep(0.1)
            seen.append(await asyncio.to_thread(self.site.standings_revisions, self.id))
        return len({stored for stored, _ in seen}) - 1

    async def entry_times(self) -> list[float]:
        """A scorekeeper's pace, over the first eight tables. Each result is cleared again."""
        times = []
        for entry in range(ENTRIES):
            table = f"{self.console}rounds/{self.round}/tables/{entry % 8 + 1}/"
            times.append(await self.desk.seconds(f"{table}result/", {"result": "2-1"}))
            await asyncio.sleep(0.25)
            await self.desk.request(f"{table}clear/", {"reason": ""})
            await asyncio.sleep(0.25)
        await self.settle()
        return times

    async def console_times(self, until: Callable[[int], bool]) -> list[float]:
        times: list[float] = []
        while not until(len(times)):
            times.append(await self.desk.seconds(self.console))
            await asyncio.sleep(0.75)  # The pace at which it redraws itself.
        return times


async def measure(site: Site, bare: float) -> AsyncIterator[Result]:
    room, small = Event(site, PLAYERS, ROUND - 1), Event(site, 16, 0)
    for phone in room.phones:
        await phone.stream.open(phone.port, phone.stream_path)
    for phone in room.phones:
        await phone.stream.first_message()
    yield await _publishing(room, bare)
    room.site.call("POST", room.id, f"rounds/{ROUND}/clock/", {"running": True})
    await _load_pages(room.phones)
    yield await _entering(room, small)
    async for result in _burst(room):
        yield result
    for phone in room.phones:
        phone.stream.close()


async def _publishing(room: Event, bare: float) -> Result:
    streams, times = [phone.stream for phone in room.phones], []
    for publish in range(PUBLISHES):
        if publish:
            await places_after(streams, lambda: room.post(f"{ROUND}/take-back/"))
        room.post("")
        await room.phones[0].load()
        await room.settle()
        await asyncio.sleep(LOOK_AT_DRAFT_SECONDS)
        seconds, places = await places_after(streams, lambda: room.post(f"{ROUND}/publish/"))
        for phone, place in zip(room.phones, places, strict=True):
            assert (place["round"], place["names"][place["seat"] - 1]) == (f"Round {ROUND}", phone.name)
        await room.settle()
        times.append(seconds)
    ours = median(times)
    return Result(
        "The last phone has its own seat within 10 times a bare broadcast",
        f"{ours / bare:.1f} times ({ours:.2f} s and {bare:.2f} s)",
        ours / bare <= 10,
    )


async def _entering(room: Event, small: Event) -> Result:
    small.post("")
    small.post("1/publish/")
    await small.settle()
    few, many = p95(await small.entry_times()), p95(await room.entry_times())
    return Result(
        "Entering a result takes at most 1.5 times as long as among 16 players, at p95",
        f"{many / few:.2f} times ({many * 1000:.0f} and {few * 1000:.0f} ms)",
        many / few <= 1.5 and not (room.desk.faults or small.desk.faults),
    )


async def _until_quiet(phones: Sequence[Phone]) -> None:
    """Wait until the phones have redrawn for all their news so far."""
    drawn = -1
    while drawn < (drawn := sum(len(phone.redraws) for phone in phones)):
        await asyncio.sleep(3)


async def _burst(room: Event) -> AsyncIterator[Result]:
    following = [asyncio.create_task(phone.follow()) for phone in room.phones]
    await _until_quiet(room.phones)
    idle = p95(await room.console_times(lambda count: count >= 30))
    reporters = list({phone.form["pod"]: phone for phone in room.phones}.values())
    for phone in room.phones:
        phone.redraws.clear()

    async def report(turn: int, phone: Phone) -> float:
        await asyncio.sleep(turn * (BURST_SECONDS - 1) / len(reporters))
        start = time.perf_counter()
        await phone.report("2-1")
        return time.perf_counter() - start

    start, stolen = time.perf_counter(), stolen_seconds()
    reporting = asyncio.gather(*(report(turn, phone) for turn, phone in enumerate(reporters)))
    watching = asyncio.create_task(room.console_times(lambda _: reporting.done()))
    waits = await reporting
    stolen = stolen_seconds() - stolen
    seconds, computations, busy = time.perf_counter() - start, await room.settle(), p95(await watching)
    while not all(phone.redraws for phone in room.phones):
        await asyncio.sleep(1)
    redraws = [phone.redraws[0] for phone in room.phones]
    for task in following:
        task.cancel()
    tables = room.site.call("GET", room.id, f"rounds/{ROUND}/")["tables"]
    stored = sum(table["result"] == table["players"][:1] for table in tables)
    faults = [fault for client in (*room.phones, room.desk) for fault in client.faults]
    yield Result(
        f"{len(reporters):,} tables report within a minute, with standings fresh two computations later",
        f"{stored:,} stored in {seconds:.0f} s (p95 {p95(waits) * 1000:.0f} ms; redrawing a phone, "
        f"{p95(redraws):.1f} s); errors: {len(faults)} {faults[:2] or ''}; "
        f"computations afterwards: {computations}; taken by the host: {stolen / seconds:.0%} of each core",
        stored == len(reporters) and seconds <= BURST_SECONDS and not faults and computations <= 2,
    )
    yield Result(
        "Meanwhile the console takes at most 3 times its idle time, at p95",
        f"{busy / idle:.1f} times ({busy * 1000:.0f} and {idle * 1000:.0f} ms)",
        busy / idle <= 3,
    )
    peak = room.site.peak_megabytes()
    yield Result(
        f"A web process stays under {MOST_MEGABYTES} MB", f"{peak:.0f} MB at most", peak < MOST_MEGABYTES
    )
