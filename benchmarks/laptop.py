"""A full room on SQLite, with one process."""

from benchmarks.harness import Result
from benchmarks.room import sites
from benchmarks.room.run import on


def run(*parts: str) -> list[Result]:
    return on(sites.laptop, *parts)
