"""Queries that are compiled once. Building one costs the ORM five times what running it does.

This leans on `Query.get_compiler`, which Django does not document, so it is only for what a whole room asks.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Row = TypeVar("Row")
Arguments = TypeVarTuple("Arguments")
_Shape = tuple[type | int, ...]  # Each argument's type, or a list's length.

_LONGEST_LIST = 32  # Each length is a statement of its own.
_FIRST_STAND_IN = 32_000  # Fits every integer column, and is no query's constant.


def prepared(build: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """Turns a function that builds a query set into one that gives its rows.

    `build` must hand its arguments to exact, `in` or range lookups as they are. They are strings, integers
    that came from the database, and lists of those integers. With any other, the query is built as usual.
    """

    @cache
    def statement(vendor: str, shape: _Shape) -> _Statement:
        return _Statement(build, shape)

    @wraps(build)
    def rows(*arguments: *Arguments) -> list[Row]:
        shape: _Shape = tuple(len(each) if isinstance(each, list) else type(each) for each in arguments)
        if not all(kind in (int, str) or kind in range(1, _LONGEST_LIST + 1) for kind in shape):
            return list(build(*arguments))
        return statement(connections[DEFAULT_DB_ALIAS].vendor, shape).run(arguments)

    return rows


def only(rows: Sequence[Row]) -> Row | None:
    """Of a query that finds one row at most."""
    return rows[0] if rows else None


def _flat(arguments: Sequence[object]) -> Iterator[object]:
    for each in arguments:
        yield from each if isinstance(each, list) else [each]


class _Statement:
    """Compiled with stand-ins, whose places among the parameters then take each call's values."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shape: _Shape) -> None:
        numbers = count(_FIRST_STAND_IN)
        arguments = [
            kind(next(numbers)) if isinstance(kind, type) else [next(numbers) for _ in range(kind)]
            for kind in shape
        ]
        self._stand_ins = list(_flat(arguments))
        self._rows = build(*arguments)
        self._compiler = self._rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        if not set(self._stand_ins).issubset(self._parameters):
            raise TypeError(f"{build.__qualname__} drops or alters an argument, so it cannot be prepared.")

    def run(self, arguments: Sequence[object]) -> list[Any]:
        values = dict(zip(self._stand_ins, _flat(arguments), strict=True))
        compiler: Any = copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiled = self._sql, tuple(values.get(parameter, parameter) for parameter in self._parameters)
        compiler.as_sql = lambda: compiled
        rows: Any = self._rows.all()
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows)
