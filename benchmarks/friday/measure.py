"""Measures the small events undisturbed and under each load, on each set-up."""

import asyncio
import time
from collections.abc import Awaitable, Iterator, Sequence
from typing import TypeVar

from benchmarks.friday.loads import LOADS, Neighbour, Step
from benchmarks.friday.traffic import OTHERS, READS, WRITES, Times, Traffic
from benchmarks.harness import Result
from benchmarks.room import sites
from benchmarks.room.load import p95
from podium.network import allow_many_connections

T = TypeVar("T")

SET_UPS = {"hosted": sites.hosted, "laptop": sites.laptop}
WARM_UP_SECONDS, UNDISTURBED_SECONDS, LOAD_SECONDS = 3, 80, 40
MOST_SECONDS = 600
MOST_TIMES = 10
MOST_UNDISTURBED_SECONDS = 1  # Past this the machine is already overloaded, and any ratio would look good.


async def _keep_up(step: Step, at_once: int) -> None:
    """Repeat the step for LOAD_SECONDS, and finish those that have begun."""
    end = time.monotonic() + LOAD_SECONDS

    async def repeat() -> None:
        while time.monotonic() < end:
            await step()

    await asyncio.gather(*(repeat() for _ in range(at_once)))


def _result(site: sites.Site, load: str, quiet: Times, busy: Times, faults: Sequence[str]) -> Result:
    ratios = {kind: p95(busy[kind]) / p95(quiet[kind]) for kind in (*READS, *WRITES, *OTHERS)}
    judged = (*READS, *WRITES) if site.is_hosted else READS
    figures = (
        f"\n{'':12}{kind:16}{ratio:5.1f} times ({p95(busy[kind]) * 1000:.0f} and "
        f"{p95(quiet[kind]) * 1000:.0f} ms; {len(busy[kind])} samples)"
        f"{'' if kind in judged else ', no target'}"
        for kind, ratio in ratios.items()
    )
    return Result(
        f"{site.name}, with {LOADS[load].description}, p95 is at most {MOST_TIMES} times the undisturbed",
        f"errors: {len(faults)} {faults[:2] or ''}{''.join(figures)}",
        all(ratios[kind] <= MOST_TIMES for kind in judged) and not faults,
    )


def _measure(site: sites.Site, loads: Sequence[str]) -> Iterator[Result]:
    neighbour = Neighbour(site)
    seeded = neighbour.seed("live")
    steps = {load: LOADS[load].prepare(neighbour) for load in loads}
    with site.connect() as database, asyncio.Runner() as runner:

        def complete(work: Awaitable[T]) -> T:
            return runner.run(asyncio.wait_for(work, MOST_SECONDS))

        if site.is_hosted:
            database.execute("ANALYZE")  # As autovacuum would, but not in the middle of a measurement.
        traffic = Traffic(site, seeded, database)
        complete(traffic.start())
        complete(traffic.during(asyncio.sleep(WARM_UP_SECONDS)))
        quiet = complete(traffic.during(asyncio.sleep(UNDISTURBED_SECONDS)))
        slowest = max(map(p95, quiet.values()))
        yield Result(
            f"{site.name}, undisturbed, every p95 is under {MOST_UNDISTURBED_SECONDS} s",
            f"{slowest * 1000:.0f} ms at most",
            slowest < MOST_UNDISTURBED_SECONDS,
        )
        for load, step in steps.items():
            busy = complete(traffic.during(_keep_up(step, LOADS[load].at_once)))
            yield _result(site, load, quiet, busy, [*traffic.faults, *neighbour.faults])
            traffic.faults.clear()
            neighbour.faults.clear()
        traffic.stop()


def run(*parts: str) -> Iterator[Result]:
    """`parts` names set-ups and loads. Of a kind that it does not name, all are run."""
    if unknown := set(parts) - {*SET_UPS, *LOADS}:
        raise SystemExit(f"friday has no part {unknown.pop()}; choose from {', '.join([*SET_UPS, *LOADS])}")
    allow_many_connections()
    loads = [name for name in LOADS if name in parts] or list(LOADS)
    for name in [name for name in SET_UPS if name in parts] or SET_UPS:
        with sites.started(SET_UPS[name]) as site:
            yield from _measure(site, loads)
