"""The pytest plugin behind `make quick`. It picks tests by rule, so no test has to be marked.

It takes the first case of each test, and at most a few of those from each file. Of these, it skips
any that starts another program, or that makes as many queries as a walk through every page does.
Nothing depends on the clock, so each run picks the same tests.
"""

import subprocess
from collections import defaultdict
from contextlib import contextmanager
from itertools import count
from math import ceil

import pytest
from django.db import connection

MOST_PER_FILE = 5
MOST_SELECTS = 600


def _spread(tests):
    if len(tests) <= MOST_PER_FILE:
        return tests
    return [tests[ceil(index * len(tests) / MOST_PER_FILE)] for index in range(MOST_PER_FILE)]


def pytest_collection_modifyitems(config, items):
    files = defaultdict(dict)
    for item in items:
        if "subtests" not in item.fixturenames:  # Their cases cannot be picked, and a skip ends only one.
            files[item.path].setdefault(item.originalname, item)
    chosen = {item for tests in files.values() for item in _spread(list(tests.values()))}
    config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
    items[:] = [item for item in items if item in chosen]


@contextmanager
def _limited():
    selects = count(1)

    def counted(execute, sql, *rest):
        if sql.startswith("SELECT") and next(selects) > MOST_SELECTS:
            pytest.skip("makes too many queries to be quick")
        return execute(sql, *rest)

    def refuse(*args, **kwargs):
        pytest.skip("starts another program")

    with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(counted):
        patch.setenv("PATH", "")  # A test that needs a browser skips when it finds none.
        patch.setattr(subprocess.Popen, "__init__", refuse)
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    with _limited():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with _limited():
        return (yield)
