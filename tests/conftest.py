import gc
import os

import pytest

from tests import services
from tests.servers import ROOT, running_server


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure():
    # Python's own thresholds spend a sixth of a run searching the loaded libraries for cycles.
    gc.set_threshold(50_000, 10, 10)
    search_path = [str(ROOT / "tests" / "startup"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each process that imports numpy would start one for each core.


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of a browser or a server spends much of its time waiting."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip under --no-skips. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture
def server(tmp_path):
    """A real `podium serve` with no data yet."""
    with running_server(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def own_postgresql():
    with services.running(services.UnsyncedPostgreSQL) as running:
        yield running


@pytest.fixture(scope="session")
def own_redis():
    with services.running(services.Redis) as running:
        yield running
