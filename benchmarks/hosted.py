"""A full room on PostgreSQL, with Redis, Celery workers and two web processes."""

from benchmarks.harness import Result
from benchmarks.room import sites
from benchmarks.room.run import on


def run(*parts: str) -> list[Result]:
    return on(sites.hosted, *parts)
