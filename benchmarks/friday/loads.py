"""The heavy neighbours. Each function prepares one, and returns the step that it repeats."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import cycle
from operator import lt
from typing import Any

from benchmarks.friday.seeding import BIG_PLAYERS, WAGER_PLAYERS, WAGER_ROUNDS
from benchmarks.friday.traffic import Event
from benchmarks.room.clients import Client
from benchmarks.room.sites import Site, standings_revisions

CONNECTIONS = 20
BLOCKED_SECONDS = 4
RELOAD_SECONDS = 1
OLD_ROUNDS = range(WAGER_ROUNDS - 4, WAGER_ROUNDS)

Step = Callable[[], Awaitable[object]]


@dataclass
class Neighbour:
    """Comes from the same address as the 60 events' phones, which is the harder case."""

    site: Site
    faults: list[str] = field(default_factory=list)

    def seed(self, function: str, *arguments: object) -> Any:
        return self.site.inside(function, *arguments, module="benchmarks.friday.seeding")

    @cached_property
    def big_event(self) -> dict[str, Any]:
        event = self.seed("big")
        self.site.servers[0].request("GET", f"/t/{event['slug']}/standings/")
        self.wait_for_standings(event["id"])
        return event

    def wait_for_standings(self, event_id: int) -> None:
        with self.site.connect() as database:
            while lt(*standings_revisions(database, event_id)):
                time.sleep(0.2)

    def clients(self) -> Callable[..., Client]:
        """Return a maker of clients, which takes the web processes in turn."""
        ports = cycle(server.port for server in self.site.servers)
        return lambda **options: Client(next(ports), "", self.faults, **options)


def _import(neighbour: Neighbour) -> Step:
    site, file = neighbour.site, neighbour.site.folder / "big.json"
    neighbour.seed("log", file)

    def upload() -> None:
        response = site.servers[0].upload("/api/v1/imports/", file.read_bytes(), token=site.token)
        assert response.status == 201, response.body

    return partial(asyncio.to_thread, upload)


def _restore(neighbour: Neighbour) -> Step:
    call, event = neighbour.site.call, neighbour.big_event["id"]
    path = f"snapshots/{call('POST', event, 'snapshots/', {})['id']}/restore/"
    return partial(asyncio.to_thread, call, "POST", event, path, {"reason": "Benchmark"})


def _visitor(page: str, neighbour: Neighbour) -> Step:
    path, client = f"/t/{neighbour.big_event['slug']}/{page}/", neighbour.clients()
    return lambda: client(csrf=secrets.token_hex(16)).fetch(path)  # A new cookie every time.


def _passwords(neighbour: Neighbour) -> Step:
    client = neighbour.clients()

    def guess() -> Awaitable[object]:
        form = {"username": secrets.token_hex(8), "password": secrets.token_hex(8)}
        return client(csrf=secrets.token_hex(16)).fetch("/sign-in/", form)

    return guess


def _old_rounds(neighbour: Neighbour) -> Step:
    site, event = neighbour.site, neighbour.seed("wagers")
    site.call("GET", event["id"], "standings/")
    neighbour.wait_for_standings(event["id"])

    client = neighbour.clients()

    def query(statement: Callable[[Any], Any]) -> Any:
        with site.connect() as database:
            return statement(database)

    async def read(number: int) -> None:
        """Load the page until its standings have been computed, as an open page does."""
        revisions = partial(standings_revisions, event_id=event["id"], as_of=number)
        while lt(*await asyncio.to_thread(query, revisions)):
            await client().fetch(f"/t/{event['slug']}/standings/?round={number}")
            await asyncio.sleep(RELOAD_SECONDS)

    async def read_all() -> None:
        stale = "UPDATE tournaments_computation SET revision = 0 WHERE as_of > 0"
        await asyncio.to_thread(query, lambda database: database.execute(stale))
        await asyncio.gather(*map(read, OLD_ROUNDS))

    return read_all


def _blocked(neighbour: Neighbour) -> Step:
    site = neighbour.site
    event = Event(site, neighbour.seed("blocked"), neighbour.faults)
    phones = event.phones[:CONNECTIONS]
    # SQLite has only one lock, for every event's writes.
    lock = f"SELECT 1 FROM tournaments_tournament WHERE id = {event.id:d} FOR NO KEY UPDATE"
    statements = ("BEGIN", lock) if site.is_hosted else ("BEGIN IMMEDIATE",)

    async def block() -> None:
        for phone in phones:
            await phone.load()
        with site.connect() as database:
            for statement in statements:
                await asyncio.to_thread(database.execute, statement)
            reports = asyncio.gather(*(phone.report("2-1") for phone in phones))
            await asyncio.sleep(BLOCKED_SECONDS)
            assert not reports.done(), "The lock did not hold the reports."
        await reports

    return block


@dataclass(frozen=True)
class Load:
    description: str
    prepare: Callable[[Neighbour], Step]
    at_once: int = 1


LOADS = {
    "import": Load(f"importing {BIG_PLAYERS:,} players", _import),
    "restore": Load(f"restoring {BIG_PLAYERS:,} players", _restore),
    "fairness": Load(
        f"{CONNECTIONS} connections on a fairness page", partial(_visitor, "fairness"), CONNECTIONS
    ),
    "log": Load(f"{CONNECTIONS} connections on a public log", partial(_visitor, "log"), CONNECTIONS),
    "passwords": Load(f"{CONNECTIONS} connections of wrong passwords", _passwords, CONNECTIONS),
    "old-rounds": Load(f"four old rounds of {WAGER_PLAYERS:,} players with wagers", _old_rounds),
    "blocked": Load(f"one event's reports blocked for {BLOCKED_SECONDS} s", _blocked),
}
