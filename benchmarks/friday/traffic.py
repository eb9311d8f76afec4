"""What the 60 events do all night, and how long each step takes."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from typing import Any

from benchmarks.friday.seeding import PLAYERS
from benchmarks.room.clients import Client, Phone
from benchmarks.room.sites import Site, standings_revisions

READS = ("phone pages", "public pages", "consoles")
WRITES = ("reports", "fresh standings")
OTHERS = ("joining", "/healthz")
POLL_SECONDS = 0.02

Times = dict[str, list[float]]


class Event:
    """One event's clients, spread over the web processes."""

    def __init__(self, site: Site, seeded: dict[str, Any], faults: list[str]) -> None:
        self.id, self.slug = seeded["id"], seeded["slug"]
        self.play_revision = 0  # That of the last fresh standings seen.
        ports = [server.port for server in site.servers]
        phones = enumerate(seeded["phones"], self.id)  # Or every event's first table would use one process.
        self.phones = [Phone(ports[n % len(ports)], self.slug, **phone) for n, phone in phones]
        self.desk = Client(ports[self.id % len(ports)], f"sessionid={seeded['session']}")
        for client in (*self.phones, self.desk):
            client.faults = faults


class Traffic:
    """Each step starts on time, whether or not earlier ones have ended, so a backlog shows in the times."""

    def __init__(self, site: Site, seeded: dict[str, Any], database: Any) -> None:
        self.faults: list[str] = []
        self._site, self._join_code, self._database = site, seeded["join_code"], database
        self._events = [Event(site, event, self.faults) for event in seeded["events"]]
        self._reporters = cycle([(e, e.phones[table]) for table in range(PLAYERS // 2) for e in self._events])
        self._guests = count()
        self._random = random.Random(0)
        self._following: list[asyncio.Task[None]] = []
        self._database_thread, self._join_threads = ThreadPoolExecutor(1), ThreadPoolExecutor(32)

    async def start(self) -> None:
        """Open every phone's stream, and each event's pages once on each web process."""
        for event in self._events:
            for phone in event.phones:
                await phone.stream.open(phone.port, phone.stream_path)
            for phone in event.phones[:2]:
                await phone.load()
                await phone.request(f"/t/{event.slug}/standings/")
            await event.desk.request(f"/events/{event.id}/")
        for event in self._events:
            await self._until_fresh(event)
            self._following += [asyncio.create_task(phone.follow()) for phone in event.phones]

    def stop(self) -> None:
        for task in self._following:
            task.cancel()
        for event in self._events:
            for phone in event.phones:
                phone.stream.close()

    async def during(self, meanwhile: Awaitable[object]) -> Times:
        """Return the seconds of every step that began before `meanwhile` ended."""
        times: Times = defaultdict(list)
        rates = {self._report: 1, self._public_page: 1, self._console: 1, self._health: 1, self._join: 0.5}
        async with asyncio.TaskGroup() as steps:

            async def repeat(step: Callable[[Times], Any], per_second: float) -> None:
                while True:
                    await asyncio.sleep(self._random.uniform(0, 2 / per_second))
                    steps.create_task(step(times))

            repeating = [steps.create_task(repeat(*each)) for each in rates.items()]
            await meanwhile
            for task in repeating:
                task.cancel()
        return times

    async def _report(self, times: Times) -> None:
        event, phone = next(self._reporters)
        earlier = event.play_revision
        times["phone pages"].append(await _seconds(phone.load()))
        times["reports"].append(reported := await _seconds(phone.report("2-1")))
        times["fresh standings"].append(reported + await _seconds(self._until_fresh(event)))
        if event.play_revision == earlier:
            self.faults.append("A report changed no standings")

    async def _until_fresh(self, event: Event) -> None:
        while True:
            stored, fresh = await asyncio.get_running_loop().run_in_executor(
                self._database_thread, standings_revisions, self._database, event.id
            )
            if stored >= fresh:
                event.play_revision = fresh
                return
            await asyncio.sleep(POLL_SECONDS)

    async def _public_page(self, times: Times) -> None:
        event, page = self._random.choice(self._events), self._random.choice(("", "standings/"))
        times["public pages"].append(await self._stranger().seconds(f"/t/{event.slug}/{page}"))

    async def _console(self, times: Times) -> None:
        event = self._random.choice(self._events)
        times["consoles"].append(await event.desk.seconds(f"/events/{event.id}/"))

    async def _health(self, times: Times) -> None:
        times["/healthz"].append(await self._stranger().seconds("/healthz"))

    async def _join(self, times: Times) -> None:
        server, start = self._random.choice(self._site.servers), time.perf_counter()
        body = {"code": self._join_code, "name": f"Guest {next(self._guests)}"}
        response = await asyncio.get_running_loop().run_in_executor(
            self._join_threads, server.request, "POST", "/api/v1/join/", body
        )
        times["joining"].append(time.perf_counter() - start)
        if response.status >= 300:
            self.faults.append(f"{response.status} from joining")

    def _stranger(self) -> Client:
        return Client(self._random.choice(self._site.servers).port, "", self.faults)


async def _seconds(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start
