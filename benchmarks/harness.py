"""A benchmark is a module in this package with `run() -> Iterable[Result]`."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Result:
    target: str
    measured: str
    holds: bool


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of several runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that the work holds at once, numpy's arrays included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
