"""Chromium against a real server, over plain HTTP and under a name that is not localhost.

Browsers treat localhost as secure, which would hide what venue Wi-Fi takes away.
"""

import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.shared_server import SharedServer

HOSTNAME = "podium.test"
# The first is the same engine without the browser's own windows, which are most of the cost of a new page.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
TIMEOUT_MS = 30_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=TIMEOUT_MS)


@contextmanager
def launched_chromium(programs=CHROMIUMS, hostname=HOSTNAME):
    executable = next(filter(None, map(shutil.which, programs)), None)
    if executable is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable,
            args=[
                f"--host-resolver-rules=MAP {hostname} 127.0.0.1, MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--disable-gpu",
                "--disable-quic",
            ],
        )
        yield browser
        browser.close()


# Not for the whole session: Django refuses to query while Playwright's event loop is running.
@pytest.fixture(scope="module")
def chromium():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with closing(SharedServer(tmp_path_factory, HOSTNAME)) as shared:
        yield shared


@pytest.fixture
def server(chromium, shared_server):
    """Asks for Chromium first, so that no server starts for a test that will be skipped."""
    with shared_server.lent() as running:
        yield running


@pytest.fixture
def page_faults():
    """Script errors, CSP violations, server errors and missing static files. Any left fail the test."""
    faults = []
    yield faults
    assert not faults, "\n".join(faults)


@pytest.fixture
def new_page(chromium, server, page_faults):
    """Opens a page with cookies of its own, given Playwright's context options. Paths go to the server."""
    contexts = []

    def note_console(message):
        # CSP violations arrive here. So does each 4xx, which a refused form is meant to get.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            page_faults.append(f"Console: {message.text}")

    def note_response(response):
        if response.status >= (400 if "/static/" in response.url else 500):
            page_faults.append(f"{response.status} from {response.url}")

    def open_page(**options):
        context = chromium.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", note_console)
        context.on("response", note_response)
        context.on("weberror", lambda fault: page_faults.append(f"Script: {fault.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP)


@pytest.fixture
def new_phone(new_page):
    return lambda **options: new_page(**PHONE | options)
