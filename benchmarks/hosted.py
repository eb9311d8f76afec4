"""A full room on PostgreSQL, with Redis, a Celery worker and two web processes."""

from benchmarks.harness import Result
from benchmarks.room import sites
from benchmarks.room.run import on


def run() -> list[Result]:
    return on(sites.hosted)
