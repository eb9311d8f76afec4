import asyncio
import threading

import pytest

from podium import lanes


@pytest.fixture
def site():
    """Lanes in front of an application that holds each POST until it is released."""
    answered, release = [], threading.Event()

    def application(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            assert release.wait(30)
        answered.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return [b""]

    async def ignore(*message):
        pass

    def request(method, path):
        scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": []}
        return asyncio.create_task(served(scope | {"http_version": "1.1"}, ignore, ignore))

    served = lanes.Lanes(application)
    return request, release, answered


@pytest.mark.parametrize("urgent", ["/t/x/me/report/", "/events/1/pair/"])
def test_a_redraw_waits_for_a_report_or_staff_and_a_public_page_does_not(site, monkeypatch, urgent):
    request, release, answered = site
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 30)

    async def room():
        waiting = [request("POST", urgent), request("GET", "/t/x/me/")]
        await request("GET", "/t/x/standings/")
        release.set()
        await asyncio.gather(*waiting)

    asyncio.run(room())
    assert answered == ["/t/x/standings/", urgent, "/t/x/me/"]


def test_a_report_that_is_stuck_only_slows_a_redraw(site):
    request, release, answered = site

    async def room():
        stuck = request("POST", "/t/x/me/report/")
        await request("GET", "/t/x/me/")
        release.set()
        await stuck

    asyncio.run(room())
    assert answered == ["/t/x/me/", "/t/x/me/report/"]
