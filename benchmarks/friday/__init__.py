"""A Friday night: 60 small live events on one server, while a neighbour does something heavy."""

from benchmarks.friday.measure import run

__all__ = ["run"]
